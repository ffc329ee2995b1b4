//go:build !js

package journal

import "os"

// These are taken before a cell can replace them.
var stdout, stderr = os.Stdout, os.Stderr

func write(mark, entry []byte) {
	if _, err := stderr.Write(mark); err == nil {
		_, _ = stdout.Write(entry) // the kernel notices what is missing
	}
}
