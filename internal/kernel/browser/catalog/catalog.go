// Package catalog describes the compiled Go of a published site. Package publish writes it, and the kernel in the browser reads it.
package catalog

import "github.com/nqlab/nqlab/internal/kernel/library"

// The places in the file system that a browser's kernel has in its memory.
const (
	GoRoot  = "/go"
	Sources = GoRoot + "/src" // the names in the compiler's positions start here
	Source  = Sources + "/" + library.Module
	Home    = "/nqlab"
)

// Support is the import path above the packages that generated code calls.
const Support = library.Module + "/support"

// A Catalog is read only by the kernel that was published with it, so it has no version.
type Catalog struct {
	GoVersion string

	// The programs, and the bundle of the packages that most cells use.
	Kernel, Compiler, Linker, Usual Download

	Packages map[string]Package
	Standard []string // also those that are left out
	Env      []string // of every program
}

// A Download is a file in gzip's format, with a name that changes with its content.
type Download struct {
	Name string
	Size int
}

// A Package is compiled. Its bundle holds its archive and its source: a line of
// JSON with the files' paths and sizes, and then their contents in that order.
type Package struct {
	library.Listing
	Bundle Download
}
