package programs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	gone    = regexp.MustCompile(`\bp(\d+)v\d+ is gone: `)
	printer = regexp.MustCompile(`^p(\d+)v`)
)

// Check fails the test unless each program's cells, given to run, print what the whole
// program does. A risky one may instead fail by the name of a variable, and then ends there.
func (b Batch) Check(t *testing.T, run func(cell string) (printed string)) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(b.whole), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", "run", "main.go")
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil || len(output) == 0 {
		t.Fatalf("the whole program: %v\n%.2000s", err, output)
	}
	want := map[int][]string{}
	for line := range strings.Lines(string(output)) {
		want[programOf(printer, line)] = append(want[programOf(printer, line)], line)
	}

	run(prelude)
	failed := map[int]bool{}
	for number := range b.cells {
		printed := run(b.cell(number, failed))
		for p := programOf(gone, printed); p >= firstRisky && !failed[p]; p = programOf(gone, printed) {
			failed[p] = true
			printed = run(b.cell(number, failed))
		}
		for got := range strings.Lines(printed) {
			switch p := programOf(printer, got); {
			case strings.HasPrefix(got, "A goroutine was still running"):
			case p < 0 || len(want[p]) == 0:
				t.Fatalf("cell %d prints\n%s\n%s", number+1, got, b.textOf(programOf(gone, printed)))
			case got != want[p][0]:
				t.Fatalf("cell %d prints\n%swhere the whole program prints\n%sThat program is\n%s", number+1, got, want[p][0], b.textOf(p))
			default:
				want[p] = want[p][1:]
			}
		}
	}
	for p, rest := range want {
		if len(rest) > 0 && !failed[p] {
			t.Errorf("the cells stop before %s", rest[0])
		}
	}
}

// programOf returns the number that a pattern finds in a text, or -1.
func programOf(pattern *regexp.Regexp, text string) int {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return -1
	}
	number, _ := strconv.Atoi(match[1]) // it is digits
	return number
}

func (b Batch) cell(number int, without map[int]bool) (text string) {
	for p, part := range b.cells[number] {
		if !without[p] {
			text += part
		}
	}
	return text
}

// textOf returns one program, with dashes between its cells.
func (b Batch) textOf(p int) (text string) {
	for i := 0; p >= 0 && i < len(b.cells); i++ {
		text += b.cells[i][p] + "---\n"
	}
	return text
}
