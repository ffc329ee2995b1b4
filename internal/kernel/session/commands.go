package session

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/source"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

//go:embed help.md
var help string

func (e *execution) command(command source.Command) error {
	switch words := source.Words(command.Args); command.Name {
	case "%who", "%whos":
		e.withLibrary(func() { e.output.print(e.notebook.Load().Who(e.ctx)) })
	case "%ls", "%list":
		e.withLibrary(func() { e.output.print(e.notebook.Load().List()) })
	case "%rm", "%remove":
		return e.remove(words)
	case "%reset":
		if command.Args != "" && command.Args != "-f" { // IPython asks first, without -f
			return errors.New("%reset takes no arguments. To forget the modules that cells have fetched, restart the kernel")
		}
		e.setNotebook(cells.New(e.library, e.Support))
		e.output.print("* State reset: all memorized declarations discarded.")
	case "%autoget", "%noautoget":
		e.autoGet = command.Name == "%autoget"
	case "%goflags":
		e.withLibrary(func() {
			if len(words) > 0 {
				e.library.SetFlags(slices.DeleteFunc(words, func(word string) bool { return word == "" }))
			}
			e.output.print(fmt.Sprintf("%%goflags=%q", e.library.Flags()))
		})
	case "%help":
		e.output.relay(e.request.Answer("display_data", wire.Fields{"data": wire.Fields{"text/markdown": help, "text/plain": help}, "metadata": wire.Fields{}}))
	case "%env":
		return e.setenv(words)
	case "%cd":
		return e.chdir(words)
	case "%%writefile":
		return e.writeFile(words, command.Body)
	default:
		return e.shellCommand(command)
	}
	return nil
}

func (e *execution) remove(names []string) error {
	if len(names) == 0 {
		return errors.New("%rm needs the names to forget. %ls lists them")
	}
	e.withLibrary(func() {
		for _, name := range names {
			next, kind := e.notebook.Load().Without(name)
			if e.setNotebook(next); kind != "" {
				e.output.print(fmt.Sprintf(". removed %s %s", kind, name))
			} else {
				e.output.note(fmt.Sprintf("Nothing is named %s. %%ls lists the names.", name))
			}
		}
	})
	return nil
}

// answer sends help to the client's pager. A run without a browser has none, and would store nothing.
func (e *execution) answer(question string) error {
	text := strings.TrimSpace(e.helpAt(e.ctx, question, len(question)))
	switch {
	case text == "":
		return fmt.Errorf("nothing is named %s. %%who lists the variables, and Tab completes a name", question)
	case os.Getenv(home.EnvHeadless) != "":
		e.output.print(text)
	default:
		e.payload = append(e.payload, wire.Fields{"source": "page", "data": wire.Fields{"text/plain": text}, "start": 0})
	}
	return nil
}
