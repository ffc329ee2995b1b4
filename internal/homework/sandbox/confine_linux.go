package sandbox

import (
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"github.com/landlock-lsm/go-landlock/landlock"
	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	remedy = "Marking needs Linux 5.13 or later with Landlock on: /sys/kernel/security/lsm must list it, or add it to the boot parameter lsm=. " +
		"A container must allow Landlock's system calls, as Docker does from version 23"
	strictRemedy = "That takes version 9 of Landlock. Mark on a newer Linux, or take the ALLOW lines out of the assignment"
)

// systemFolders hold programs and libraries. /etc and /proc are not among them.
var systemFolders = []string{
	"/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/local/lib",
	"/usr/share/zoneinfo", "/usr/share/fonts", "/nix/store",
}

// confine becomes the program, unless it fails.
func (b *Box) confine(args []string) error {
	runtime.LockOSThread() // capabilities and the filter belong to a thread
	for _, step := range []func() error{setLimits, b.restrictFiles, dropCapabilities, filterCalls} {
		if err := step(); err != nil {
			return err
		}
	}
	return syscall.Exec(args[0], args, os.Environ())
}

// restrictFiles takes all that this version of Landlock offers. [Box.Try] decides whether that is enough.
func (b *Box) restrictFiles() error {
	version, err := ll.LandlockGetABIVersion()
	if err != nil {
		return fmt.Errorf("there is no Landlock: %w", err)
	}
	own := landlock.RWDirs(b.Dir).WithResolveUnix()
	if version >= 2 { // before, asking for it would turn off every rule
		own = own.WithRefer()
	}
	return landlock.V9.BestEffort().Restrict(own,
		landlock.RODirs(slices.Concat(systemFolders, b.Readable)...).IgnoreIfMissing(),
		landlock.ROFiles("/etc/ld.so.cache", "/dev/urandom", "/dev/zero").IgnoreIfMissing(),
		landlock.RWFiles(os.DevNull))
}

// dropCapabilities matters to root alone. Under no_new_privs, no program gets them back.
func dropCapabilities() error {
	var none [2]unix.CapUserData
	return os.NewSyscallError("capset", unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]))
}

// forbidden are the system calls that reach past Landlock, and need no capability.
// sched_setscheduler is not among them, since ZeroMQ aborts without it.
var forbidden = strings.Fields(`
	chmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat truncate
	setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat file_setattr fchmod
	inotify_add_watch fanotify_init fallocate memfd_create memfd_secret
	shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl mq_open mq_unlink
	ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp perf_event_open migrate_pages move_pages
	setpriority ioprio_set sched_setaffinity sched_setattr sched_setparam
	add_key request_key keyctl syslog bpf userfaultfd io_uring_setup io_uring_enter io_uring_register unshare setns`)

// filterCalls names the calls that it allows, so that one newer than its library, or of another processor, fails.
func filterCalls() error {
	processor, err := arch.GetInfo("")
	if err != nil {
		return err
	}
	first := func(call string, op seccomp.Operation, value uint64) seccomp.NameWithConditions {
		return seccomp.NameWithConditions{Name: call, Conditions: seccomp.ArgumentConditions{{Argument: 0, Operation: op, Value: value}}}
	}
	limited := []seccomp.NameWithConditions{
		first("socket", seccomp.Equal, unix.AF_UNIX),
		first("prlimit64", seccomp.Equal, 0), // its own
		first("clone", seccomp.BitsNotSet, unix.CLONE_NEWUSER),
	}
	allowed := maps.Clone(processor.SyscallNames)
	for _, call := range slices.Concat(forbidden, []string{"socket", "prlimit64", "clone", "clone3"}) {
		delete(allowed, call)
	}
	groups := []seccomp.SyscallGroup{
		// Its flags cannot be seen. At this error, the C library turns to clone.
		{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
	}
	for names := range slices.Chunk(slices.Sorted(maps.Keys(allowed)), 100) { // a filter's jumps are short
		groups = append(groups, seccomp.SyscallGroup{Action: seccomp.ActionAllow, Names: names})
	}
	groups = append(groups, seccomp.SyscallGroup{Action: seccomp.ActionAllow, NamesWithCondtions: limited})
	return seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: groups}})
}
