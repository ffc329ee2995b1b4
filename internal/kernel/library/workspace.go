package library

import (
	"errors"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Join lets the cells' module import the module in source, whatever a reader
// has done to go.mod and go.work. It changes nothing where that already holds.
func (l *Library) Join(source string) error {
	toolchain, err := l.toolchain()
	if err != nil {
		return err
	}
	return errors.Join(l.joinModule(source, toolchain), l.joinWorkspace(source, toolchain))
}

// toolchain returns the version of the Go that builds cells, such as 1.26.0.
func (l *Library) toolchain() (string, error) {
	text, err := os.ReadFile(filepath.Join(l.GoRoot, "VERSION"))
	first, _, _ := strings.Cut(strings.ReplaceAll(string(text), " ", "\n"), "\n")
	return strings.TrimPrefix(first, "go"), err
}

func (l *Library) joinModule(source, toolchain string) error {
	path := filepath.Join(l.Dir, "go.mod")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = []byte("module cells\n"), os.MkdirAll(l.Dir, 0o700)
	}
	if err != nil {
		return err
	}
	mod, err := modfile.Parse("go.mod", text, nil)
	if err != nil || slices.ContainsFunc(mod.Replace, func(r *modfile.Replace) bool { return r.Old.Path == Module }) {
		return err
	}
	// go get and go mod tidy do not look at the workspace.
	if err := errors.Join(mod.AddReplace(Module, "", source, ""), mod.AddGoStmt(toolchain)); err != nil {
		return err
	}
	return os.WriteFile(path, modfile.Format(mod.Syntax), 0o600)
}

func (l *Library) joinWorkspace(source, toolchain string) error {
	path := filepath.Join(l.Dir, "go.work")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text, err = []byte("use .\n"), nil
	}
	if err != nil {
		return err
	}
	work, err := modfile.ParseWork("go.work", text, nil)
	if err != nil || slices.ContainsFunc(work.Use, func(use *modfile.Use) bool { return use.Path == source }) {
		return err
	}
	if work.Go == nil || version.Compare("go"+work.Go.Version, "go"+toolchain) < 0 {
		err = work.AddGoStmt(toolchain)
	}
	if err := errors.Join(err, work.AddUse(source, "")); err != nil {
		return err
	}
	return os.WriteFile(path, modfile.Format(work.Syntax), 0o600)
}
