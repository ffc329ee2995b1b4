package nb

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
)

func TestTheArgumentsOfMarkdownStayText(t *testing.T) {
	for _, text := range []string{"95% (90–98)", "*a* _b_ `c` ~~d~~", "<script>x</script> &amp;", "[a](b) ![c](d)", `\(x\)`, "a\n# b", "a | b"} {
		var page strings.Builder
		if err := goldmark.Convert(fmt.Appendf(nil, "It is **%s**, at %5.1f.", verbatim{"x" + text + "x"}, verbatim{2.25}), &page); err != nil {
			t.Fatal(err)
		}
		inner := strings.TrimSuffix(strings.TrimPrefix(page.String(), "<p>It is <strong>x"), "x</strong>, at   2.2.</p>\n")
		if strings.Contains(inner, "<") || html.UnescapeString(inner) != text {
			t.Errorf("%q becomes %s", text, &page)
		}
	}
}
