package setup

import (
	"context"
	"io"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
)

const rendererPackage = "./internal/drawing/svg/renderer"

// rendererSource returns those of the module's files that the renderer is made of.
func (inst *Installation) rendererSource() map[string][]byte {
	files := maps.Clone(inst.source)
	maps.DeleteFunc(files, func(path string, _ []byte) bool {
		return strings.Contains(path, "/") && !strings.HasPrefix(path, "internal/drawing/") && !strings.HasPrefix(path, "internal/install/home/")
	})
	return files
}

func (inst *Installation) rendererDigest() string {
	return programDigest([]byte(digestFiles(inst.rendererSource())))
}

func (inst *Installation) rendererPart() part {
	dir := filepath.Dir(inst.Renderer)
	return part{
		doing:   "Building the chart renderer",
		present: func() bool { return isComplete(dir, filepath.Base(inst.Renderer)) },
		works:   inst.TryRenderer,
		install: func(ctx context.Context, s *session) error {
			return rebuild(dir, func() error {
				if err := writeFiles(dir, inst.rendererSource()); err != nil {
					return err
				}
				_, err := s.run(inst.buildCommand(ctx, dir, "-o", inst.Renderer, rendererPackage))
				return err
			})
		},
	}
}

// fetchForRenderer downloads the renderer's modules, so that a kernel can build it offline.
func (inst *Installation) fetchForRenderer(ctx context.Context, s *session) error {
	_, err := s.run(inst.goCommand(ctx, inst.Source, "list", "-deps", rendererPackage))
	return err
}

// EnsureRenderer builds the renderer, if the set-up has left that for later.
func (inst *Installation) EnsureRenderer(ctx context.Context, log io.Writer) error {
	return inst.ensureExtra(ctx, log, inst.rendererPart(), false)
}

// TryRenderer has the renderer refuse a request, which needs no other part.
func (inst *Installation) TryRenderer(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, inst.Renderer, "once", inst.Home.ECharts(), inst.Python())
	cmd.Stdin = strings.NewReader("{}")
	return expect(cmd, `{"error":`)
}
