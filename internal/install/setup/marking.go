package setup

import (
	"context"
	"path/filepath"
	"slices"
)

// Toolchain returns the folders that a kernel and its Python read. None holds anything of a user's.
func (inst *Installation) Toolchain(ctx context.Context) ([]string, error) {
	base, err := output(inst.barePython(ctx, "-c", "import sys; print(sys.base_prefix)"))
	folders := []string{inst.GoRoot, inst.Dir, inst.Tools, inst.Source, inst.pythonDir, filepath.Dir(inst.Renderer), inst.Home.Join("modules"), inst.Home.Join("assets")}
	// Not the whole prefix, which may be a home folder. The last two are those of a framework on macOS.
	for _, name := range []string{"bin", "lib", "lib64", "Python", "Resources"} {
		folders = append(folders, filepath.Join(base, name))
	}
	return folders, err
}

// CleanCache returns a build cache that holds what cells commonly import, and some further
// packages. The user's own would not do for marking, since it also holds their cells.
func (inst *Installation) CleanCache(ctx context.Context, packages []string) (string, error) {
	if inst.Shared() {
		return inst.SeedDir(), nil
	}
	user, err := inst.UserDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(user, "marking-cache")
	build := inst.goCommand(ctx, inst.Source, slices.Concat(warmUp(), packages)...)
	build.Env = append(build.Env, "GOCACHE="+dir, "GOENV=off", "GOEXPERIMENT=", "GOAMD64=", "GOARM64=") // as in an empty environment
	_, err = output(build)
	return dir, err
}
