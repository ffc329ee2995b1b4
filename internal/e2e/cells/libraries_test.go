package cells_test

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/nqlab/nqlab/internal/e2e/harness"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/library"
)

var withC = flag.Bool("cgo", false, "also run the cells that need a C compiler, and build the standard library anew")

// moduleProxy serves the module example.com/greet, and counts what it is asked.
func moduleProxy(t *testing.T) (url string, asked *atomic.Int64) {
	t.Helper()
	const goMod = "module example.com/greet\n"
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	for name, text := range map[string]string{"go.mod": goMod, "greet.go": "package greet\nconst Word = \"你好\"\n"} {
		file, err := zipper.Create("example.com/greet@v1.0.0/" + name)
		harness.Must(t, err)
		fmt.Fprint(file, text)
	}
	harness.Must(t, zipper.Close())
	files := http.FileServerFS(fstest.MapFS{
		"example.com/greet/@v/list":        {Data: []byte("v1.0.0\n")},
		"example.com/greet/@v/v1.0.0.info": {Data: []byte(`{"Version": "v1.0.0"}`)},
		"example.com/greet/@v/v1.0.0.mod":  {Data: []byte(goMod)},
		"example.com/greet/@v/v1.0.0.zip":  {Data: archive.Bytes()},
	})
	asked = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, asked
}

func TestLibrariesInCells(t *testing.T) {
	t.Parallel()
	proxy, asked := moduleProxy(t)
	modCache := "GOMODCACHE=" + t.TempDir()
	t.Cleanup(func() { harness.GoIn(t, ".", []string{modCache}, "clean", "-modcache") }) // its files are read-only
	cmd := harness.Command(t, t.TempDir(), "lab", "--no-browser", "--port", harness.FreePort(t))
	cmd.Env = append(cmd.Env, "GOPROXY="+proxy, "GOSUMDB=off", modCache)
	server := harness.Serve(t, cmd)

	t.Run("only a missing library needs the network", func(t *testing.T) {
		k := server.StartKernel(t, home.KernelName)
		harness.SolveAndDraw(t, k)
		harness.WantIn(t, k.Execute("unknown.Name()").Text, "undefined: unknown")
		const cell = "import \"example.com/greet\"\nfunc TestWord(t *testing.T) { t.Log(greet.Word) }\n%test"
		harness.WantIn(t, k.Execute("%noautoget\n"+cell).Text, "go get example.com/greet")
		if n := asked.Load(); n > 0 {
			t.Errorf("ordinary cells made %d requests", n)
		}

		harness.WantIn(t, k.MustExecute("%autoget\n"+cell).Text, "你好", "PASS")
		asked.Store(0)
		out := k.MustExecute("%%\nnb.Show(greet.Word, charts.Board(queens.Board{0}))")
		harness.WantIn(t, out.Text+out.HTML, "你好", harness.SVGPicture)
		if n := asked.Load(); n > 0 {
			t.Errorf("with the library there, a cell made %d requests", n)
		}

		k.MustExecute("%noautoget\n!*rm go.mod\n!*go get example.com/greet@v1.0.0")
		harness.WantIn(t, k.MustExecute("greet.Word").Text, "你好")
	})

	t.Run("the module is the reader's", func(t *testing.T) {
		k := server.StartKernel(t, home.KernelName)
		k.MustExecute("!*rm -f go.work && go work init && go work use .")
		harness.WantIn(t, k.MustExecute("%%\nfmt.Println(queens.Board{1, 3, 0, 2}.Solved())").Text, "true")
		k.MustExecute(`!*printf 'package main\nvar lab = struct{ Room int }{714}\n' > room.go`)
		harness.WantIn(t, k.MustExecute("%%\nfmt.Println(lab.Room)").Text, "714")
	})

	if !*withC {
		return
	}
	t.Run("cgo", func(t *testing.T) {
		k := server.StartKernel(t, home.KernelName)
		harness.WantIn(t, k.MustExecute("// static int twice(int n) { return 2 * n; }\nimport \"C\"\n%%\nfmt.Println(C.twice(46))").Text, "92")
		k.MustExecute("var n int = int(C.twice(362))\nuntyped := C.twice(1)")
		harness.WantIn(t, k.Execute("untyped").Text, "got its type from C")
		harness.WantIn(t, k.MustExecute("n").Text, "724")
	})
	t.Run("the race detector", func(t *testing.T) {
		k := server.StartKernel(t, home.KernelName)
		out := k.Execute("%goflags -race\nn, done := 0, make(chan bool)\ngo func() { n++; done <- true }()\nn++\n<-done;")
		harness.WantIn(t, out.Text, "DATA RACE")
		harness.WantIn(t, k.MustExecute("n = 91\nn + 1").Text, "92")
	})
}

func TestOurPackagesWorkOnAStockGoNB(t *testing.T) {
	t.Parallel()
	k := harness.StartStockKernel(t, home.Env+"="+string(harness.Home(t)))
	k.MustExecute(fmt.Sprintf("%%noautoget\n!*go work init . %q", harness.Root(t)))
	out := k.MustExecute(fmt.Sprintf(`import (
	"%s/pkg/charts"
	"%[1]s/pkg/nb"
	"%[1]s/pkg/queens"
)
%%%%
r := nb.Keep("run", func() queens.Result { return queens.Solve(8, queens.Tabu{}) })()
nb.Show(r.Board.Solved(), charts.Cost(r))`, library.Module))
	harness.WantIn(t, out.Text+out.HTML, "true", harness.SVGPicture)
}
