package kernel

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

const watchInterval = 200 * time.Millisecond

func (c Config) startCompanion(scratch string) error {
	cmd := exec.Command(c.Program(), "companion", scratch, strconv.Itoa(os.Getpid()))
	cmd.Stderr = os.Stderr
	// In a group of its own, it survives the kernel being killed, and can tidy up.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd.Start()
}

// Accompany is the body of the companion, a child of the kernel. It waits while the
// kernel lives, which is no longer than Jupyter does. Then it ends a cell that may
// still be running, and removes the kernel's scratch folder.
func Accompany(scratch string, kernel int) error {
	jupyter, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID")) // unset if the kernel is meant to outlive its starter
	for ; os.Getppid() == kernel; time.Sleep(watchInterval) {
		if jupyter > 0 && !alive(jupyter) {
			_ = syscall.Kill(kernel, syscall.SIGKILL) // it may have just ended
		}
	}
	// Jupyter makes a kernel the leader of a process group, which its cells join.
	_ = syscall.Kill(-kernel, syscall.SIGKILL) // mostly the group is empty
	return removeScratch(scratch)
}

// alive is false also for a process that has ended, and that its parent has yet to wait for.
func alive(pid int) bool {
	return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) && !isZombie(pid)
}
