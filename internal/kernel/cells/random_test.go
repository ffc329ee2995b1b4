package cells_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/programs"
)

var seeds = flag.Uint64("seeds", 1, "how many batches of random programs to run")

func TestRandomProgramsPrintTheSameWhenCutIntoCells(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			programs.New(seed, 7).Check(t, newSession(t).run)
		})
	}
}
