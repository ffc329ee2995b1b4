package sandbox

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nqlab/nqlab/internal/warden"
)

// The supervisor's exit statuses.
const (
	tooMuchMemory = 10 + iota
	tooManyProcesses
	tooMuchDisk
)

var limitOfStatus = map[int]string{
	tooMuchMemory:    fmt.Sprintf("%d GiB of memory", Memory>>30),
	tooManyProcesses: fmt.Sprintf("%d processes", Processes),
	tooMuchDisk:      fmt.Sprintf("%d GiB of disk", Disk>>30),
}

// supervise runs the program until it ends, exceeds a limit, or is no longer wanted.
func (b *Box) supervise(args []string) (status int, err error) {
	const lifeline = 3
	syscall.CloseOnExec(lifeline)
	unwanted := make(chan os.Signal, 1)
	signal.Notify(unwanted, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		_, _ = io.Copy(io.Discard, os.NewFile(lifeline, "lifeline")) // nothing is sent
		unwanted <- syscall.SIGHUP
	}()

	cmd, marker := b.step("confine", args), os.Getppid()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	family, err := warden.Start(cmd)
	if err != nil {
		return 1, err
	}
	defer func() {
		if family.End(); os.Getppid() != marker { // nobody else is left to do it
			b.Remove()
		}
	}()
	for ticks := time.Tick(warden.Interval); ; {
		select {
		case <-unwanted:
			return 0, nil
		case <-family.Ended:
			return 0, nil
		case <-ticks:
		}
		switch members := family.Members(); {
		case len(members) > Processes:
			return tooManyProcesses, nil
		case warden.Memory(members) > Memory:
			return tooMuchMemory, nil
		case b.diskUsed(members) > Disk:
			return tooMuchDisk, nil
		}
	}
}

// diskUsed stops counting past the limit. A folder that cannot be read counts as full.
func (b *Box) diskUsed(members []warden.Process) (size int64) {
	const leastSize = 16 << 10 // which also limits the number of files
	for _, p := range members {
		size += p.DeletedFiles()
	}
	_ = filepath.WalkDir(b.Dir, func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil && entry.Type().IsRegular() {
			if info, err = entry.Info(); err == nil {
				size += info.Size()
			}
		}
		if size += leastSize; err != nil && !os.IsNotExist(err) {
			size += Disk
		}
		if size > Disk {
			return fs.SkipAll
		}
		return nil
	})
	return size
}

// setLimits has the system itself stop what would be too quick for the supervisor.
func setLimits() error {
	const spareThreads = 8192
	threads := spareThreads // the limit counts all of the account's
	for _, p := range warden.All() {
		threads += p.Threads
	}
	for resource, limit := range map[int]int64{unix.RLIMIT_FSIZE: Disk, unix.RLIMIT_CORE: 0, unix.RLIMIT_NOFILE: 1024, unix.RLIMIT_NPROC: int64(threads)} {
		if err := warden.Lower(resource, limit); err != nil {
			return err
		}
	}
	return warden.LimitEach(Memory)
}
