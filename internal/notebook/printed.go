package notebook

import (
	"encoding/json"
	"maps"
	"regexp"
	"strings"
)

var colorCode = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")

// Printed returns the text of a [Stream] or an [Error], without terminal colours.
func (o Output) Printed() string {
	return colorCode.ReplaceAllString(string(o.Text)+strings.Join(o.Traceback, "\n"), "")
}

var (
	buildFailure = regexp.MustCompile(`failed to run ".*go build .*": exit status \d+`)
	kernelFolder = regexp.MustCompile(`(/[\w./-]*/)?gonb_[0-9a-f]{8}\b`)
)

// Portable returns o without the kernel's temporary folder, which GoNB names at
// random and mentions in its reports of errors.
func (o Output) Portable() Output {
	clean := func(text string) string {
		return kernelFolder.ReplaceAllString(buildFailure.ReplaceAllString(text, "the cell did not compile"), "cell")
	}
	if o.Name == "stderr" {
		o.Text = Text(clean(string(o.Text)))
	}
	if o.ErrorValue != nil {
		o.ErrorValue = new(clean(*o.ErrorValue))
		o.Traceback = strings.Split(clean(strings.Join(o.Traceback, "\n")), "\n")
	}
	if o.IsErrorReport() {
		o.Data = maps.Clone(o.Data)
		o.Data["text/html"] = json.RawMessage(clean(string(o.Data["text/html"])))
	}
	return o
}

// IsErrorReport reports whether o is the display in which GoNB shows an error's lines of code.
func (o Output) IsErrorReport() bool { return strings.Contains(o.Content("text/html"), "gonb-err-") }
