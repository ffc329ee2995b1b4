// Package journal is how a cell's program speaks to the kernel: what it displays,
// how far it has come and what it has saved. Each entry is a line on standard
// output, after a mark. So entries and printed text are one stream, in order.
package journal

import (
	"os"
	"strconv"
	"strings"
	"sync"
)

// Env holds, in a cell, a random word for the mark, so that no text is taken for an entry.
const Env = "NQLAB_CELL"

// Mark returns what starts each entry.
func Mark(word string) string { return "\x00" + word }

// An Event is the first word of an entry.
type Event string

// The events, and the words that follow each.
const (
	Display Event = "display" // as package display writes it
	Result  Event = "result"  // the next display is the cell's last expression
	Control Event = "control" // as package control writes it
	Input   Event = "input"   // the program waits for a line
	Running Event = "running" // every init has returned
	Begun   Event = "begun"   // the variables are loaded
	Failed  Event = "failed"  // the cause
	Note    Event = "note"    // a sentence for the reader
	Unread  Event = "unread"  // the name of a variable that could not be loaded, and the reason
	Unsaved Event = "unsaved" // why the variables could not be written

	// A save is a run of these entries, which counts once Saved has closed it. A variable goes by the ID of its slot.
	Saving    Event = "saving"
	Group     Event = "group" // a file, and the variables in it
	NeedsType Event = "type"  // this and the next three: what the last group needs
	NeedsFunc Event = "func"
	NeedsCode Event = "symbol"
	NeedsVar  Event = "global"
	Lost      Event = "lost"   // a variable, the reason, and perhaps a remedy
	Spared    Event = "spared" // the names of the variables that were changing, and were left out
	Chdir     Event = "chdir"  // the working folder
	Setenv    Event = "setenv" // a name, and its value unless it was unset
	Saved     Event = "saved"
)

// An Entry is one line of the journal.
type Entry struct {
	Event Event
	Words []string
}

// New returns an entry.
func New(event Event, words ...string) Entry { return Entry{event, words} }

var (
	word    = TakeEnv(Env)
	writing sync.Mutex
)

// TakeEnv removes a variable from the environment, so that no child process takes itself for the cell.
func TakeEnv(name string) string {
	defer os.Unsetenv(name)
	return os.Getenv(name)
}

// Active reports whether this program is a cell on nqlab's kernel.
func Active() bool { return word != "" }

// Add sends an entry. Outside a cell it does nothing.
func Add(event Event, words ...string) { Entry{event, words}.Send() }

// Send is [Add] for an entry. Go's runtime writes to standard error by itself, so that
// is a pipe of its own. A bare mark there tells the kernel where in it the entry belongs.
func (e Entry) Send() {
	if !Active() {
		return
	}
	line := []byte(Mark(word) + string(e.Event))
	for _, w := range e.Words {
		line = strconv.AppendQuote(append(line, '\t'), w)
	}
	writing.Lock()
	defer writing.Unlock()
	write([]byte(Mark(word)+"\n"), append(line, '\n'))
}

// Parse reads what lies between a mark and the end of its line.
func Parse(line string) Entry {
	words := strings.Split(line, "\t")
	entry := Entry{Event: Event(words[0])}
	for _, quoted := range words[1:] {
		w, _ := strconv.Unquote(quoted)
		entry.Words = append(entry.Words, w)
	}
	return entry
}
