package warden

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func adoptOrphans() error {
	// The numbers of another namespace would have the wrong processes killed.
	if self, _ := os.Readlink("/proc/self"); self != strconv.Itoa(os.Getpid()) {
		return errors.New("/proc does not show this namespace's processes, so they cannot be held to limits: mount it anew")
	}
	return os.NewSyscallError("prctl", unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
}

func (*Family) awaited() int { return -1 }

func (*Family) isRoot(p Process) bool { return p.parent == os.Getpid() }

// All lists the processes that this one can see.
func All() (all []Process) {
	entries, _ := os.ReadDir("/proc") // adoptOrphans has seen that it is there
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		status, err := os.ReadFile("/proc/" + entry.Name() + "/status")
		if err != nil { // it has ended
			continue
		}
		field := func(name string) (value int) {
			_, rest, _ := strings.Cut(string(status), "\n"+name+":")
			_, _ = fmt.Sscan(rest, &value) // a zombie has no memory
			return value
		}
		all = append(all, Process{id, int64(field("RssAnon")+field("RssShmem")+field("VmSwap")) << 10, field("Threads"), field("PPid")})
	}
	return all
}

// DeletedFiles returns the size of the files that the process holds open, and no folder shows.
func (p Process) DeletedFiles() (size int64) {
	dir := fmt.Sprintf("/proc/%d/fd/", p.ID)
	entries, _ := os.ReadDir(dir) // it may have ended
	for _, entry := range entries {
		var file syscall.Stat_t
		if syscall.Stat(dir+entry.Name(), &file) == nil && file.Nlink == 0 {
			size += file.Size
		}
	}
	return size
}

func (p Process) program() string {
	path, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", p.ID)) // it may have ended
	return path
}

// LimitEach makes an allocation fail in a process that would take most of the memory by
// itself. A Go program then says "out of memory", and the others are not disturbed.
func LimitEach(memory int64) error { return Lower(syscall.RLIMIT_DATA, memory/4*3) }
