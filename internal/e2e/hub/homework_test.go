//go:build hub && browser && linux

package hub_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

func TestHomeworkOnAHub(t *testing.T) {
	const file, exchange = "one.ipynb", "$NQLAB_EXCHANGE/one.ipynb"
	h := startHub(t, map[string]string{"student1": "nqlab", "student2": "nqlab", "teacher1": "nqlab-teachers", "operator1": "nqlab-teachers", "outsider1": "users"})
	shell := func(server *harness.Server) func(string) string {
		k := server.StartHubKernel()
		return func(line string) string { return k.Execute("!cd ~/nqlab-course; " + line).Text }
	}
	staff := h.server("teacher1")
	teacher, first, second := shell(staff), shell(h.server("student1")), shell(h.server("student2"))

	source := filepath.Join(t.TempDir(), file)
	harness.WriteNotebook(t, source,
		"func one() int {\n// BEGIN SOLUTION\nreturn 4321 - 4320\n// END SOLUTION\n}",
		`nb.Exercise("One", func() error { return nb.Expect(one() == 1, "It is not 1.") })`)
	staff.Call(http.MethodPut, "api/contents/"+file, map[string]any{"type": "notebook", "content": json.RawMessage(harness.ReadFile(t, source))}, nil)
	harness.WantIn(t, first("nqlab homework fetch"), "No homework")
	harness.WantIn(t, teacher("nqlab homework assign "+file+" --hub"), "Students can now get "+file)

	if fetched := first("nqlab homework fetch; cat " + file); !strings.Contains(fetched, "nb.Todo") || strings.Contains(fetched, "4321") {
		t.Fatalf("a student fetched:\n%s", fetched)
	}
	const submit = "nqlab homework submit " + file
	harness.WantIn(t, first(submit), "Handed in")
	harness.WantIn(t, first("sed -i 's/panic(nb.Todo.string.())/return 1/' "+file+"; nqlab homework fetch; "+submit), "You have "+file+" already", "Handed in")
	harness.WantIn(t, second("nqlab homework fetch; "+submit), "Handed in")

	// Even a student who is told a submission's name can neither read nor remove it.
	theirs := strings.TrimSpace(teacher("find " + exchange + "/submitted -user student1 | head -n 1"))
	for _, line := range []string{"cat ~teacher1/nqlab-course/" + file, "ls " + exchange + "/submitted", "cat " + theirs, "touch " + exchange + "/handout", "mkdir $NQLAB_EXCHANGE/mine"} {
		harness.WantIn(t, second(line), "Permission denied")
	}
	harness.WantIn(t, second("rm -f "+theirs), "not permitted")
	harness.WantIn(t, second("nqlab homework collect "+file+" --out all"), "only a teacher")
	second("ln -s ~teacher1/nqlab-course/" + file + " " + exchange + "/submitted/link.ipynb")

	harness.WantIn(t, teacher("nqlab homework collect "+file+" --out submissions"), "submissions/student1.ipynb", "submissions/student2.ipynb")
	harness.WantIn(t, teacher("nqlab homework mark "+file+" submissions --out marked; cat marked/marks.csv"), "student1,1,1,,1\n", "student2,0,1,,0\n")

	harness.WantIn(t, second("nqlab homework return "+file+" ~teacher1/nqlab-course/marked"), "ermission denied")
	harness.WantIn(t, teacher("nqlab homework return "+file+" marked"), "student1\nstudent2\n")
	harness.WantIn(t, first("nqlab homework fetch; nqlab homework fetch; ls one.f*; grep -o 'student.: . of 1' one.feedback.html"), "one.feedback.html\nstudent1: 1 of 1")
	if got := second("cat $NQLAB_EXCHANGE/feedback/*/one.feedback.html | grep -o 'student.: . of 1'"); !strings.Contains(got, "student2: 0 of 1") || strings.Contains(got, "student1") {
		t.Errorf("of the feedback, student2 reads:\n%s", got)
	}

	t.Run("a teacher is no admin", func(t *testing.T) {
		api := harness.Attach(t, h.URL+"hub/api/", h.token("teacher1"))
		api.Call(http.MethodGet, "users/student1", nil, nil)
		for _, path := range []string{"users/outsider1", "users/outsider1/server", "users/student1/tokens", "groups/nqlab/users"} {
			if status, _ := api.Request(http.MethodPost, path, map[string]any{}); status != http.StatusForbidden && status != http.StatusNotFound {
				t.Errorf("POST %s has status %d", path, status)
			}
		}
	})
	t.Run("even an admin starts no server for an outsider", func(t *testing.T) {
		api := harness.Attach(t, h.URL+"hub/api/", h.token("operator1"))
		for _, name := range []string{"outsider1", "root1"} {
			api.Call(http.MethodPost, "users/"+name, nil, nil)
			if status, answer := api.Request(http.MethodPost, "users/"+name+"/server", nil); !strings.Contains(string(answer), "not a member") {
				t.Errorf("for %s: status %d, %s", name, status, answer)
			}
		}
	})
	t.Run("a cell ends at a limit", func(t *testing.T) {
		k := h.server("student1").StartHubKernel()
		k.MustExecute("kept := 42")
		// Each would end by itself, a little past its limit.
		for cell, want := range map[string]string{
			"{ var all [][]byte; for range 30 { all = append(all, bytes.Repeat([]byte{1}, 100<<20)) } }": "memory",
			`for range 400 { exec.Command("sleep", "30").Start() }; time.Sleep(30 * time.Second)`:        "kill",
		} {
			harness.WantIn(t, fmt.Sprint(k.Execute(cell)), want)
			harness.WantIn(t, k.MustExecute("fmt.Println(kept)").Text, "42")
		}
		harness.WantIn(t, second("echo undisturbed"), "undisturbed")
	})
}
