package lab

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/renameio/v2/maybe"
)

const (
	fileFormat  = "nqlab table"
	fileVersion = 2
)

// fileMark begins the first line of a file, in every version.
type fileMark struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Save writes the table to a file that [Load] reads, in this and every later release. It replaces the file in one step.
// An interrupted table can be saved, and completed later. Any other error of the table is returned.
//
// The file is JSON Lines, version 2. Its first line is an object of at most 128 MB, with 1,500,000 items in its lists.
// A key whose value is zero may be absent. The keys are:
//
//   - format, version and metric: "nqlab table", 2, and how conflicts are counted.
//   - instances: for each instance of each experiment, its name, n, problem, objective, maximize, best, seed and
//     options (each a name with args or a label). common is how many of the options all instances share. mark and
//     edition are digests of the problem and of its code.
//   - rows: for each row, its label, name, parameters, instance (a number), runs, planned runs, first (the number of
//     its first seed), nanoseconds in all, evalsUnknown, raced, target, edition and solver, which is a type with the
//     values, parts and lists of its fields. instanceName and solverLabel record a renaming, and unknown marks a row
//     without a seed and options.
//   - timed, racing and interruption: whether it is [Table.Timed], the Runs of an unfinished race, and how far an
//     interrupted table got.
//
// Then each run has a line, row by row: [seed, status, cost, moves, evals, restarts, nanoseconds], followed by the
// value under an objective. A time of -1 is unknown.
func (t *Table) Save(path string) error {
	if t = t.copied(); t.Rows == nil {
		return t.Err()
	}
	content, err := t.fileContent()
	if err == nil {
		if target, linkErr := filepath.EvalSymlinks(path); linkErr == nil {
			path = target
		}
		err = maybe.WriteFile(path, content, 0o666)
	}
	if err != nil {
		return fmt.Errorf("saving the table as %s: %w", path, err)
	}
	return nil
}

func (t *Table) fileContent() ([]byte, error) {
	h, rows := t.stored()
	content, err := json.Marshal(h)
	if err = cmp.Or(err, h.check(), checkSize(content)); err != nil { // what could not be loaded is not saved
		return nil, err
	}
	const usualLine = 56
	runs := 0
	for _, row := range h.Rows {
		runs += row.Runs
	}
	content = append(slices.Grow(content, usualLine*runs), '\n')
	for i, row := range rows {
		for k, run := range row.Details {
			took := time.Duration(-1)
			if len(row.Times) > 0 {
				took = row.Times[k]
			}
			content = fmt.Appendf(content, "[%d,\"%v\",%d,%d,%d,%d,%d", run.Seed, run.Status, run.Cost, run.Moves, run.Evals, run.Restarts, int64(took))
			if t.Rows[i].Objective {
				content = fmt.Appendf(content, ",%v", run.Value)
			}
			content = append(content, "]\n"...)
		}
	}
	return content, nil
}

// Load reads a table that [Table.Save] wrote. If it cannot, [Table.Err] says why. The table runs its built-in
// solvers again; for the reader's own, and for problems, see [Table.WithSolvers] and [Table.WithOptions].
func Load(path string) *Table {
	file, err := os.Open(path)
	if err != nil {
		return failure(fmt.Errorf("loading a table: %w", err))
	}
	defer func() { _ = file.Close() }() // it was only read
	t, err := readTable(file)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file is cut short")
	}
	if err != nil {
		return failure(fmt.Errorf("loading the table %s: %w", path, err))
	}
	return t
}

func readTable(file io.Reader) (*Table, error) {
	buffered := bufio.NewReader(file)
	if start, _ := buffered.Peek(3); bytes.Equal(start, []byte("\uFEFF")) { // as some editors save it
		_, _ = buffered.Discard(3) // they were peeked at
	}
	// The decoder holds a whole value in memory, so each may only take so much.
	allowed := &io.LimitedReader{R: buffered, N: maxHeadBytes + 1}
	lines := json.NewDecoder(allowed)
	var line json.RawMessage
	switch err := lines.Decode(&line); {
	case err != nil && allowed.N == 0:
		return nil, errTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, err
	}
	h, err := readHead(line)
	if err != nil {
		return nil, err
	}
	runs := make([]storedRuns, len(h.Rows))
	for i, row := range h.Rows {
		if runs[i], err = readRuns(lines, allowed, row.Runs, h.Instances[row.Instance].Objective); err != nil {
			return nil, fmt.Errorf("row %d: %w", i, err)
		}
	}
	if lines.More() {
		return nil, errors.New("it goes on after its last run")
	}
	t := h.table(runs)
	if h.Version < fileVersion {
		t.nameInstances()
	}
	return t, nil
}

func readHead(line []byte) (h head, err error) {
	var mark fileMark
	switch {
	case json.Unmarshal(line, &mark) != nil || mark.Format != fileFormat:
		return h, errors.New("this is no file that Table.Save wrote")
	case mark.Version < 1 || mark.Version > fileVersion:
		return h, fmt.Errorf("the file has version %d, and this nqlab reads up to version %d: use a later nqlab", mark.Version, fileVersion)
	}
	if err := checkSize(line); err != nil {
		return h, err
	}
	if mark.Version == 1 {
		var old head1
		if err = json.Unmarshal(line, &old); err == nil {
			h, err = old.migrated()
		}
	} else {
		err = json.Unmarshal(line, &h)
	}
	if errors.Is(err, errTooLarge) {
		return h, err
	} else if err != nil {
		return h, fmt.Errorf("its first line is damaged: %w", err)
	}
	return h, h.check()
}

// readRuns takes memory only for the runs that are really there, whatever count claims.
func readRuns(lines *json.Decoder, allowed *io.LimitedReader, count int, valued bool) (row storedRuns, err error) {
	const longestLine = 1 << 16
	for k := range count {
		var run Run
		var took time.Duration
		fields, want := [9]any{&run.Seed, &run.Status, &run.Cost, &run.Moves, &run.Evals, &run.Restarts, &took, &run.Value, new(json.RawMessage)}, 7
		if valued {
			want++
		}
		allowed.N = longestLine
		if err := lines.Decode(&fields); err != nil && allowed.N == 0 {
			return row, fmt.Errorf("the line of run %d is too long", k)
		} else if err != nil {
			return row, fmt.Errorf("run %d: %w", k, err)
		}
		if slices.Index(fields[:], nil) != want { // the decoder clears what the line lacks
			return row, fmt.Errorf("run %d does not have %d values", k, want)
		}
		if !valued {
			run.Value = float64(run.Cost)
		}
		if k == cap(row.Details) {
			more := min(count-k, max(k, 1024))
			row.Details, row.Times = lengthened(row.Details, k+more)[:k], lengthened(row.Times, k+more)[:k]
		}
		row.Details, row.Times = append(row.Details, run), append(row.Times, took)
	}
	if slices.Contains(row.Times, -1) {
		row.Times = nil
	}
	return row, nil
}
