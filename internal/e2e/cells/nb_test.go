package cells_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
)

// TestPackageNbInCells shares one JupyterLab among the tests of what only a real kernel can show.
func TestPackageNbInCells(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := harness.StartLab(t, dir)
	kernel := server.StartKernel(t, home.KernelName)
	want := func(t *testing.T, k *harness.Kernel, cell, text string) {
		t.Helper()
		if out := k.Execute(cell); out.Status != "ok" || out.Text != text {
			t.Errorf("the cell\n%s\nended in %q with %q, want %q", cell, out.Status, out.Text, text)
		}
	}

	t.Run("a kept value follows its code", func(t *testing.T) {
		const declarations = `const base = 10
func double(x int) int { return 2 * x }
func value() int { return nb.Keep("value", func() int { fmt.Print("computed "); return double(base) })() }
`
		const show = "%%\nfmt.Print(value())"
		want(t, kernel, declarations+"%%\nfmt.Print(\"lazy\")", "lazy")
		want(t, kernel, show, "computed 20")
		want(t, kernel, "func unrelated() {}\n%%\nbase := 1\nfmt.Print(value() + base)", "21")
		want(t, kernel, "func double(x int) int { return x + x + 1 }\n"+show, "computed 21")
		want(t, server.StartKernel(t, home.KernelName), declarations+show, "20")
	})

	t.Run("a kept value follows its inputs and their methods", func(t *testing.T) {
		const loop = `%%
for _, s := range []fmt.Stringer{Mine(1), Mine(2), Mine(1)} {
	fmt.Print(describe(s))
}`
		want(t, kernel, `type Mine int
func (m Mine) String() string { return strconv.Itoa(int(m)) }
func describe(s fmt.Stringer) string {
	return nb.Keep("text", func() string {
		fmt.Print("!")
		return s.String()
	}, s)()
}
`+loop, "!1!21")
		want(t, kernel, "func (m Mine) String() string { return \"x\" }\n"+loop, "!x!xx")
	})

	t.Run("an interrupt stores nothing", func(t *testing.T) {
		for name, wait := range map[string]string{
			"fatal":  "time.Sleep(time.Hour)",
			"caught": "ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt); <-ctx.Done()",
		} {
			finish := kernel.Begin(`func ready() { os.WriteFile("` + name + `", nil, 0o644) }
%%
time.AfterFunc(300*time.Millisecond, ready)
nb.Keep("interrupted", func() int { ` + wait + `; return 1 })()`)
			harness.Eventually(t, "the cell to start", func() bool {
				_, err := os.Stat(filepath.Join(dir, name))
				return err == nil
			})
			kernel.Interrupt()
			out := finish()
			if files, _ := filepath.Glob(filepath.Join(dir, ".nqlab-kept", "interrupted*")); len(files) > 0 || (out.Status == "ok") != (name == "caught") {
				t.Errorf("%s interrupt: status %q, stored %v: %s", name, out.Status, files, out.Text)
			}
		}
	})

	t.Run("a vanished value is explained", func(t *testing.T) {
		kernel.MustExecute("var table *nb.Table\n%%\ntable = nb.NewTable(\"a\")")
		if out := kernel.Execute("%%\nnb.Show(table)"); out.Status != "error" || !strings.Contains(out.Text, "Assign it in a cell without a %% line") {
			t.Errorf("got %+v", out)
		}
	})

	t.Run("source comes from the binary, and gonbui can share the cell", func(t *testing.T) {
		out := kernel.MustExecute("%%\nnb.Source(\"nb.Expect\")\ngonbui.DisplayHTML(\"<i>theirs</i>\")\ngonbui.Sync()\nnb.Show(\"ours\")")
		if !strings.Contains(out.HTML, `<span class="k">func</span> Expect(`) || !strings.HasSuffix(out.HTML, "<i>theirs</i>") || !strings.HasSuffix(out.Text, "ours") {
			t.Errorf("got %+v", out)
		}
	})
}
