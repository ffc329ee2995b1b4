package job

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/cells"
)

// endEvent is the entry that the reader of a pipe writes into it, once the job has ended.
const endEvent journal.Event = "end"

const (
	crashTime    = time.Second // after this, a program that has not ended was only printing the word
	longestCrash = 1 << 20
)

// crashStart matches the first words that Go's runtime prints at a crash.
var crashStart = regexp.MustCompile(`panic: |fatal error: |runtime: |unexpected fault address`)

// A stream brings a job's text and its journal into order.
type stream struct {
	listener Listener
	word     string    // of the mark
	answers  io.Writer // the program's standard input, if it prompts

	// Each entry has a bare mark in standard error. That pipe is read up to there, and then waits until the entry is through.
	reached, through       chan struct{}
	stdoutDone, stderrDone chan struct{}

	mu      sync.Mutex
	entries []journal.Entry
	isGo    bool            // a crash is held back, to become the cell's error
	crash   strings.Builder // what may be one
	timer   *time.Timer
}

func newStream(l Listener, isGo bool) *stream {
	return &stream{
		listener: l, word: rand.Text(), isGo: isGo, answers: io.Discard,
		reached: make(chan struct{}), through: make(chan struct{}), stdoutDone: make(chan struct{}), stderrDone: make(chan struct{}),
	}
}

func (s *stream) readStdout(pipe io.Reader) {
	defer close(s.stdoutDone)
	s.read(pipe, Stdout, func(entry journal.Entry) {
		select {
		case <-s.reached:
			defer func() { s.through <- struct{}{} }()
		case <-s.stderrDone:
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if entry.Event != journal.Display {
			s.entries = append(s.entries, entry)
		}
		s.listener.Entry(entry, s.answer)
	})
}

func (s *stream) readStderr(pipe io.Reader) {
	defer close(s.stderrDone)
	s.read(pipe, Stderr, func(journal.Entry) {
		select {
		case s.reached <- struct{}{}:
			<-s.through
		case <-s.stdoutDone:
		}
	})
}

func (s *stream) answer(line string, typed bool) {
	if typed {
		line = "+" + strings.ReplaceAll(line, "\n", " ")
	}
	_, _ = io.WriteString(s.answers, line+"\n") // the program may have ended
}

// read parts what comes through a pipe into whole characters and entries.
func (s *stream) read(pipe io.Reader, name string, take func(journal.Entry)) {
	in, mark := bufio.NewReaderSize(pipe, 1<<16), journal.Mark(s.word)
	var partial string
	defer func() { s.print(name, partial) }()
	for {
		if _, err := in.Peek(1); err != nil {
			return
		}
		chunk, _ := in.Peek(in.Buffered())
		if length := textBefore(chunk, mark); length > 0 {
			text := partial + string(chunk[:length])
			whole := WholeCharacters(text)
			_, _ = in.Discard(length)
			s.print(name, whole)
			partial = text[len(whole):]
			continue
		}
		if len(chunk) < len(mark) { // more must come, if only the end
			_, _ = in.Peek(len(chunk) + 1)
			continue
		}
		line, _ := in.ReadString('\n')
		// A program that is killed may leave half an entry before the last mark.
		entry := journal.Parse(strings.TrimSuffix(line[strings.LastIndex(line, mark)+len(mark):], "\n"))
		if entry.Event == endEvent {
			return
		}
		take(entry)
	}
}

// textBefore returns how much of chunk comes before a mark, or before what may be the start of one.
func textBefore(chunk []byte, mark string) int {
	if at := bytes.Index(chunk, []byte(mark)); at >= 0 {
		return at
	}
	if at := bytes.LastIndexByte(chunk, mark[0]); at >= 0 && strings.HasPrefix(mark, string(chunk[at:])) {
		return at
	}
	return len(chunk)
}

// WholeCharacters leaves off a character that is not complete yet.
func WholeCharacters(text string) string {
	for start := len(text) - 1; start >= max(0, len(text)-utf8.UTFMax); start-- {
		if utf8.RuneStart(text[start]) {
			if !utf8.FullRuneInString(text[start:]) {
				return text[:start]
			}
			break
		}
	}
	return text
}

func (s *stream) print(name, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if name == Stderr && s.isGo {
		start := 0
		if at := crashStart.FindStringIndex(text); s.crash.Len() == 0 && at == nil {
			start = len(text)
		} else if s.crash.Len() == 0 {
			start, s.timer = at[0], time.AfterFunc(crashTime, s.releaseUnlessTrace)
		}
		s.crash.WriteString(text[start:])
		text = text[:start]
	}
	if text != "" {
		s.listener.Print(name, text)
	}
	if s.crash.Len() > longestCrash {
		s.release()
	}
}

// releaseUnlessTrace goes on holding what has a stack trace in it, since a large program takes its time to end.
func (s *stream) releaseUnlessTrace() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.holdsTrace() {
		s.release()
	}
}

func (s *stream) holdsTrace() bool { return strings.Contains(s.crash.String(), "\ngoroutine ") }

func (s *stream) release() {
	if s.crash.Len() > 0 {
		s.listener.Print(Stderr, s.crash.String())
		s.crash.Reset()
	}
}

func (s *stream) ending(status string) cells.Ending {
	s.mu.Lock()
	defer s.mu.Unlock()
	end := cells.Ending{Journal: s.entries, Status: status}
	if s.timer != nil {
		s.timer.Stop()
	}
	if status != "" && s.holdsTrace() {
		end.Crash = s.crash.String()
		s.crash.Reset()
	}
	s.release()
	return end
}
