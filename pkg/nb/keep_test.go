package nb

import (
	"os"
	"testing"
)

// What Keep does in a cell is tested with the kernel's cells.
func TestOutsideTheKernelKeepAlwaysComputes(t *testing.T) {
	t.Chdir(t.TempDir())
	n := 8
	double := Keep("double", func() int { return 2 * n })
	first := double()
	n++
	if files, err := os.ReadDir("."); first != 16 || double() != 18 || len(files) > 0 {
		t.Errorf("got %d and %d, and the files %v: %v", first, double(), files, err)
	}
}
