package lab

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
)

const gobFormat = 2

// gobTable is a Table in encoding/gob. Every version has Format and Failure.
type gobTable struct {
	Format  int
	Failure string
	Head    []byte // as in a file
	Runs    []storedRuns
	Indices []int
}

// GobEncode stores everything but the reader's own solvers and problems, which are code.
func (t *Table) GobEncode() ([]byte, error) {
	stored := gobTable{Format: gobFormat}
	if t.err != nil {
		stored.Failure = t.err.Error()
	}
	if t = t.copied(); t.Rows != nil {
		h, runs := t.stored()
		var err error
		if stored.Head, err = json.Marshal(h); err != nil {
			return nil, err
		}
		stored.Runs = runs
		for _, r := range t.Rows {
			stored.Indices = append(stored.Indices, r.Index)
		}
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(stored)
	return data.Bytes(), err
}

// GobDecode reads what GobEncode wrote, in this release or an earlier one.
func (t *Table) GobDecode(data []byte) error {
	var stored gobTable
	var table *Table
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored)
	switch {
	case err != nil:
	case stored.Format == 1:
		table, err = decodeGob1(data)
	case stored.Format == gobFormat:
		table, err = stored.table()
	default:
		err = fmt.Errorf("it has format %d, and this nqlab reads up to format %d", stored.Format, gobFormat)
	}
	if err != nil {
		return fmt.Errorf("reading a stored table: %w", err)
	}
	if *t = *table; t.err == nil && stored.Failure != "" {
		t.err = errors.New(stored.Failure)
	}
	return nil
}

func (g *gobTable) table() (*Table, error) {
	if g.Head == nil {
		return new(Table), nil
	}
	var h head
	if err := json.Unmarshal(g.Head, &h); err != nil {
		return nil, err
	}
	if err := h.check(); err != nil {
		return nil, err
	}
	if len(g.Runs) != len(h.Rows) || len(g.Indices) != len(h.Rows) {
		return nil, errors.New("its parts do not agree")
	}
	t := h.table(g.Runs)
	for i, index := range g.Indices {
		t.Rows[i].Index = index
	}
	return t, nil
}
