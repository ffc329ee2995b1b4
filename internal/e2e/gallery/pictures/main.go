// Pictures draws the pictures of docs/gallery.md, by running that page's examples as a notebook.
// The charts go to the page's images in order. Run it in the repository's root:
//
//	go run ./internal/e2e/gallery/pictures
package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/nqlab/nqlab/internal/notebook"
)

var (
	example = regexp.MustCompile("(?ms)^```go\n(.*?)\n```$")
	image   = regexp.MustCompile(`src="(gallery/[^"]+)"`)
	picture = regexp.MustCompile(`^<div class="nqlab-chart"><img [^>]*;base64,([^"]+)`)
)

func main() {
	if err := draw(); err != nil {
		log.Fatal(err)
	}
}

func draw() error {
	page, err := os.ReadFile("docs/gallery.md")
	if err != nil {
		return err
	}
	ran, err := run(example.FindAllStringSubmatch(string(page), -1))
	if err != nil {
		return err
	}
	var pictures []string
	for _, cell := range ran.Cells {
		for _, output := range cell.Outputs {
			if found := picture.FindStringSubmatch(output.Content("text/html")); found != nil {
				pictures = append(pictures, found[1])
			}
		}
	}
	images := image.FindAllStringSubmatch(string(page), -1)
	if len(images) != len(pictures) {
		return fmt.Errorf("the page has %d images, and its examples draw %d charts", len(images), len(pictures))
	}
	for i, found := range images {
		svg, err := base64.StdEncoding.DecodeString(pictures[i])
		if err == nil {
			err = os.WriteFile(filepath.Join("docs", found[1]), svg, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func run(examples [][]string) (*notebook.Notebook, error) {
	nb := notebook.Notebook{Metadata: notebook.Metadata{}, Format: 4, FormatMinor: 5}
	for i, found := range examples {
		nb.Cells = append(nb.Cells, notebook.Cell{
			Type: notebook.Code, ID: fmt.Sprint("example", i), Source: notebook.Text(found[1]),
			Count: json.RawMessage("null"), Metadata: notebook.Metadata{}, Outputs: []notebook.Output{},
		})
	}
	dir, err := os.MkdirTemp("", "gallery")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "gallery.ipynb")
	content, err := nb.Encode()
	if err == nil {
		err = os.WriteFile(path, content, 0o600)
	}
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("go", "run", ".", "run", path, "--in-place")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return notebook.Read(path)
}
