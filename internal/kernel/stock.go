package kernel

import (
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/nqlab/nqlab/internal/kernel/job"
)

// RunStock lets GoNB alone be the kernel, until it is shut down. Jupyter speaks
// to GoNB directly. This process only lends it Go, nqlab's packages and a renderer.
func (c Config) RunStock(connectionFile string) error {
	modules, err := c.modules()
	if err != nil {
		return err
	}
	return c.withCompany(func(scratch string, env []string) error {
		proxies, err := c.offlineFirst(scratch)
		if err != nil {
			return err
		}
		// GoNB logs several lines a cell to Jupyter's terminal unless told otherwise.
		cmd := exec.Command(c.Tool("gonb"), "-kernel", connectionFile, "-go_work", strings.Join(modules, ","),
			"-logtostderr=false", "-stderrthreshold=FATAL", "-log_file", os.DevNull)
		cmd.Env = job.WithEnv(env,
			"CGO_ENABLED=", // on, if there is a C compiler
			"GOPROXY="+proxies,
			"PATH="+pathList(filepath.Dir(c.Go()), c.Tools, os.Getenv("PATH")),
		)
		cmd.Stderr = os.Stderr
		return cmd.Run()
	})
}

// modules returns the folders of nqlab's module and of those that it requires.
func (c Config) modules() ([]string, error) {
	path := filepath.Join(c.Source, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	mod, err := modfile.Parse(path, text, nil)
	if err != nil {
		return nil, err
	}
	dirs := []string{c.Source}
	for _, replace := range mod.Replace {
		dirs = append(dirs, replace.New.Path)
	}
	return dirs, nil
}

// offlineFirst returns the user's GOPROXY with an empty folder in front. GoNB runs
// "go get" for every cell, and that asks a proxy about a new import even if go.mod
// replaces it. Told that there is no such module, it takes the replacement, and
// does not need the network.
func (c Config) offlineFirst(scratch string) (string, error) {
	cmd := exec.Command(c.Go(), "env", "GOPROXY")
	cmd.Dir, cmd.Env = scratch, c.BuildEnv()
	proxies, err := cmd.Output()
	empty := url.URL{Scheme: "file", Path: filepath.Join(scratch, "no-modules")}
	return empty.String() + "," + strings.TrimSpace(string(proxies)), err
}
