package nb_test

import (
	"fmt"
	"strconv"

	"github.com/nqlab/nqlab/pkg/nb"
)

func ExampleShow() {
	nb.Show("solutions:", 0, false)
	nb.Show(strconv.Atoi("92"))
	// Output:
	// solutions:
	// 0
	// false
	// 92
}

func ExampleNewTable() {
	nb.Show(nb.NewTable("climb", "published", "ours").Add("steepest", 0.14, 0.141234).Add("sideways", 0.94, 0.9461))
	// Output:
	// climb     published  ours
	// steepest  0.14       0.1412
	// sideways  0.94       0.9461
}

func ExampleKeep() {
	n := 8
	// In a cell, a second run reads the value back, until n or the code changes.
	squares := nb.Keep("squares", func() int {
		fmt.Println("computing")
		return n * n
	})()
	fmt.Println(squares)
	// Output:
	// computing
	// 64
}

func ExampleParam() {
	n := nb.Param("n", 8) // nqlab run --set n=20 changes it
	nb.Show(n)
	// Output: 8
}

func ExampleExercise() {
	for _, answer := range []func() int{nb.Todo[int], func() int { return 15 }, func() int { return 30 }} {
		nb.Exercise("Diagonals", func() error {
			return nb.Expect(answer() == 30, "%d is too few: count both directions.", answer())
		})
	}
	// Output:
	// ○ Diagonals: not answered yet. Replace nb.Todo with your answer, and run the cell again.
	// ✗ Diagonals: not yet. 15 is too few: count both directions.
	// ✓ Diagonals: correct.
}

func ExampleSource() {
	nb.Source("nb.NewTable")
	// Output:
	// // NewTable returns a table with these column headings and no rows.
	// func NewTable(header ...string) *Table {
	// 	return &Table{header: slices.Clone(header)}
	// }
}

func ExampleTime() {
	sum := nb.Time(func() int { return 40 + 2 })
	nb.Show(sum)
}
