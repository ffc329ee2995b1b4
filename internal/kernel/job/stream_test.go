package job

import (
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/nqlab/nqlab/internal/cell/journal"
)

// A transcript has a line for each entry, and for each run of text on one stream.
type transcript []string

func (t *transcript) Print(stream, text string) {
	if last := len(*t) - 1; last >= 0 && strings.HasPrefix((*t)[last], stream) {
		(*t)[last] += "|" + text
	} else {
		*t = append(*t, stream+": "+text)
	}
}

func (t *transcript) Entry(entry journal.Entry, _ func(string, bool)) {
	*t = append(*t, string(entry.Event)+": "+strings.Join(entry.Words, ", "))
}

// follow reads two pipes' content, in which § stands for the mark.
func follow(stdout, stderr, status string, wrap func(io.Reader) io.Reader) (got transcript, crash string) {
	s := newStream(&got, true)
	pipe := func(text string) io.Reader {
		return wrap(strings.NewReader(strings.ReplaceAll(text+"§end\n", "§", journal.Mark(s.word))))
	}
	var reading sync.WaitGroup
	reading.Go(func() { s.readStdout(pipe(stdout)) })
	reading.Go(func() { s.readStderr(pipe(stderr)) })
	reading.Wait()
	return got, s.ending(status).Crash
}

func TestTextAndEntriesKeepTheirOrderHoweverTheyAreRead(t *testing.T) {
	got, _ := follow("é皇👑\x00§note\t\"one\"\t\"a\\nb\"\n§note\t\"two\"\n§note\t\"killed in the mid", "§\n!§\n§\n", "", iotest.OneByteReader)
	if want := (transcript{"stdout: é|皇|👑|\x00", "note: one, a\nb", "stderr: !", "note: two"}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACrashIsHeldBackForTheError(t *testing.T) {
	const crash = "panic: oh\n\ngoroutine 1 [running]:\n"
	for status, want := range map[string][2]string{"exit status 2": {crash, "stderr: before "}, "": {"", "stderr: before |" + crash}} {
		printed, got := follow("", "before "+crash, status, func(r io.Reader) io.Reader { return r })
		if got != want[0] || !slices.Equal(printed, want[1:]) {
			t.Errorf("after the status %q, the crash is %q, beside %q", status, got, printed)
		}
	}
}
