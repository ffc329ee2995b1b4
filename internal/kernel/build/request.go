// Package build turns the text of a program into an executable, or finds that it has done so before.
package build

// The names under which a program's text lies in the cells' module.
const (
	ProgramFile = "cell.go"
	TestFile    = "cell_test.go"
)

// A Request is all that goes into one program.
type Request struct {
	Text string
	Test bool

	GoRoot string
	Module string // the folder of the cells' module
	Env    []string
	Flags  []string // of go build

	// Key covers all that goes into the executable. It is "" where only the go command can tell
	// what that is, as with a reader's library, a file beside the cells, or flags.
	Key string
	// With a key, these are the packages that it imports, and all that it links, and the version of the language.
	Imports, Packages []string
	Language          string
}

// An Error is what Go's tools said of a program.
type Error struct{ Output string }

func (e *Error) Error() string { return e.Output }

// ImportConfig is the name of the file that tells the compiler and the linker where each package lies.
const ImportConfig = "importcfg"

// CompileArgs returns the compiler's arguments, in a folder with [ProgramFile] and [ImportConfig].
func (r Request) CompileArgs() []string {
	return []string{"-o", "main.a", "-p", "main", "-lang=" + r.Language, "-complete", "-dwarf=false", "-nolocalimports", "-pack", "-importcfg", ImportConfig, ProgramFile}
}

// LinkArgs returns the linker's, in the same folder.
func LinkArgs(executable string) []string {
	return []string{"-o", executable, "-s", "-importcfg", ImportConfig, "main.a"}
}
