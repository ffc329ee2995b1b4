package setup

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/publish"
	"github.com/nqlab/nqlab/internal/publish/toolchain"
)

// EnsurePublishing adds to a complete set-up what a published site is made of, unless it is there.
func (inst *Installation) EnsurePublishing(ctx context.Context, log io.Writer) (publish.Parts, error) {
	goVersion, err := os.ReadFile(filepath.Join(inst.GoRoot, "VERSION"))
	if err != nil {
		return publish.Parts{}, fmt.Errorf("%w\n%s", err, GoRemedy)
	}
	// Each lies in the folder of what it depends on, and goes with that.
	lite := filepath.Join(inst.pythonDir, "jupyterlite-"+publish.LiteVersion)
	parts := publish.Parts{
		App:    filepath.Join(lite, "jupyterlite_core", "jupyterlite-app-"+publish.LiteVersion+".tgz"),
		Tools:  filepath.Join(inst.Tools, "browser-"+digest(goVersion)),
		Kernel: filepath.Join(inst.Dir, "browser-"+digest(goVersion)),

		Source: inst.source, SourceHash: inst.SourceHash, Home: inst.Home,
	}
	var missing []part
	add := func(doing, dir string, fill func(context.Context, *session) error) {
		if !isComplete(dir) {
			missing = append(missing, part{doing: doing, install: func(ctx context.Context, s *session) error {
				if isComplete(dir) { // by the set-up that held the lock
					return nil
				}
				return rebuild(dir, func() error { return fill(ctx, s) })
			}})
		}
	}
	add("Installing JupyterLite", lite, func(ctx context.Context, s *session) error {
		return inst.pipInstall(ctx, s, lite, []byte("jupyterlite-core=="+publish.LiteVersion+"\n"), "--target", lite)
	})
	fetching := len(missing)
	add("Building Go's compiler and linker for the browser", parts.Tools, func(ctx context.Context, s *session) error {
		return toolchain.BuildTools(inst.browserGo(ctx, s, inst.Source), inst.GoRoot, parts.Tools)
	})
	add("Building the kernel and the packages for the browser", parts.Kernel, func(ctx context.Context, s *session) error {
		module := filepath.Join(s.scratch, "module") // the installed source lacks the kernel
		if err := writeFiles(module, inst.source); err != nil {
			return err
		}
		return toolchain.BuildKernel(inst.browserGo(ctx, s, module), inst.Home.ECharts(), parts.Kernel)
	})
	if len(missing) == 0 {
		return parts, nil
	}

	s, err := begin(ctx, inst.Home, log)
	if err != nil {
		return parts, err
	}
	defer s.end()
	// The builds take turns, since they share most of the standard library.
	group, ctx := errgroup.WithContext(ctx)
	for _, inTurn := range [][]part{missing[:fetching], missing[fetching:]} {
		group.Go(func() error {
			for _, p := range inTurn {
				if err := s.step(ctx, p.doing, p.install); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return parts, group.Wait()
}

func (inst *Installation) browserGo(ctx context.Context, s *session, module string) toolchain.Go {
	return func(args ...string) (string, error) {
		cmd := inst.goCommand(ctx, module, args...)
		cmd.Env = job.WithEnv(cmd.Env, toolchain.Env...)
		return s.run(cmd)
	}
}
