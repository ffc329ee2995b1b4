// Package toolchain builds, with the user's own Go, all that a browser needs to run cells.
package toolchain

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/browser/catalog"
	"github.com/nqlab/nqlab/internal/kernel/cells"
	"github.com/nqlab/nqlab/internal/kernel/library"
	"github.com/nqlab/nqlab/internal/kernel/session"
)

// Env makes the go command build for a browser, and keeps the paths of this machine out of what it builds.
var Env = []string{"GOOS=js", "GOARCH=wasm", "GOFLAGS=-buildvcs=false -trimpath -ldflags=-s"}

// CatalogFile is where each step leaves its part of a [catalog.Catalog], beside the downloads.
const CatalogFile = "catalog.json"

// A Go runs the go command under [Env], in nqlab's module, and returns what it printed.
type Go func(args ...string) (string, error)

// BuildTools puts Go's compiler and linker into dir.
func BuildTools(goCommand Go, goRoot, dir string) error {
	var c catalog.Catalog
	support, err := os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err == nil {
		err = buildPrograms(goCommand, dir, map[string]*catalog.Download{"cmd/compile": &c.Compiler, "cmd/link": &c.Linker})
	}
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "wasm_exec.js"), support, 0o644), writeCatalog(dir, c))
}

// BuildKernel puts the kernel, and the packages that cells can import, into dir.
func BuildKernel(goCommand Go, echarts, dir string) error {
	var c catalog.Catalog
	var err error
	if c.GoVersion, err = goCommand("env", "GOVERSION"); err != nil {
		return err
	}
	packages, err := compilePackages(goCommand, &c)
	if err != nil {
		return err
	}
	const kernel = "./internal/kernel/browser"
	if err := buildPrograms(goCommand, dir, map[string]*catalog.Download{kernel: &c.Kernel}); err != nil {
		return err
	}
	inKernel, err := list(goCommand, "-deps", kernel)
	if err := errors.Join(err, writeLicences(goCommand, append(inKernel, packages...), dir)); err != nil {
		return err
	}
	// The library reads Go's version from a file, and a chart that is saved as a page takes ECharts along.
	extras := map[string][]byte{catalog.GoRoot + "/VERSION": []byte(c.GoVersion)}
	if extras[home.Dir(catalog.Home).ECharts()], err = os.ReadFile(echarts); err != nil {
		return err
	}
	if err := bundlePackages(dir, packages, extras, &c); err != nil {
		return err
	}
	return writeCatalog(dir, c)
}

func writeCatalog(dir string, c catalog.Catalog) error {
	data, err := json.Marshal(c)
	return errors.Join(err, os.WriteFile(filepath.Join(dir, CatalogFile), data, 0o644))
}

func buildPrograms(goCommand Go, dir string, programs map[string]*catalog.Download) error {
	args := []string{"build", "-o", dir + "/"}
	for name := range programs {
		args = append(args, name)
	}
	if _, err := goCommand(args...); err != nil {
		return err
	}
	var packing errgroup.Group
	for name, download := range programs {
		packing.Go(func() error {
			built := filepath.Join(dir, path.Base(name))
			content, err := os.ReadFile(built)
			if err == nil {
				*download, err = pack(dir, path.Base(name), content)
			}
			return errors.Join(err, os.Remove(built))
		})
	}
	return packing.Wait()
}

// pack compresses by itself, since many hosts do not. Some would unpack a file whose name ends in .gz.
func pack(dir, name string, content []byte) (catalog.Download, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	err = errors.Join(err, w.Close())
	download := catalog.Download{Name: fmt.Sprintf("%s-%.8x.bin", name, sha256.Sum256(content)), Size: packed.Len()}
	return download, errors.Join(err, os.WriteFile(filepath.Join(dir, download.Name), packed.Bytes(), 0o644))
}

// A listed package is what go list says of one.
type listed struct {
	library.Listing
	Dir     string
	GoFiles []string
	Module  *struct {
		Path, Version, Dir string
		Main               bool
	}
}

func list(goCommand Go, args ...string) (packages []listed, err error) {
	text, err := goCommand(append([]string{"list", "-json=ImportPath,Name,Export,BuildID,Standard,Imports,Deps,Dir,GoFiles,Module"}, args...)...)
	for decoder := json.NewDecoder(strings.NewReader(text)); err == nil && decoder.More(); {
		packages = append(packages, listed{})
		err = decoder.Decode(&packages[len(packages)-1])
	}
	return packages, err
}

