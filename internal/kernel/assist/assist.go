// Package assist answers Tab and Shift-Tab in a cell that is being typed.
package assist

import (
	"go/token"

	"github.com/nqlab/nqlab/internal/kernel/cells"
)

// A Library also has the source of its packages, for their comments.
type Library interface {
	cells.Library
	Position(token.Pos) token.Position
	SourceOf(file string) []byte
	FilesBeside(file string) []string
}

// An Assistant knows the names of a notebook and of its libraries.
type Assistant struct {
	Notebook *cells.Notebook
	Library  Library
}
