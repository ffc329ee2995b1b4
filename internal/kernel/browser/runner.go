//go:build js

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall/js"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/browser/catalog"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// A process is a program in a web worker of its own. It works on a copy of
// some files, and what it does to them is repeated on the kernel's.
type process struct {
	tool, key      string // one of the catalog's programs, or else a cell's
	args, env      []string
	dir            string
	files, folders []string // it gets each of the first with all that is in it, and the others empty

	stdout, stderr io.Writer
	wantsInput     func(answer func(line string))
}

// run returns the words for a failure, or "".
func (p process) run(ctx context.Context) (status string) {
	child := worker.Call("spawn", map[string]any{
		"tool": p.tool, "key": p.key, "args": array(p.args), "env": array(p.env), "dir": p.dir, "files": array(p.files), "folders": array(p.folders),
	})
	defer context.AfterFunc(ctx, func() { child.Call("kill") })()
	for {
		event, _ := await(child.Call("next")) // a failure comes as a status
		switch event.Get("kind").String() {
		case "exit":
			return event.Get("status").String()
		case "input":
			p.wantsInput(func(line string) { child.Call("type", line) })
		case "output":
			data, to := make([]byte, event.Get("bytes").Length()), p.stdout
			if js.CopyBytesToGo(data, event.Get("bytes")); event.Get("fd").Int() == 2 {
				to = p.stderr
			}
			_, _ = to.Write(data) // it is read until the job has ended
		}
	}
}

func (h *host) CellStarter(ctx context.Context, _ wire.Message) job.Starter {
	return h.FrameStarter(ctx)
}

func (*host) FrameStarter(ctx context.Context) job.Starter {
	return func(j job.Job) string {
		key, err := os.ReadFile(j.Path)
		if err != nil {
			return err.Error()
		}
		manifest := journal.ParseManifest(getenv(j.Env, journal.EnvManifest))
		p := process{
			key: string(key), args: j.Args, env: j.Env, dir: j.Dir, files: readersFiles(), folders: []string{manifest.Dir},
			stdout: job.Pipe(j.Stdout), stderr: job.Pipe(j.Stderr),
		}
		for _, file := range manifest.Files {
			p.files = append(p.files, filepath.Join(manifest.Dir, file))
		}
		p.wantsInput = prompter(j, p.stdout, p.stderr)
		return p.run(ctx)
	}
}

// readersFiles returns what any program may read: all but the compiled packages and the kernel's own files.
func readersFiles() []string {
	paths := []string{catalog.Source}
	entries, _ := os.ReadDir("/") // it is always there
	for _, entry := range entries {
		if path := "/" + entry.Name(); path != catalog.GoRoot && path != scratch {
			paths = append(paths, path)
		}
	}
	return paths
}

// prompter asks for a line in the program's name, as that would itself where there are pipes. An empty answer ends its input.
func prompter(j job.Job, stdout, stderr io.Writer) func(answer func(string)) {
	stdin := job.Pipe(j.Stdin)
	if stdin == nil {
		return func(answer func(string)) { answer("") }
	}
	answers, mark := bufio.NewReader(stdin), journal.Mark(getenv(j.Env, journal.Env))
	return func(answer func(string)) {
		go func() {
			line, _ := answers.ReadString('\n') // the pipe closes when the job ends
			answer(line[min(1, len(line)):])
		}()
		_, _ = io.WriteString(stderr, mark+"\n")
		_, _ = io.WriteString(stdout, mark+string(journal.Input)+"\n")
	}
}

func getenv(env []string, name string) string {
	for _, entry := range env {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}
