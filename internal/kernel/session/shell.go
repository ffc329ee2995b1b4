package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/job"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

// This file has the shell, and the working folder and the environment that programs and shell commands share.

func (s *Session) moveTo(dir string) {
	s.place.Dir, s.place.Env = dir, job.WithEnv(s.place.Env, "PWD="+dir)
}

// takeSettings has later jobs start where a program left off.
func (s *Session) takeSettings(save []journal.Entry) {
	for _, entry := range save {
		switch entry.Event {
		case journal.Chdir:
			s.moveTo(entry.Words[0])
		case journal.Setenv:
			s.place.Env = job.WithEnv(s.place.Env, strings.Join(entry.Words, "="))
		}
	}
}

func (e *execution) setenv(words []string) error {
	if len(words) == 1 {
		words = strings.SplitN(words[0], "=", 2)
	}
	if len(words) != 2 || words[0] == "" || strings.Contains(words[0], "=") {
		return errors.New(`%env takes a name and a value, as in %env GOMAXPROCS=1. Put a value with spaces in double quotes`)
	}
	e.place.Env = job.WithEnv(e.place.Env, words[0]+"="+words[1])
	e.withLibrary(func() { e.library.Setenv(words[0], words[1]) })
	e.output.print(fmt.Sprintf("Set: %s=%q", words[0], words[1]))
	return nil
}

// pathOf reads a path as a shell would, from the working folder.
func (s *Session) pathOf(typed string) string {
	if rest, ok := strings.CutPrefix(typed+"/", "~/"); ok {
		typed = "${HOME}/" + rest
	}
	path := os.Expand(typed, func(name string) string {
		if i := slices.IndexFunc(s.place.Env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") }); i >= 0 {
			return s.place.Env[i][len(name)+1:]
		}
		return "$" + name
	})
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.place.Dir, path)
}

func (e *execution) chdir(words []string) error {
	switch {
	case len(words) == 0:
		e.output.print(fmt.Sprintf("Current directory: %q", e.place.Dir))
		return nil
	case len(words) > 1:
		return errors.New("%cd takes one folder. Put a name with spaces in double quotes")
	}
	dir := e.pathOf(words[0])
	if _, err := os.ReadDir(dir); err != nil {
		return fmt.Errorf("%%cd: %w", err)
	}
	e.moveTo(dir)
	e.output.print(fmt.Sprintf("Changed directory to %q", dir))
	return nil
}

func (e *execution) writeFile(words []string, text string) error {
	mode, done := os.O_TRUNC, "written"
	if len(words) > 1 && (words[0] == "-a" || words[0] == "--append") {
		mode, done, words = os.O_APPEND, "appended", words[1:]
	}
	if len(words) != 1 {
		return errors.New("%%writefile takes the name of one file, after -a to append")
	}
	file, err := os.OpenFile(e.pathOf(words[0]), os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text + "\n")
	if err = errors.Join(err, file.Close()); err == nil {
		e.output.note(fmt.Sprintf("Cell contents %s to %q.", done, words[0]))
	}
	return err
}

// shellCommand runs a ! line, or a cell such as %%bash. As in IPython, a command that fails does not fail the cell.
func (e *execution) shellCommand(command source.Command) error {
	bash, err := e.host.Bash()
	if err != nil {
		return err
	}
	j, line := e.place, command.Args
	j.Stdin = os.DevNull
	if rest, inModule := strings.CutPrefix(line, "*"); inModule && command.Name == "!" {
		j.Dir, line = e.library.Dir, rest
	}
	if command.Name != "!" {
		if j.Stdin = filepath.Join(e.Scratch, "script"); command.Name != "%%script" {
			line = strings.TrimPrefix(command.Name, "%%") + " " + line
		}
		if err := os.WriteFile(j.Stdin, []byte(command.Body+"\n"), 0o600); err != nil {
			return err
		}
	}
	j.Path, j.Args = bash, []string{"-c", line}

	var joinErr error
	e.withLibrary(func() { joinErr = e.library.Join(e.Source) })
	if joinErr != nil && j.Dir == e.library.Dir { // the command may be meant to mend that
		e.output.note(joinErr.Error())
	}
	status, err := j.Run(e.Scratch, e.host.CellStarter(e.ctx, e.request), &listener{execution: e})
	if j.Dir == e.library.Dir || strings.Contains(line+command.Body, "GONB_TMP_DIR") {
		e.withLibrary(e.library.Forget)
	}
	if status != "" && e.ctx.Err() == nil {
		e.output.note(status)
	}
	return errors.Join(err, e.ctx.Err())
}
