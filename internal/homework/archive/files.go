// Package archive finds the students in what a learning platform exports, zipped or unpacked. It unpacks nothing to disk.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// LargestFile is the limit on a student's notebook or zip, in bytes.
const LargestFile = 64 << 20

const mostZipped = 10_000 // files in a student's zip

// A File is on the disk, or in a zip.
type File struct {
	Path string // with slashes
	open func() (io.ReadCloser, error)
}

// Read returns the file, unless it is too large.
func (f File) Read() ([]byte, error) {
	r, err := f.open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, LargestFile+1))
	if len(data) > LargestFile {
		return nil, fmt.Errorf("it is larger than %d MB", LargestFile>>20)
	}
	return data, err
}

func (f File) is(extension string) bool { return strings.EqualFold(path.Ext(f.Path), extension) }

// mayHoldWork reports whether the file is a notebook, or could have one in it.
func (f File) mayHoldWork() bool { return f.is(".ipynb") || f.is(".zip") }

// isLitter reports whether a path is one that Jupyter, an archiver or a desktop leaves about.
func isLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return strings.HasPrefix(part, ".") || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, part)
	})
}

// A link could lead to the lecturer's answers.
func notPlain() (io.ReadCloser, error) { return nil, errors.New("it is a link, or not a plain file") }

// inFolder lists the files under dir. An empty folder stands as a file, since it may be a student's.
func inFolder(dir string) (files []File, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case isLitter(name) && entry.IsDir():
			return fs.SkipDir
		case isLitter(name):
		case err != nil:
			return err
		case entry.IsDir():
			if inside, err := os.ReadDir(filepath.Join(dir, name)); err == nil && len(inside) == 0 {
				files = append(files, File{name + "/", notPlain})
			}
		case entry.Type().IsRegular():
			files = append(files, File{name, func() (io.ReadCloser, error) { return os.Open(filepath.Join(dir, name)) }})
		default:
			files = append(files, File{name, notPlain})
		}
		return nil
	})
	return files, err
}

func inZip(z *zip.Reader, prefix string) (files []File) {
	for _, entry := range z.File {
		name := path.Clean("/" + strings.ReplaceAll(strings.ToValidUTF8(entry.Name, "?"), `\`, "/"))[1:]
		switch {
		case isLitter(name) || entry.Mode().IsDir():
		case entry.Mode().IsRegular():
			files = append(files, File{prefix + name, entry.Open})
		default:
			files = append(files, File{prefix + name, notPlain})
		}
	}
	return files
}

// unzip lists a student's zip, as a folder of its name.
func (f File) unzip() ([]File, error) {
	data, err := f.Read()
	if err != nil {
		return nil, err
	}
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	if len(z.File) > mostZipped {
		return nil, fmt.Errorf("it holds more than %d files", mostZipped)
	}
	return inZip(z, f.Path+"/"), nil
}
