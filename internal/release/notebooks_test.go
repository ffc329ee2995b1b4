package release

import (
	"bytes"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/notebook"
	"github.com/nqlab/nqlab/internal/notebook/outputs"
)

func TestANotebookOpensWithItsOutputs(t *testing.T) {
	for name, wants := range map[string][]string{
		"e157f31/notebook.ipynb": {
			"printed 八\n", "| 8 | 92 | (timing)\n", "undefined: misspelt",
			"chart.version = 1\n", "chart.replay.n = 4\n", "chart.option.series[0].data[1][1] = 4321\n",
		},
		"58002b6/notebook.ipynb": {
			"printed 八\n", "| 8 | 16 | (timing)\n", "undefined: misspelt", "queen!!!", "chart.replay.n = 4\n",
		},
		"58002b6/homework/handout/climbing.ipynb": nil,
	} {
		t.Run(name, func(t *testing.T) { wantOutputs(t, name, wants) })
	}
}

func wantOutputs(t *testing.T, name string, wants []string) {
	nb, err := notebook.Read(storedPath(name))
	must(t, err)
	saved, err := nb.Encode()
	must(t, err)
	if !bytes.Equal(saved, stored(t, name)) {
		t.Errorf("saving changes the notebook, and loses %q", lost(t, stored(t, name), saved))
	}

	var said strings.Builder
	for _, cell := range nb.Cells {
		said.WriteString(outputs.Summary(cell))
	}
	for _, want := range wants {
		if !strings.Contains(said.String(), want) {
			t.Errorf("%q is missing from what the outputs say:\n%s", want, &said)
		}
	}
}
