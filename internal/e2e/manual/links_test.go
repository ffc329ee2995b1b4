package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/harness"
)

var (
	code      = regexp.MustCompile("(?ms)^[ \t]*```.*?^[ \t]*```$")
	span      = regexp.MustCompile("`[^`\n]*`")
	link      = regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)\s]+))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInName = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// anchors returns the names that GitHub gives a page's headings.
func anchors(page []byte) (names []string) {
	for _, match := range heading.FindAllSubmatch(code.ReplaceAll(page, nil), -1) {
		names = append(names, strings.ReplaceAll(notInName.ReplaceAllString(strings.ToLower(string(match[1])), ""), " ", "-"))
	}
	return names
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, path := range pages(t) {
		prose := span.ReplaceAll(code.ReplaceAll(harness.ReadFile(t, path), nil), nil)
		for _, match := range link.FindAllStringSubmatch(string(prose), -1) {
			target, anchor := path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(harness.ReadFile(t, target)), anchor) {
				t.Errorf("%s has a dead link: %s", filepath.Base(path), match[0][1:])
			}
		}
	}
}
