package homework

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nqlab/nqlab/internal/homework/code"
	"github.com/nqlab/nqlab/internal/notebook"
)

// TryAnswers fails unless the lecturer's own answers keep the students' rules, run, and earn every point.
func (g *Grader) TryAnswers(ctx context.Context) error {
	answered, _ := merge(g.Handout, g.source)
	for _, step := range g.plan(answered).steps {
		if refusal, ok := errors.AsType[*code.Refusal](step.skipped); ok && refusal.Allow != "" {
			return fmt.Errorf("%s: your own answer in %s %s, which students may not.\nTo allow it, add this line to a given cell or a check: // ALLOW: %s",
				g.Path, g.source.Label(step.cell), refusal.Deed, refusal.Allow)
		}
	}
	open := *g
	open.showHidden, open.secrets = true, secrets{}
	result, err := open.grade(ctx, answered)
	if err != nil {
		return err
	}
	for i, cell := range result.Cells {
		if cell.Failed() {
			return fmt.Errorf("%s: with your own answers, %s fails:\n%s", g.Path, g.source.Label(i), printed(cell))
		}
	}
	return nil
}

// TryBlank fails unless the students' version compiles, and earns nothing as it is.
func (g *Grader) TryBlank(ctx context.Context) error {
	result, err := g.grade(ctx, g.Handout)
	if err != nil {
		return err
	}
	for i, cell := range result.Cells {
		switch {
		case isAnswer(cell) && cell.Failed():
			return fmt.Errorf("%s: without its answer, %s fails:\n%s\nThe markers belong inside a function, around statements", g.Path, g.source.Label(i), printed(cell))
		case result.scores[cell.ID] > 0:
			return fmt.Errorf("%s: %s passes without an answer", g.Path, g.source.Label(i))
		}
	}
	return nil
}

func printed(cell notebook.Cell) string {
	var lines []string
	for _, output := range cell.Outputs {
		lines = append(lines, strings.TrimSpace(output.Printed()+output.Content("text/plain")))
	}
	return strings.Join(lines, "\n")
}
