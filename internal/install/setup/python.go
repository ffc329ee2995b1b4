package setup

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/job"
)

//go:embed requirements.txt
var requirements []byte

const (
	condaPython = "python=3.12"
	// importJupyter uses everything that nqlab starts, and leaves it compiled.
	importJupyter = "import jupyterlab.labapp, nbclient, nbconvert.nbconvertapp; print(jupyterlab.__version__)"
	pythonRemedy  = "Install Python 3.10 or later with its venv module (Debian and Ubuntu: apt install python3-venv), " +
		"or one of micromamba, mamba and conda. The first set-up also needs the network"
)

func (inst *Installation) pythonPart() part {
	return part{
		doing:   "Installing JupyterLab",
		present: func() bool { return isComplete(inst.pythonDir, "bin/python") },
		works: func(ctx context.Context) error {
			_, err := inst.TryJupyter(ctx)
			return err
		},
		install: inst.installPython,
	}
}

// installPython tries each way to get a private Python, and gives that the pinned packages.
func (inst *Installation) installPython(ctx context.Context, s *session) error {
	var failures []error
	for _, program := range append(pythonNames(), "micromamba", "mamba", "conda") {
		if _, err := exec.LookPath(program); err != nil {
			continue
		}
		create := inst.createWithConda
		if strings.HasPrefix(program, "python") {
			create = inst.createWithVenv
		}
		err := rebuild(inst.pythonDir, func() error {
			if err := create(ctx, s, program); err != nil {
				return err
			}
			return inst.installPackages(ctx, s)
		})
		if err == nil || ctx.Err() != nil {
			return err
		}
		failures = append(failures, fmt.Errorf("with %s: %w", program, err))
	}
	if failures == nil {
		failures = []error{errors.New("found no Python")}
	}
	return fmt.Errorf("%w\n%s", errors.Join(failures...), pythonRemedy)
}

// pythonNames lists python3, and then each python3.N on the PATH, the newest first.
// On macOS and RHEL, python3 is too old and a newer one stands beside it.
func pythonNames() []string {
	var names []string
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		found, _ := fs.Glob(os.DirFS(dir), "python3.[1-9][0-9]") // only a bad pattern is an error
		names = append(names, found...)
	}
	slices.Sort(names)
	slices.Reverse(names)
	return slices.Insert(slices.Compact(names), 0, "python3")
}

func (inst *Installation) createWithVenv(ctx context.Context, s *session, python string) error {
	const checkVersion = "import sys; sys.version_info >= (3, 10) or sys.exit('version ' + sys.version.split()[0] + ' is too old')"
	if _, err := output(exec.CommandContext(ctx, python, "-I", "-c", checkVersion)); err != nil {
		return err
	}
	_, err := s.run(exec.CommandContext(ctx, python, "-I", "-m", "venv", inst.pythonDir))
	return err
}

func (inst *Installation) createWithConda(ctx context.Context, s *session, conda string) error {
	if err := os.Remove(inst.pythonDir); err != nil { // micromamba insists on making it
		return err
	}
	// Not --quiet, which also silences micromamba's errors.
	cmd := exec.CommandContext(ctx, conda, "create", "--yes", "--prefix", inst.pythonDir,
		"--override-channels", "--channel", "conda-forge", condaPython, "pip")
	// Conda would list the environment in the user's home folder, and keep its
	// packages. It gets a home of its own, and the user's settings for mirrors.
	cmd.Env = append(cmd.Environ(),
		"HOME="+s.scratch,
		"MAMBA_ROOT_PREFIX="+filepath.Join(s.scratch, "mamba"),
		"CONDA_PKGS_DIRS="+filepath.Join(s.scratch, "packages"),
		"XDG_CACHE_HOME="+filepath.Join(s.scratch, "cache"),
	)
	// Micromamba refuses a CONDARC that names no file.
	if settings := filepath.Join(os.Getenv("HOME"), ".condarc"); os.Getenv("CONDARC") == "" && exists(settings) {
		cmd.Env = append(cmd.Env, "CONDARC="+settings)
	}
	_, err := s.run(cmd)
	return err
}

func (inst *Installation) installPackages(ctx context.Context, s *session) error {
	if err := inst.pipInstall(ctx, s, inst.pythonDir, requirements); err != nil {
		return err
	}
	_, err := s.run(inst.barePython(ctx, "-c", importJupyter))
	return err
}

// pipInstall installs exactly the pinned packages, and leaves their list in dir.
func (inst *Installation) pipInstall(ctx context.Context, s *session, dir string, pins []byte, options ...string) error {
	list := filepath.Join(dir, "requirements.txt")
	if err := os.WriteFile(list, pins, 0o644); err != nil {
		return err
	}
	cmd := inst.barePython(ctx, "-m", "pip", "install", "--quiet", "--no-input", "--no-user", "--no-deps",
		"--only-binary=:all:", "--no-compile", "--no-cache-dir", "--disable-pip-version-check", "--requirement", list)
	cmd.Args = append(cmd.Args, options...)
	cmd.Env = append(cmd.Environ(), "PIP_REQUIRE_VIRTUALENV=false")
	_, err := s.run(cmd)
	return err
}

// TryJupyter loads JupyterLab and nbconvert, and returns the version of JupyterLab.
func (inst *Installation) TryJupyter(ctx context.Context) (string, error) {
	return output(inst.barePython(ctx, "-c", importJupyter))
}

// barePython runs isolated, so that neither PYTHONPATH nor a student's
// random.py in the working folder takes the place of a library.
func (inst *Installation) barePython(ctx context.Context, args ...string) *exec.Cmd {
	python := filepath.Join(inst.pythonDir, "bin", "python")
	return exec.CommandContext(ctx, python, append([]string{"-I", "-X", "utf8"}, args...)...)
}

// Jupyter prepares the private Python, in an environment where Jupyter finds
// nqlab's kernel and settings, and neither reads nor writes the user's own.
func (inst *Installation) Jupyter(ctx context.Context, args ...string) *exec.Cmd {
	cmd := inst.barePython(ctx, args...)
	user, err := inst.UserDir()
	cmd.Err = errors.Join(cmd.Err, err)
	for _, setting := range os.Environ() {
		if !strings.HasPrefix(setting, "JUPYTERLAB_") {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Env = job.WithEnv(cmd.Env,
		"JUPYTER_PATH="+inst.JupyterDir(),
		"JUPYTER_CONFIG_PATH="+inst.JupyterDir(),
		"JUPYTER_CONFIG_DIR="+filepath.Join(user, "jupyter", "config"),
		"JUPYTER_DATA_DIR="+filepath.Join(user, "jupyter", "data"),
		"JUPYTER_RUNTIME_DIR="+filepath.Join(user, "jupyter", "runtime"),
	)
	return cmd
}
