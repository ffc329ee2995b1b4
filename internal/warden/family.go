// Package warden watches a program and all that it starts, without the rights that
// control groups and namespaces need. Marking and the hub hold students' code to limits with it.
package warden

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// Interval is how often a family should be looked at.
const Interval = 200 * time.Millisecond

// A Process is one that is running.
type Process struct {
	ID      int
	Memory  int64 // in bytes, without the files that it maps
	Threads int
	parent  int
}

// A Family is a program with its descendants, orphans included. A process can watch only one.
type Family struct {
	Head  int           // the program's own process
	Ended chan struct{} // closed when that has ended, with Status
	// Status is the program's exit status, as a shell would report it.
	Status int

	gone  chan struct{} // closed when this process has no child left
	known map[int]bool
}

// Start starts cmd, whose input and output must be files.
func Start(cmd *exec.Cmd) (*Family, error) {
	if err := adoptOrphans(); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	f := &Family{Head: cmd.Process.Pid, Ended: make(chan struct{}), gone: make(chan struct{})}
	f.known = map[int]bool{f.Head: true}
	go f.reap()
	return f, nil
}

func (f *Family) reap() {
	defer close(f.gone)
	for {
		var status syscall.WaitStatus
		switch id, err := syscall.Wait4(f.awaited(), &status, 0, nil); {
		case err == syscall.ECHILD:
			return
		case id == f.Head:
			if f.Status = status.ExitStatus(); status.Signaled() {
				f.Status = 128 + int(status.Signal())
			}
			close(f.Ended)
		}
	}
}

// Members lists the family, parents first.
func (f *Family) Members() (members []Process) {
	children := map[int][]Process{}
	for _, p := range All() {
		if f.isRoot(p) {
			members = append(members, p)
		} else {
			children[p.parent] = append(children[p.parent], p)
		}
	}
	clear(f.known)
	for i := 0; i < len(members); i++ {
		f.known[members[i].ID] = true
		members = append(members, children[members[i].ID]...)
	}
	return members
}

// kill ends the members for which doomed is true, and returns their number. It stops
// them all first: otherwise each death would make room for a survivor's next child.
func (f *Family) kill(doomed func(Process) bool) int {
	const mostRounds = 20
	stopped := map[int]bool{}
	for range mostRounds {
		fresh := slices.DeleteFunc(f.Members(), func(p Process) bool { return stopped[p.ID] || !doomed(p) })
		if len(fresh) == 0 {
			break
		}
		for _, p := range fresh {
			stopped[p.ID] = true
			_ = syscall.Kill(p.ID, syscall.SIGSTOP) // it may have just ended
		}
	}
	for id := range stopped {
		_ = syscall.Kill(id, syscall.SIGKILL) // likewise
	}
	return len(stopped)
}

// End kills the whole family, and waits until none of it is left.
func (f *Family) End() {
	for {
		left := f.kill(func(Process) bool { return true })
		select {
		case <-f.gone:
			if left == 0 {
				return
			}
		case <-time.After(Interval / 10):
		}
	}
}

// Memory returns what processes use together.
func Memory(processes []Process) (sum int64) {
	for _, p := range processes {
		sum += p.Memory
	}
	return sum
}

// Lower sets a limit of this process and its future children, unless it is lower already.
func Lower(resource int, limit int64) error {
	var now syscall.Rlimit
	if err := syscall.Getrlimit(resource, &now); err != nil {
		return os.NewSyscallError("getrlimit", err)
	}
	lowest := min(now.Max, uint64(limit))
	return os.NewSyscallError("setrlimit", syscall.Setrlimit(resource, &syscall.Rlimit{Cur: lowest, Max: lowest}))
}
