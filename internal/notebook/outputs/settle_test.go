package outputs

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/notebook"
)

// ran returns a notebook with a cell for each word. A word is a display; one in brackets varies.
func ran(words string) *notebook.Notebook {
	nb := new(notebook.Notebook)
	for word := range strings.FieldsSeq(words) {
		text := strings.ReplaceAll(strings.Trim(word, "()"), "_", " ")
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, Count: json.RawMessage("1"), Outputs: []notebook.Output{{
			Type: "display_data", Data: map[string]json.RawMessage{"text/plain": fmt.Appendf(nil, "%q", text)},
			Metadata: notebook.Metadata{display.VariesKey: word[0] == '('},
		}}})
	}
	return nb
}

func TestOnlyChangedResultsAreStored(t *testing.T) {
	const stored = "92 (1ms) (Made_with_old)"
	for rerun, want := range map[string]string{
		"92 (2ms) (Made_with_new)": stored,
		"93 (2ms) (Made_with_new)": "93 (1ms) (Made_with_new)",
	} {
		got, _ := Settle(ran(stored), ran(rerun)).Encode()
		if wanted, _ := ran(want).Encode(); string(got) != string(wanted) {
			t.Errorf("after %s, want %s, got\n%s", rerun, want, got)
		}
	}
}

func TestATimingIsStoredTheFirstTimeAndGoesWithItsCode(t *testing.T) {
	blank, timed := ran("(1ms)"), ran("(1ms)")
	blank.Cells[0].Outputs = nil
	if len(Settle(blank, timed).Cells[0].Outputs) != 1 || len(Settle(timed, blank).Cells[0].Outputs) != 0 {
		t.Error("the stored outputs were kept")
	}
}