// compilePackages leaves out the standard packages that could do nothing in a browser.
func compilePackages(goCommand Go, c *catalog.Catalog) ([]listed, error) {
	standard, err := list(goCommand, "std")
	if err != nil {
		return nil, err
	}
	wanted := []string{"./pkg/...", catalog.Support + "/..."}
	wanted = append(wanted, slices.DeleteFunc(slices.Clone(library.Bundled), func(path string) bool { return path == cells.Gonbui })...)
	needsSystem := func(path string) bool {
		return path == "net" || path == "os/exec" || path == "os/user" || path == "plugin" || path == "runtime/cgo" || strings.HasPrefix(path, "debug/")
	}
	for _, pkg := range standard {
		if !cells.Importable(pkg.ImportPath) || len(pkg.GoFiles) == 0 {
			continue
		}
		if c.Standard = append(c.Standard, pkg.ImportPath); !slices.ContainsFunc(append(pkg.Deps, pkg.ImportPath), needsSystem) {
			wanted = append(wanted, pkg.ImportPath)
		}
	}
	return list(goCommand, append([]string{"-export", "-deps"}, wanted...)...)
}

// bundlePackages makes one download of the packages that most cells use, and one of each other package.
func bundlePackages(dir string, packages []listed, extras map[string][]byte, c *catalog.Catalog) error {
	usual := session.Usual(catalog.Support)
	for _, pkg := range packages {
		if slices.Contains(session.Usual(catalog.Support), pkg.ImportPath) {
			usual = append(usual, pkg.Deps...)
		}
	}
	downloads := make([]*catalog.Download, len(packages))
	var packing errgroup.Group
	packing.SetLimit(runtime.GOMAXPROCS(0))
	for i := range packages {
		pkg := &packages[i]
		files, err := pkg.files()
		if err != nil {
			return errors.Join(err, packing.Wait())
		}
		if downloads[i] = &c.Usual; slices.Contains(usual, pkg.ImportPath) {
			maps.Copy(extras, files)
			continue
		}
		downloads[i] = new(catalog.Download)
		packing.Go(func() (err error) {
			*downloads[i], err = pack(dir, path.Base(pkg.ImportPath), bundle(files))
			return err
		})
	}
	var err error
	c.Usual, err = pack(dir, "usual", bundle(extras))
	if err := errors.Join(err, packing.Wait()); err != nil {
		return err
	}
	c.Packages = map[string]catalog.Package{}
	for i, pkg := range packages {
		c.Packages[pkg.ImportPath] = catalog.Package{Listing: pkg.Listing, Bundle: *downloads[i]}
	}
	return nil
}

// files returns the package's archive and, for help and nb.Source, its source, by their paths in the browser. It points Export there.
func (pkg *listed) files() (map[string][]byte, error) {
	places := map[string]string{}
	if pkg.Export != "" {
		there := catalog.GoRoot + "/pkg/" + pkg.ImportPath + ".a"
		places[there], pkg.Export = pkg.Export, there
	}
	folder := pkg.ImportPath
	if m := pkg.Module; m != nil && !m.Main {
		folder = m.Path + "@" + m.Version + strings.TrimPrefix(folder, m.Path)
	}
	if !pkg.Standard || cells.Importable(pkg.ImportPath) && pkg.ImportPath != "runtime" { // which is larger than all the rest
		for _, name := range pkg.GoFiles {
			places[path.Join(catalog.Sources, folder, name)] = filepath.Join(pkg.Dir, name)
		}
	}
	files := map[string][]byte{}
	for there, here := range places {
		var err error
		if files[there], err = os.ReadFile(here); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// bundle joins files as [catalog.Package] says.
func bundle(files map[string][]byte) []byte {
	type entry struct {
		Path string
		Size int
	}
	entries, contents := []entry{}, [][]byte{nil, []byte("\n")}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entries, contents = append(entries, entry{name, len(files[name])}), append(contents, files[name])
	}
	contents[0], _ = json.Marshal(entries) // names and numbers always can be
	return slices.Concat(contents...)
}
