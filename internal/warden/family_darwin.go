package warden

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// macOS gives orphans to launchd, so the family remembers whom it has seen.
func adoptOrphans() error {
	if len(All()) == 0 {
		return errors.New("/bin/ps lists no processes, so they cannot be held to limits")
	}
	return nil
}

func (f *Family) awaited() int { return f.Head }

func (f *Family) isRoot(p Process) bool { return f.known[p.ID] }

// All lists the processes that this one can see.
func All() (all []Process) {
	listing, _ := exec.Command("/bin/ps", "-axo", "pid=,ppid=,rss=").Output() // adoptOrphans has seen that it works
	for line := range strings.Lines(string(listing)) {
		p := Process{Threads: 1}
		if _, err := fmt.Sscan(line, &p.ID, &p.parent, &p.Memory); err == nil {
			p.Memory <<= 10
			all = append(all, p)
		}
	}
	return all
}

// DeletedFiles is not known on macOS.
func (Process) DeletedFiles() int64 { return 0 }

func (Process) program() string { return "" }

// LimitEach does nothing: macOS does not hold a Go program to RLIMIT_DATA.
func LimitEach(int64) error { return nil }
