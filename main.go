// Nqlab is a laboratory for search algorithms, with N-Queens as its subject.
// Without arguments it sets up what is missing, and opens the course in
// JupyterLab. Run nqlab --help for its commands.
package main

import (
	"embed"
	"io/fs"
	"log"
	"os"

	"github.com/nqlab/nqlab/internal/cli"
)

// source is the module that cells import, so that an installed binary needs no clone.
//
//go:embed go.mod go.sum internal pkg
var source embed.FS

func main() {
	course, err := fs.Sub(notebooks, "notebooks")
	if err != nil {
		log.Fatal(err)
	}
	app := cli.App{Source: source, Course: course}
	os.Exit(app.Main())
}
