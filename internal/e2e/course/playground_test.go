package course

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

// Scripts set these names, whether a name is a parameter or a control.
func TestThePlaygroundTakesEachOfItsSettings(t *testing.T) {
	out := t.TempDir()
	args := []string{"run", filepath.Join(harness.Root(t), "notebooks", "playground.ipynb"), "--out", out}
	for _, setting := range strings.Fields("n=201 seed=18446744073709551615 runs=3 budget=1e3 solver=tabu rivals=genetic speeds=7 sizes=9,11") {
		args = append(args, "--set", setting)
	}
	harness.MustSucceed(t, harness.Command(t, out, args...))

	path := filepath.Join(out, "playground.ipynb")
	shown := strings.Join(strings.Fields(strings.Join(harness.PlainOutputs(harness.ReadNotebook(t, path)), " ")), " ")
	harness.WantIn(t, shown, "tabu search, n=201, seed 18446744073709551615",
		"Budget of 1,000", "genetic (population 100) 201 0 of 3", "speed annealing 201 7 0 of 3")
}
