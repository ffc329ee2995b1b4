package nb

import (
	"os"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/cell/control"
	"github.com/nqlab/nqlab/internal/cell/param"
)

func setEntry(t *testing.T, entry string) {
	name, value, _ := strings.Cut(entry, "=")
	t.Setenv(name, value)
}

func TestAControlGivesItsDefaultItsParameterOrWhereItWasMoved(t *testing.T) {
	type values struct {
		n     int
		speed float64
		size  int
	}
	read := func() values {
		return values{Slider("n", 8, 4, 12), LogSlider("speed", 10, 1, 100), Choice("size", 10, 1000, 7)}
	}
	for _, c := range []struct {
		entries []string
		want    values
	}{
		{nil, values{8, 10, 10}},
		{[]string{param.Entry("n", "50"), param.Entry("speed", "0.5"), param.Entry("size", "1e3")}, values{50, 0.5, 1000}},
		{[]string{control.Entry("n", "99"), control.Entry("speed", "2.5"), control.Entry("size", control.Key("7"))}, values{50, 2.5, 7}},
	} {
		for _, entry := range c.entries {
			setEntry(t, entry)
		}
		if got := read(); got != c.want {
			t.Errorf("with %q: got %v, want %v", c.entries, got, c.want)
		}
	}
}

func TestAChoiceFindsItsOptionInAnyOrder(t *testing.T) {
	setEntry(t, control.Entry("letter", control.Key("b")))
	if got := Choice("letter", "a", "b", "c") + Choice("letter", "b", "c", "a") + Choice("letter", "c", "a"); got != "bbc" {
		t.Errorf("got %s", got)
	}
}

func TestASliderIsHeldWithinEndsThatFollowAnother(t *testing.T) {
	declared.Clear()
	if got := printed(t, &os.Stdout, func() { Exercise("", func() error { Slider("k", 6, 0, 4); return nil }) }); !strings.Contains(got, "The order is") {
		t.Errorf("with nothing to follow: got %q", got)
	}
	setEntry(t, control.Entry("n", "4"))
	if k := Slider("k", 6, 0, Slider("n", 8, 4, 20)); k != 4 {
		t.Errorf("k is %d", k)
	}
}

func TestABadControlSaysWhy(t *testing.T) {
	setEntry(t, param.Entry("rule", "other"))
	for want, declare := range map[string]func(){
		"The order is name, value, low, high": func() { Slider("n", 4, 100, 20) },
		"must be above 0":                     func() { LogSlider("speed", 1, 0, 10) },
		"has 0 options":                       func() { Choice[int]("none") },
		"needs a name":                        func() { Slider("", 1, 0, 2) },
		`expected one of ["a" "b"]`:           func() { Choice("rule", "a", "b") },
	} {
		if got := printed(t, &os.Stdout, func() { Exercise("", func() error { declare(); return nil }) }); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOptionsHaveReadableLabels(t *testing.T) {
	type mine struct{}
	type tuned struct{ Rate float64 }
	for want, option := range map[string]any{"mine": mine{}, "tuned{Rate:0.5}": &tuned{0.5}, "strings.ToUpper": strings.ToUpper, "func": func() {}, "[1 2]": []int{1, 2}} {
		if got := labelOf(option); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
