package warden

import (
	"cmp"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Limits hold for a whole family.
type Limits struct {
	Memory    int64 // in bytes
	Processes int
}

// Serve runs a student's server until it ends, and returns its exit status. Past a limit, it
// kills what the cells have started, and spares the server and the programs under installation.
func Serve(server *exec.Cmd, limits Limits, installation string) (int, error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	if err := LimitEach(limits.Memory); err != nil {
		return 0, err
	}
	f, err := Start(server)
	if err != nil {
		return 0, err
	}
	defer f.End()
	for ticks := time.Tick(Interval); ; {
		select {
		case <-f.Ended:
			return f.Status, nil
		case received := <-signals:
			_ = server.Process.Signal(received) // it may have just ended
		case <-ticks:
			f.trim(limits, installation)
		}
	}
}

func (f *Family) trim(limits Limits, installation string) {
	members := f.Members()
	switch {
	case len(members) > limits.Processes:
		log.Printf("nqlab: more than %d processes: ending those of cells and terminals", limits.Processes)
		killed := f.kill(func(p Process) bool { return p.ID != f.Head && !strings.HasPrefix(p.program(), installation+"/") })
		if len(members)-killed > limits.Processes { // the flood is of nqlab's own programs
			f.kill(func(p Process) bool { return p.ID != f.Head })
		}
	case Memory(members) > limits.Memory:
		log.Printf("nqlab: more than %d MiB of memory: ending the largest process", limits.Memory>>20)
		largest := slices.MaxFunc(members, func(a, b Process) int { return cmp.Compare(a.Memory, b.Memory) })
		_ = syscall.Kill(largest.ID, syscall.SIGKILL) // it may have just ended
	}
}
