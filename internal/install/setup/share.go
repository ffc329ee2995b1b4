package setup

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
)

// share does beforehand what other users could not do in a read-only folder: it
// compiles Python's modules, and fills a build cache for their kernels to copy.
func (inst *Installation) share(ctx context.Context, s *session) error {
	// Some packages ship files that do not compile, and are never imported.
	const compileAll = "import compileall, sysconfig; compileall.compile_dir(sysconfig.get_path('purelib'), quiet=2, workers=0)"
	if _, err := s.run(inst.barePython(ctx, "-c", compileAll)); err != nil {
		return err
	}
	build := inst.goCommand(ctx, inst.Source, warmUp()...)
	build.Env = append(build.Env, "GOCACHE="+inst.SeedDir())
	if _, err := s.run(build); err != nil {
		return err
	}
	return inst.MakeReadable()
}

// MakeReadable undoes a strict umask. The owner's own Jupyter folder holds
// tokens, and stays private.
func (inst *Installation) MakeReadable() error {
	return filepath.WalkDir(string(inst.Home)+"/", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		if path == inst.Home.Join("user") {
			return fs.SkipDir
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		others := info.Mode() & 0o500 >> 6 // the owner's rights to read and to execute
		if mode := info.Mode() | others<<3 | others; mode != info.Mode() {
			return os.Chmod(path, mode)
		}
		return nil
	})
}
