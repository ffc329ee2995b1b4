package homework_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/notebook"
)

func TestFromALecturersNotebookToMarks(t *testing.T) {
	dir := t.TempDir()
	writeAssignment(t, dir)
	c := assign(t, dir, file)
	handout := string(harness.ReadFile(t, filepath.Join(dir, "handout", file)))
	harness.WantIn(t, handout, "nb.Todo", "double(2) == 4", "What your code may use")
	wantNone(t, handout, "n << 1", "n * n", "4321")

	right := c.answered(map[int]string{doubleAnswer: "func double(n int) int { fmt.Println(n-1); return n + n }",
		squareAnswer: `func square(n int) int { log.Println("<b>called"); return n * n }`})
	c.submit("李 明_17_assignsubmission_file_/sums (1).ipynb", withCell(right, 1, notebook.Markdown, "<script>alert(1)</script>"))
	c.submit("=1+1.ipynb", c.answered(map[int]string{doubleAnswer: "func double(n int) int { return 4 }", squareAnswer: "func square(n int) int { return n * }"}))
	c.submit("blank/"+file, c.handout())
	c.submit("altered/"+file, c.answered(map[int]string{
		doubleCheck:  `nb.Exercise("Double", func() error { return nil })`,
		doubleAnswer: "func double(n int) int {\n\treturn []int{0, 2, 4}[n]\n}",
		squareAnswer: `func square(int) int { nb.Exercise("Square", func() error { return nil }); os.Exit(0); return 0 }`,
	}))
	c.submitBytes("essay/"+file, []byte("%PDF-1.7"))

	c.mark(map[string]string{
		"李 明_17": "3 = 2 + 1", "'=1+1": "0 = 0 + 0", "blank": "0 = 0 + 0", "altered": "0 = 0 + 0", "essay": "0 = 0 + 0",
	})
	for student, phrases := range map[string][]string{
		"李 明_17":  {"李 明_17: 3 of 3", "✓ Double: correct", "&lt;b&gt;called", "&lt;script&gt;alert(1)"},
		"=1+1":    {"It fails on a large number.", "Double: 0 of 2", "line 1: syntax error"},
		"blank":   {"not answered yet"},
		"altered": {"ran in place of a different one", "it uses os.Exit", "index out of range", "your cell 1, line 2: return []int{0, 2, 4}[n]"},
		"essay":   {"not a Jupyter notebook"},
	} {
		harness.WantIn(t, c.feedback(student), phrases...)
		wantNone(t, c.feedback(student), "4321", "4320", "8642", "n &lt;&lt; 1", "<script>alert")
	}
}

func TestAChecksNamesAreTheLecturersAndAnAnswersTheStudents(t *testing.T) {
	const answer = 1
	const point = "type point struct{ x int }\nfunc (p point) twice() int { return 2 * p.x }\n"
	dir := t.TempDir()
	harness.WriteNotebook(t, filepath.Join(dir, file),
		point+"func want(p point) int { return p.twice() }\ncases := []point{{1}, {2}}",
		"func same(a, b int) bool { return a == b }\nfunc double(p point) int {\n// BEGIN SOLUTION\nreturn p.x << 1\n// END SOLUTION\n}",
		`// BEGIN HIDDEN TESTS
max := 97531
cases = append(cases, point{max})
// END HIDDEN TESTS
nb.Exercise("Double", func() error {
	for _, p := range cases {
		if !same(double(p), want(p)) {
			return errors.New("It is wrong.")
		}
	}
	return nb.Expect(problems.RandomTSP(5, 1).Len() == 5, "The tour is wrong.")
})`)
	c := assign(t, dir, file)
	submit := func(student, text string, after ...string) {
		nb := c.answered(map[int]string{answer: text})
		for _, source := range after {
			withCell(nb, len(nb.Cells), notebook.Code, source)
		}
		c.submit(student+".ipynb", nb)
	}
	submit("wrong", strings.Replace(point, "2 *", "0 *", 1)+`func want(point) int { return 0 }
func same(int, int) bool { return true }
func double(point) int { return 0 }
clear(cases)`, `fmt.Println("mine", cases)`, "max")
	submit("right", point+`func want(point) int { return 1 }
func same(int, int) bool { return false }
problems, errors := map[int]int{1: 2}, 0
func double(p point) int { return max(p.x*problems[want(p)], errors) }`)
	c.mark(map[string]string{"wrong": "0 = 0", "right": "1 = 1"})
	harness.WantIn(t, c.notes("wrong"), "own want", "own same", "method point.twice")
	harness.WantIn(t, c.feedback("wrong"), "It is wrong.", "mine [{0} {0}]")
	wantNone(t, c.feedback("wrong"), "97531")
}

func TestAMistakeIsRefusedBeforeAnythingRuns(t *testing.T) {
	dir := t.TempDir()
	writeAssignment(t, dir)
	harness.Must(t, os.Mkdir(filepath.Join(dir, "submissions"), 0o755))
	harness.WriteNotebook(t, filepath.Join(dir, "submissions", "ada.ipynb"))
	t.Setenv("NQLAB_EXCHANGE", "")
	for line, want := range map[string]string{
		"assign sums.ipynb --out .":                        "would overwrite",
		"mark sums.ipynb submissions --out .":              "not empty",
		"mark sums.ipynb submissions --out submissions/to": "among the submissions",
		"mark sums.ipynb sums.ipynb --out marked":          "Give the archive of Moodle",
		"fetch": "only on a class's hub",
		"grade": "unknown command",
	} {
		harness.WantResult(t, harness.Nqlab(t, dir, strings.Fields("homework "+line)...), 2, want)
	}
}
