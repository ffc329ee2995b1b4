// Package mark is called by the lines that marking adds to a homework's cells.
package mark

import (
	"encoding/json"
	"os"

	"github.com/nqlab/nqlab/internal/cell/ending"
	"github.com/nqlab/nqlab/internal/cell/verdicts"
)

// Close ends a check by writing its verdicts to a file. So nothing that a cell
// prints is taken for a pass, and neither is a program that ends early.
func Close(path string) {
	content, err := json.Marshal(verdicts.All())
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		ending.Fail(err)
	}
}
