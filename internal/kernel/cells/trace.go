package cells

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/journal"
	"github.com/nqlab/nqlab/internal/kernel/source"
)

const mostFrames = 12

var (
	goroutineHead = regexp.MustCompile(`(?m)^goroutine \d+ .*:\n`)
	frame         = regexp.MustCompile(`(?m)^(\S.*?)(?:\([^()]*\))?(?: in goroutine \d+)?\n\t(.+:\d+)`)
	crashCause    = regexp.MustCompile(`(?m)^\s*(panic|fatal error): `)
	traceNoise    = regexp.MustCompile(`(?m)^(\[signal .*|runtime stack:(?s:.*))\n?`)
	closureName   = regexp.MustCompile(`\.(func|deferwrap|gowrap)\d+.*|-range\d+.*|\[\.\.\.\]`)
	hiddenInText  = regexp.MustCompile(`\(in main\._nq[^ ]*, `)
)

// Interrupted returns the failure of a cell that the reader has stopped.
func Interrupted() *source.Failure {
	return &source.Failure{Kind: "interrupted", Text: "The cell was stopped (signal: interrupt)."}
}

// Explain says why a run of the program failed, or returns nil.
func (p *Program) Explain(end Ending) *source.Failure {
	switch cause, failed := end.last(journal.Failed); {
	case end.Status == "":
		return nil
	case end.Interrupted:
		return Interrupted()
	case failed:
		return &source.Failure{Kind: "error", Text: p.withTypedLines(cause[0])}
	case end.Crash != "":
		return &source.Failure{Kind: "panic", Text: p.readableTrace(end.Crash)}
	case end.Status == "signal: killed":
		return &source.Failure{Kind: "error", Text: "The program was killed (signal: killed), perhaps because the machine ran out of memory."}
	}
	return &source.Failure{Kind: "error", Text: end.Status}
}

// ExplainBuild respells the errors of a build, where go/types had found nothing wrong.
func (p *Program) ExplainBuild(errors string) *source.Failure {
	return &source.Failure{Kind: "compile error", Text: p.withTypedLines(strings.TrimSpace(errors))}
}

// Respell puts the reader's words in for the places that the program's output mentions.
func (p *Program) Respell(text string) string {
	if respelled := p.sources.Respell(text, p.source); respelled != text {
		return strings.ReplaceAll(hiddenInText.ReplaceAllString(respelled, "("), "(in main.", "(in ")
	}
	return text
}

// withTypedLines follows each line that mentions a place with what was typed there.
func (p *Program) withTypedLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if at, found := p.sources.Find(line); found {
			lines[i] = p.Respell(line) + at.Quote()
		}
	}
	return strings.Join(lines, "\n")
}

// readableTrace turns what Go's runtime prints at a crash into the cause and the
// lines that led to it, as they were typed.
func (p *Program) readableTrace(crash string) string {
	stacks := goroutineHead.Split(crash, 3)
	if at := crashCause.FindStringIndex(stacks[0]); at != nil {
		stacks[0] = stacks[0][at[0]:]
	}
	cause := strings.TrimSpace(traceNoise.ReplaceAllString(stacks[0], ""))
	var frames []string
	for _, parts := range frame.FindAllStringSubmatch(stacks[min(1, len(stacks)-1)], -1) {
		if text := p.describeFrame(parts[1], parts[2]); text != "" && !slices.Contains(frames, text) {
			frames = append(frames, text)
		}
	}
	if len(frames) > mostFrames {
		frames = slices.Replace(frames, mostFrames/2, len(frames)-mostFrames/2, "…")
	}
	switch {
	case strings.Contains(cause, "stack overflow"):
		frames = append(frames, "A function that calls itself needs a case in which it stops.")
	case strings.Contains(cause, "nil pointer dereference") && len(frames) > 0:
		for _, name := range p.unmade {
			if slices.Contains(source.Mentions(frames[0]), name) {
				frames = append(frames, "If a later line of this cell makes "+name+", move that line up.")
			}
		}
	}
	return strings.Join(append([]string{p.Respell(cause)}, frames...), "\n")
}

func (p *Program) describeFrame(function, position string) string {
	function = closureName.ReplaceAllString(strings.TrimPrefix(function, "created by "), "")
	name, own := strings.CutPrefix(function, mainPackage+".")
	switch at, typed := p.sources.Find(position); {
	case typed && (!own || IsHidden(name) || strings.HasPrefix(name, "init.")):
		return at.Name(p.source) + at.Quote()
	case typed:
		return at.Name(p.source) + ", in " + name + at.Quote()
	case strings.HasPrefix(position, generatedFile) || function == "panic" ||
		strings.HasPrefix(function, "runtime.") || strings.HasPrefix(function, "internal/") || strings.HasPrefix(function, p.after.support):
		return ""
	}
	return fmt.Sprintf("in %s (%s)", path.Base(function), path.Base(position))
}
