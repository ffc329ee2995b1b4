//go:build unix

package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// compileAndLink does without the go command, which spends a third of a
// cell's build on finding that nothing else has changed.
func (b *Builder) compileAndLink(ctx context.Context, r Request, dir, path string, run runner) error {
	if runtime.GOOS != "linux" || r.Test { // the go command has more to say there
		return errors.ErrUnsupported
	}
	config, whole := b.importConfig(r)
	if !whole {
		if err := b.findArchives(ctx, r, dir, run); err != nil {
			return err
		}
		config, _ = b.importConfig(r)
	}
	if err := errors.Join(
		os.WriteFile(filepath.Join(dir, ImportConfig), []byte(config), 0o600),
		os.WriteFile(filepath.Join(dir, ProgramFile), []byte(r.Text), 0o600),
	); err != nil {
		return err
	}
	tools := filepath.Join(r.GoRoot, "pkg", "tool", runtime.GOOS+"_"+runtime.GOARCH)
	_, err := run(r.command(ctx, dir, filepath.Join(tools, "compile"), r.CompileArgs()...))
	if err == nil {
		_, err = run(r.command(ctx, dir, filepath.Join(tools, "link"), LinkArgs(path)...))
	}
	if err != nil && ctx.Err() == nil { // Go's cache may have been cleaned
		b.mu.Lock()
		defer b.mu.Unlock()
		b.archives = nil
	}
	return err
}

func (b *Builder) importConfig(r Request) (config string, whole bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	var text strings.Builder
	for _, path := range r.Packages {
		if path == "unsafe" { // it has no code
			continue
		}
		if b.archives[path] == "" {
			return "", false
		}
		fmt.Fprintf(&text, "packagefile %s=%s\n", path, b.archives[path])
	}
	return text.String(), true
}

var packageFile = regexp.MustCompile(`(?m)^packagefile ([^=\n]+)=(/.+)$`)

// findArchives has the go command say how it would link an empty program with the same imports.
func (b *Builder) findArchives(ctx context.Context, r Request, dir string, run runner) error {
	text := "package main\n"
	for _, path := range slices.Concat(r.Imports, b.Usual) {
		text += fmt.Sprintf("import _ %q\n", path)
	}
	if err := os.WriteFile(filepath.Join(dir, ProgramFile), []byte(text+"func main() {}\n"), 0o600); err != nil {
		return err
	}
	output, err := run(r.command(ctx, dir, r.goCommand(), "build", "-n", "-o", "program"))
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.archives == nil {
		b.archives = map[string]string{}
	}
	for _, match := range packageFile.FindAllStringSubmatch(output, -1) {
		b.archives[match[1]] = match[2]
	}
	return err
}
