package nb

import (
	"fmt"
	"os"
)

// fail ends the cell with the cause or, during an exercise, only that exercise.
func fail(cause error) {
	if exercising.Load() {
		panic(cause)
	}
	fmt.Fprintln(os.Stderr, cause)
	os.Exit(1)
}
