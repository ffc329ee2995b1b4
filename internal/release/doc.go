// Package release tests that today's code keeps what a release promised: its
// commands and flags, and the files that it wrote. The folder testdata holds what
// each release itself gave. The tests that need a kernel are in internal/e2e/release.
package release
