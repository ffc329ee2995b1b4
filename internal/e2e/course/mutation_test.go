package course

import (
	"context"
	"flag"
	"fmt"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nqlab/nqlab/internal/cell/gosource"
	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/notebook"
)

var everyLecture = flag.Bool("mutate-all", false, "try the mutants of every lecture's solutions, and not only of one")

// A check must refuse every mutant of the worked solution, but for those in testdata/also-right.txt.
func TestChecksRefuseMutantsOfTheSolutions(t *testing.T) {
	alsoRight := strings.Split(string(harness.ReadFile(t, "testdata/also-right.txt")), "\n")
	for _, file := range glob(t, "notebooks/solutions/*.ipynb") {
		if name := filepath.Base(file); *everyLecture || strings.HasPrefix(name, "10-") {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				tryMutants(t, harness.ReadNotebook(t, file), alsoRight)
			})
		}
	}
}

func tryMutants(t *testing.T, solutions *notebook.Notebook, alsoRight []string) {
	p := program{files: map[string]string{}}
	type attempt struct{ title, id, mistake string }
	var attempts []attempt // each solution, and then its mutants
	for _, cell := range solutions.Cells {
		if cell.Type != notebook.Code || cell.HasTag("wrong-answer") {
			continue
		}
		code := string(cell.Source)
		p.files["given.go"] += strings.Join(declaration.FindAllString(code, -1), "\n") + "\n"
		titles := (&notebook.Notebook{Cells: []notebook.Cell{cell}}).Names("Exercise")
		if len(titles) == 0 || slices.Contains(alsoRight, titles[0]+": *") {
			continue
		}
		answer := answerIn(code)
		attempts = append(attempts, attempt{titles[0], p.add(answer), ""})
		for _, m := range mutants(t, answer) {
			if !slices.Contains(alsoRight, titles[0]+": "+m.line) {
				attempts = append(attempts, attempt{titles[0], p.add(m.code), m.line})
			}
		}
	}
	p.build(t)

	var limit time.Duration
	refused := map[string]int{}
	for _, a := range attempts {
		switch {
		case a.mistake == "":
			start := time.Now()
			if output, err := p.run(a.id, harness.Patience); err != nil {
				t.Fatalf("%s: the solution is refused: %v\n%s%s", a.title, err, output, p.errors)
			}
			limit, refused[a.title] = 200*time.Millisecond+3*time.Since(start), 0 // some mutants never end
		case p.files[a.id+".go"] == "": // it does not compile
		default:
			if _, err := p.run(a.id, limit); err == nil {
				t.Errorf("a mutant is accepted:\n%s: %s", a.title, a.mistake)
			} else {
				refused[a.title]++
			}
		}
	}
	for title, count := range refused {
		if t.Logf("%s: %d mutants refused", title, count); count == 0 {
			t.Errorf("%s has no mutant that its check refuses", title)
		}
	}
}

// declaration matches a function or a type as gofmt lays it out, on one line or on several.
var declaration = regexp.MustCompile(`(?ms)^(?:func|type) (?:\([^)]*\) )?(\w+)(?:[^\n]*[^{\n]$|.*?^\})`)

// answerIn returns a cell's statements up to its check, as a function called attempt, and the declarations that they reach.
func answerIn(cell string) string {
	statements := declaration.ReplaceAllString(cell, "")
	end := regexp.MustCompile(`(?ms)^nb\.Exercise\((?:[^\n]*\)$|.*?^\}\))`).FindStringIndex(statements)[1]
	code := "func attempt() {\n" + statements[:end] + "\n}\n"
	for grown := true; grown; {
		grown = false
		for _, match := range declaration.FindAllStringSubmatch(cell, -1) {
			if slices.Contains(words(code), match[1]) && !strings.Contains(code, match[0]) {
				code, grown = code+match[0]+"\n", true
			}
		}
	}
	return code
}

// A program holds many attempts, since building each alone would take minutes.
type program struct {
	files  map[string]string
	dir    string
	errors string // of the attempts that do not compile
}

// add gives the code's own declarations names that no other attempt has, and returns its ID.
func (p *program) add(code string) string {
	id := fmt.Sprint("m", len(p.files))
	for _, match := range declaration.FindAllStringSubmatch(code, -1) {
		code = regexp.MustCompile(`(^|[^.\w])`+match[1]+`\b`).ReplaceAllString(code, "${1}"+match[1]+"_"+id)
	}
	p.files[id+".go"] = strings.ReplaceAll(code, "nb.Exercise(", "judge(") + fmt.Sprintf("func init() { attempts[%q] = attempt_%[1]s }\n", id)
	return id
}

const mainFile = `var attempts = map[string]func(){}

func judge(_ string, check func() error) {
	if err := check(); err != nil {
		log.Fatal(err)
	}
}

func main() {
	debug.SetMaxStack(16 << 20)
	go func() { // a mutant may append for ever
		for stats := new(runtime.MemStats); stats.HeapAlloc < 300<<20; runtime.ReadMemStats(stats) {
			time.Sleep(20 * time.Millisecond)
		}
		log.Fatal("out of memory")
	}()
	attempts[os.Args[1]]()
}
`

var importable = append(strings.Fields("cmp errors fmt log maps math math/bits math/rand/v2 os runtime runtime/debug slices sort strings time"), library.Own...)

func withImports(code string) string {
	used, last := map[string]bool{}, ""
	for word := range gosource.Tokens(code) {
		used[last], last = used[last] || word.Kind == token.PERIOD, word.Text
	}
	head := "package main\n"
	for _, pkg := range importable {
		if used[path.Base(strings.TrimSuffix(pkg, "/v2"))] {
			head += fmt.Sprintf("import %q\n", pkg)
		}
	}
	return head + code
}

// build drops the attempts that do not compile.
func (p *program) build(t *testing.T) {
	p.dir, p.files["main.go"] = t.TempDir(), mainFile
	for name, code := range p.files {
		harness.Must(t, os.WriteFile(filepath.Join(p.dir, name), []byte(withImports(code)), 0o644))
	}
	for {
		cmd := exec.Command("go", "build", "-gcflags=-e", "-ldflags=-s", "-o", filepath.Join(p.dir, "attempts"))
		for name := range maps.Keys(p.files) {
			cmd.Args = append(cmd.Args, filepath.Join(p.dir, name))
		}
		output, err := cmd.CombinedOutput()
		if err == nil {
			return
		}
		p.errors += string(output)
		broken := regexp.MustCompile(`(?m)^\S*/(m\d+\.go):`).FindAllStringSubmatch(string(output), -1)
		if broken == nil {
			t.Fatalf("%v\n%s", err, output)
		}
		for _, match := range broken {
			delete(p.files, match[1])
		}
	}
}

func (p *program) run(id string, limit time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return exec.CommandContext(ctx, filepath.Join(p.dir, "attempts"), id).CombinedOutput()
}
