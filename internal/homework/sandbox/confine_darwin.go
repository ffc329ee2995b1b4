package sandbox

import (
	"fmt"
	"os"
	"slices"
	"syscall"
)

const (
	sandboxExec  = "/usr/bin/sandbox-exec"
	remedy       = "Marking needs the system's " + sandboxExec + ", which does not work inside another sandbox. Run it from Terminal, or in nqlab's container image"
	strictRemedy = "Mark in nqlab's container image, or take the ALLOW lines out of the assignment"
)

// systemFolders hold programs and libraries. /System as a whole would include the users' volume.
var systemFolders = []string{
	"/bin", "/usr/bin", "/usr/lib", "/usr/libexec", "/usr/share", "/System/Library", "/System/Volumes/Preboot/Cryptexes",
	"/private/var/db/dyld", "/private/var/db/timezone", "/private/var/select",
	"/opt/homebrew/Cellar", "/usr/local/Cellar", // the libraries of Homebrew's Python
}

// profile is in the language of the system's sandbox. Paths come as parameters, and so need no quoting.
const profile = `(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow signal process-info* (target same-sandbox))
(allow file-read* (literal "/") (literal "/dev/urandom") (literal "/dev/random") (literal "/dev/zero") (subpath "/dev/fd"))
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-read* file-write* file-map-executable (subpath (param "own")))
(allow system-socket (socket-domain AF_UNIX))
(allow network-bind network-inbound network-outbound (subpath (param "own")))
`

// confine becomes the program, unless it fails.
func (b *Box) confine(args []string) error {
	if err := setLimits(); err != nil {
		return err
	}
	rules, command := profile, []string{sandboxExec, "-D", "own=" + b.Dir}
	for i, path := range slices.Concat(systemFolders, b.Readable) {
		rules += fmt.Sprintf("(allow file-read* file-map-executable (subpath (param \"read%d\")))\n", i)
		command = append(command, "-D", fmt.Sprintf("read%d=%s", i, path))
	}
	return syscall.Exec(sandboxExec, slices.Concat(command, []string{"-p", rules}, args), os.Environ())
}
