package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version returns what Go recorded from git when it built the program: a tag or
// a commit. go run records neither.
func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("%s, %s %s/%s", release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
