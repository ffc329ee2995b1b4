package setup

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel"
	"github.com/nqlab/nqlab/internal/kernel/library"
)

// readSource returns the module's files, without its tests.
func readSource(source fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || path == "internal/e2e"):
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(path, "_test.go"):
			// Cells import the support packages, which Go forbids under internal.
			files[strings.Replace(path, "internal/cell/support/", kernel.Support+"/", 1)], err = fs.ReadFile(source, path)
		}
		return err
	})
	return files, err
}

func digestFiles(files map[string][]byte) string {
	var contents [][]byte
	for _, path := range slices.Sorted(maps.Keys(files)) {
		contents = append(contents, []byte(path), files[path])
	}
	return digest(contents...)
}

// writeFiles writes files, given by their slash-separated paths, into dir.
func writeFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (inst *Installation) sourcePart() part {
	return part{
		doing:   "Compiling the packages that cells use",
		present: func() bool { return isComplete(inst.Source, "go.mod") },
		works:   inst.TrySource,
		install: func(ctx context.Context, s *session) error {
			return rebuild(inst.Source, func() error {
				if err := writeFiles(inst.Source, inst.source); err != nil {
					return err
				}
				if err := inst.fetchForRenderer(ctx, s); err != nil {
					return err
				}
				if err := inst.detach(ctx, s); err != nil {
					return err
				}
				_, err := s.run(inst.goCommand(ctx, inst.Source, warmUp()...))
				return err
			})
		},
	}
}

// warmUp returns the go command's arguments that compile what cells are likely to import.
func warmUp() []string {
	return slices.Concat([]string{"build", "./pkg/...", "./" + kernel.Support + "/..."}, library.Common, library.Bundled)
}

// TrySource checks that the packages that cells import are nqlab's own, and compiles them.
func (inst *Installation) TrySource(ctx context.Context) error {
	for name, want := range inst.source {
		path := filepath.Join(inst.Source, filepath.FromSlash(name))
		got, err := os.ReadFile(path)
		rewritten := name == "go.mod" || name == "go.sum"
		dropped := strings.HasPrefix(name, "internal/") && err != nil // if it is needed, the build fails
		if !rewritten && !dropped && !bytes.Equal(got, want) {
			return fmt.Errorf("%s is missing or altered", path)
		}
	}
	_, err := output(inst.goCommand(ctx, inst.Source, warmUp()...))
	return err
}
