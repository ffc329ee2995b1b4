package kernel

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// UserDir returns a folder, which exists, for what Jupyter and the kernel write for
// this user. It lies in the home folder, unless that is shared or read-only.
func (c Config) UserDir() (string, error) {
	dir := c.Home.Join("user")
	if c.Shared() || unix.Access(string(c.Home), unix.W_OK) != nil {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		dir = filepath.Join(cache, "nqlab", "user")
	}
	return dir, os.MkdirAll(dir, 0o700)
}

// SeedDir returns the place of the warm build cache of a shared set-up.
func (c Config) SeedDir() string { return c.Home.Join("seed") }

// SharedStore returns the place of the built programs that a shared set-up holds for all its users.
func (c Config) SharedStore() string { return c.Home.Join("store") }

// Shared reports whether the set-up was made to serve many users.
func (c Config) Shared() bool {
	_, err := os.Stat(c.SeedDir())
	return err == nil
}

// seedBuildCache copies a shared set-up's build cache into the user's own, once
// for each source. Go names the entries by their contents, so two caches merge.
func (c Config) seedBuildCache(userDir string) error {
	done := filepath.Join(userDir, "seeded-"+c.SourceHash)
	if _, err := os.Stat(done); err == nil || !c.Shared() {
		return nil
	}
	cmd := exec.Command(c.Go(), "env", "GOCACHE")
	cmd.Env = c.BuildEnv()
	output, err := cmd.Output()
	cache := strings.TrimSpace(string(output))
	if err != nil || !filepath.IsAbs(cache) {
		return errors.Join(fmt.Errorf("the build cache of Go is %q", cache), err)
	}

	seed := os.DirFS(c.SeedDir())
	entries, err := fs.Glob(seed, "??/*-[ad]")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := copyIfAbsent(seed, entry, filepath.Join(cache, entry)); err != nil {
			return err
		}
	}
	return os.WriteFile(done, nil, 0o600)
}

// copyIfAbsent never shows a part of the file, since another kernel may be building.
func copyIfAbsent(from fs.FS, name, to string) error {
	if _, err := os.Stat(to); err == nil {
		return nil
	}
	data, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	// Not renameio: a flush for each of a thousand files would take seconds.
	partial := fmt.Sprintf("%s.%d", to, os.Getpid())
	defer os.Remove(partial)
	if err := os.WriteFile(partial, data, 0o644); err != nil {
		return err
	}
	return os.Rename(partial, to)
}
