package export

import (
	"html/template"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryLinkLeadsSomewhereOrIsText(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"out/last-week.html", "out/solutions/b.html", "out/data.csv", "out/c.html", "course/private.csv"} {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	batch := Batch{Dir: "out", Notebooks: []string{"course/a.ipynb", "./course/八 b.IPYNB", "course/extra/c.ipynb"}}
	for address, want := range map[string]string{
		"a.ipynb#top":                 "a.html#top",
		"%E5%85%AB%20b.IPYNB":         "%E5%85%AB%20b.html",
		"../course/extra/c.ipynb":     "c.html",
		"last-week.ipynb":             "last-week.html",
		"solutions/b.ipynb":           "solutions/b.html",
		"data.csv":                    "data.csv",
		"#Here":                       "#Here",
		"https://example.com/y.ipynb": "https://example.com/y.ipynb",
		"https://example.com/100%":    "https://example.com/100%",
		"mailto:ada@example.com":      "mailto:ada@example.com",

		"solutions/a.ipynb": "", "next-week.ipynb": "", "private.csv": "", "../docs/x.md": "",
		"c.ipynb": "", // out/c.html is another notebook's
		"#Notes":  "", "#Nowhere": "", "/etc": "", "file:///etc": "",
	} {
		doc := Document{batch: batch, path: "course/a.ipynb", cells: []cell{
			{Blocks: []*block{{Class: proseClass, HTML: template.HTML(`<h2 id="Here"><A class=x href='` + address + `'>text</A></h2>`)}}},
			{Blocks: []*block{{Class: proseClass, HTML: `<h2 id="Notes"></h2>`}}, slideType: "notes"},
		}}
		if want != "" {
			want = ` href="` + want + `"`
		}
		page, err := doc.Page()
		if _, body, _ := strings.Cut(string(page), "<main>"); err != nil || !strings.Contains(body, `<a class="x"`+want+`>text</A>`) {
			t.Errorf("%s: want%s, got %s, %v", address, want, body, err)
		}
	}
}

func TestScriptsAndPicturesAreNotRelinked(t *testing.T) {
	const content = `<svg viewBox="0 0 1 1"><use href="#x"/></svg><script>s = '<a href="x.ipynb">&amp;'</script>`
	if got := new(linker).relink(content); got != content {
		t.Errorf("got %s", got)
	}
}
