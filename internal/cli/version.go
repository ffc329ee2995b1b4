package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// offerVersion stands in for cobra's own flag, which would have every command ask git.
func (app *App) offerVersion(root *cobra.Command) {
	asked, otherwise := root.Flags().BoolP("version", "v", false, "print the commit that nqlab was built from"), root.RunE
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if !*asked {
			return otherwise(cmd, args)
		}
		_, err := fmt.Fprintln(cmd.OutOrStdout(), "nqlab version", app.version())
		return err
	}
}

func (app *App) version() string {
	return fmt.Sprintf("%s, %s %s/%s", app.revision(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// revision names the commit that the program was built from, and says if the tree had changed.
func (app *App) revision() string {
	settings := map[string]string{}
	info, ok := debug.ReadBuildInfo()
	if ok {
		for _, setting := range info.Settings {
			settings[setting.Key] = setting.Value
		}
	}
	if commit := settings["vcs.revision"]; commit != "" {
		return describe(commit, settings["vcs.modified"] == "true")
	}
	if ok && strings.HasPrefix(info.Main.Version, "v") { // installed from a module proxy
		return info.Main.Version
	}
	// go run records nothing, but the program knows where it was compiled.
	_, file, _, _ := runtime.Caller(0)
	return revisionOfClone(filepath.Join(filepath.Dir(file), "..", ".."), app.Source)
}

const unknownRevision = "(unknown commit)"

// revisionOfClone asks git, provided that the clone still holds the source that the program carries.
func revisionOfClone(dir string, source fs.FS) string {
	if source == nil || !holds(dir, source) {
		return unknownRevision
	}
	git := func(args ...string) (string, error) {
		output, err := exec.Command("git", append([]string{"--no-optional-locks", "-C", dir}, args...)...).Output()
		return strings.TrimSpace(string(output)), err
	}
	above, errAbove := git("rev-parse", "--show-prefix") // a copy within another project's repository has none of our commits
	commit, errCommit := git("rev-parse", "HEAD")
	// A lecture changes whenever it is run and saved, and is no part of what cells are built against.
	changes, errChanges := git("status", "--porcelain", "--", "go.mod", "go.sum", "internal", "pkg")
	if errors.Join(errAbove, errCommit, errChanges) != nil || above != "" {
		return unknownRevision
	}
	return describe(commit, changes != "")
}

func holds(dir string, source fs.FS) bool {
	return fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		carried, errCarried := fs.ReadFile(source, path)
		there, errThere := os.ReadFile(filepath.Join(dir, path))
		if !bytes.Equal(carried, there) {
			return fs.ErrInvalid
		}
		return errors.Join(errCarried, errThere)
	}) == nil
}

func describe(commit string, changed bool) string {
	if changed {
		return fmt.Sprintf("%.12s with changes", commit)
	}
	return fmt.Sprintf("%.12s", commit)
}
