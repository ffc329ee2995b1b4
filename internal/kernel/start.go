package kernel

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/front"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/kernel/store"
)

// Support is the folder, in the source that cells import, of the packages that generated code calls.
const Support = "support"

// longestScratch leaves room for a socket's name, within the 104 bytes that macOS allows its path.
const longestScratch = 80

// Run is the kernel, until that is shut down.
func (c Config) Run(connectionFile string) error {
	return c.withCompany(func(scratch string, env []string) error {
		user, err := c.UserDir()
		if err != nil {
			return err
		}
		return front.Serve(front.Options{
			ConnectionFile: connectionFile, Scratch: scratch, Source: c.Source, Support: library.Module + "/" + Support,
			GoNB: c.Tool("gonb"), Launcher: c.Program(), Renderer: c.Renderer, RenderSocket: renderSocket(scratch), GoRoot: c.GoRoot,
			Env:   job.WithEnv(env, "PATH="+pathList(filepath.Dir(c.Program()), filepath.Dir(c.Go()), os.Getenv("PATH"))),
			Store: store.Store{Dir: cmp.Or(os.Getenv(home.EnvStore), filepath.Join(user, "store")), Shared: c.SharedStore(), Limit: store.DefaultLimit},
		})
	})
}

func pathList(dirs ...string) string { return strings.Join(dirs, string(os.PathListSeparator)) }

func renderSocket(scratch string) string { return filepath.Join(scratch, "render") }

// withCompany starts the companion and the renderer, and runs either kernel with a private folder and the environment for cells.
func (c Config) withCompany(run func(scratch string, env []string) error) error {
	for _, path := range []string{c.Go(), c.Tool("gonb"), c.Source} {
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	state, err := c.UserDir()
	if err != nil {
		return err
	}
	if err := c.seedBuildCache(state); err != nil {
		fmt.Fprintf(os.Stderr, "nqlab: the first cells will be slow: %v\n", err)
	}

	scratch, err := makeScratch()
	if err != nil {
		return err
	}
	defer removeScratch(scratch) //nolint:errcheck // the companion does it again, also if this process is killed
	if err := c.startCompanion(scratch); err != nil {
		return err
	}
	renderer, err := c.startRenderer(renderSocket(scratch))
	if err != nil {
		return err
	}
	defer renderer.Close()
	return run(scratch, job.WithEnv(c.BuildEnv(),
		"TMPDIR="+scratch,
		home.Env+"="+string(c.Home),
		home.EnvRenderSocket+"="+renderSocket(scratch),
		home.EnvSource+"="+c.Source,
		home.EnvSourceHash+"="+c.SourceHash,
	))
}

// makeScratch makes a private folder in TMPDIR. If its path is too long for the sockets in it, it returns a short link to it.
func makeScratch() (string, error) {
	dir, err := os.MkdirTemp("", "nqlab")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil || len(dir) <= longestScratch {
		return dir, err
	}
	link := "/tmp/nqlab" + rand.Text()
	return link, os.Symlink(dir, link)
}

func removeScratch(scratch string) error {
	dir, _ := os.Readlink(scratch) // "" unless it is a link
	return errors.Join(os.RemoveAll(dir), os.RemoveAll(scratch))
}

// startRenderer opens the socket first, so that no cell can come too early. The
// renderer ends when the result is closed, or when this process ends.
func (c Config) startRenderer(socket string) (io.Closer, error) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: socket})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	defer listener.Close()
	file, err := listener.File()
	if err != nil {
		return nil, err
	}
	defer file.Close()

	cmd := exec.Command(c.Program(), "render", "serve")
	cmd.Env = append(cmd.Environ(), home.Env+"="+string(c.Home))
	cmd.ExtraFiles = []*os.File{file}
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return input, cmd.Start()
}
