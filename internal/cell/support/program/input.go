package program

import (
	"bufio"
	"errors"
	"os"
	"runtime"
	"time"

	"github.com/nqlab/nqlab/internal/cell/ending"
	"github.com/nqlab/nqlab/internal/cell/journal"
)

const inputInterval = 30 * time.Millisecond

// Prompt has the kernel ask the reader for a line whenever the program waits for os.Stdin.
// The kernel answers with a sign and the line, or with an empty line if it has nobody to ask.
func Prompt() {
	if runtime.GOOS == "js" { // there are no pipes, and the kernel sees each read for itself
		return
	}
	answers := bufio.NewReader(os.Stdin)
	stdin, typed, err := os.Pipe()
	if err != nil {
		ending.Fail(err)
	}
	os.Stdin = stdin
	go func() {
		for {
			for free := readNothing(stdin); !within(free, inputInterval); {
				journal.Add(journal.Input)
				answer, _ := answers.ReadString('\n')
				if len(answer) <= 1 {
					ending.Fail(errors.New("this cell waits for input, and there is nobody to type it.\nFor a value that a run can be given, use nb.Param"))
				}
				_, _ = typed.WriteString(answer[1:]) // the program may have closed its input
			}
			time.Sleep(inputInterval)
		}
	}()
}

// readNothing returns a channel that is closed once no other goroutine is reading the file, since reads take turns.
func readNothing(file *os.File) <-chan struct{} {
	free, started := make(chan struct{}), make(chan struct{})
	go func() {
		close(started)
		_, _ = file.Read(nil)
		close(free)
	}()
	<-started
	return free
}

func within(done <-chan struct{}, wait time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(wait):
		return false
	}
}
