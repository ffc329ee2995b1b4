// Package publish makes a static web site of notebooks: JupyterLite, with a kernel that compiles their cells in the browser.
package publish

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/nqlab/nqlab/internal/drawing/chartjs"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/browser/catalog"
	"github.com/nqlab/nqlab/internal/publish/toolchain"
)

// LiteVersion is the release of JupyterLite. The site is laid out as that release's own builder would.
const LiteVersion = "0.8.6"

// largestFile is the lowest limit among the usual hosts.
const largestFile = 25 << 20

func tooLarge(name string) error {
	return fmt.Errorf("%s is larger than %d MiB, which many hosts refuse", name, largestFile>>20)
}

// Parts are what set-up has installed for publishing.
type Parts struct {
	App           string // JupyterLite's archive
	Tools, Kernel string // folders from package toolchain

	Source     map[string][]byte // the files of nqlab's module
	SourceHash string
	Home       home.Dir
}

// A Site is files, by their slash-separated paths.
type Site map[string][]byte

// manifestFile lists a site's other files, for the reader's offline copy and for the next publication into the same folder.
const manifestFile = "site.json"

type manifest struct {
	Version   int               `json:"nqlab_site"`
	Files     map[string]string `json:"files"`     // their digests
	Notebooks map[string]string `json:"notebooks"` // their versions
}

const manifestVersion = 1

func digest(content []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(content)) }

var (
	//go:embed web/index.html
	frontPageText string
	frontPage     = template.Must(template.New("").Parse(frontPageText))
	//go:embed web/service-worker.js
	serviceWorker []byte
)

// Build returns the site.
func Build(c *Contents, parts Parts, title string) (Site, error) {
	s := Site{}
	if err := s.addApp(parts.App); err != nil {
		return nil, fmt.Errorf("%s: %w", parts.App, err)
	}
	goVersion, err := s.addGo(parts)
	if err != nil {
		return nil, err
	}
	m := manifest{Version: manifestVersion, Files: map[string]string{}, Notebooks: map[string]string{}}
	contents := maps.Clone(c.data)
	for _, l := range c.lectures {
		if contents[l.Path], m.Notebooks[l.Path], err = l.encode(goVersion); err != nil {
			return nil, err
		}
	}
	var page bytes.Buffer
	err = errors.Join(s.addExtensions(parts, title), s.addContents(contents, c.modified), frontPage.Execute(&page, map[string]any{"Title": title, "Lectures": c.lectures}))
	s["index.html"], s["service-worker.js"] = page.Bytes(), serviceWorker
	// Without an icon, a browser asks for one outside the site.
	s["lab/index.html"] = bytes.Replace(s["lab/index.html"], []byte("<head>"), []byte(`<head><link rel="icon" href="favicon.ico">`), 1)
	s[".nojekyll"] = []byte{} // or GitHub Pages leaves out some files

	for name, content := range s {
		if m.Files[name] = digest(content); len(content) > largestFile {
			return nil, tooLarge(name)
		}
	}
	return s, errors.Join(err, s.putJSON(manifestFile, m))
}

func (s Site) putJSON(name string, value any) (err error) {
	s[name], err = json.Marshal(value)
	return err
}

var (
	appFile = regexp.MustCompile(`^(build/|lab/|config-utils\.js$|jupyter-lite\.)`)
	// These are JupyterLite's other applications, its source maps, and fonts for browsers that could not run Go.
	unusedFile = regexp.MustCompile(`^build/(consoles|edit|notebooks|repl|tree)/|\.map$|^build/fa-.*\.(eot|svg|ttf|woff)$|^build/service-worker`)
)

func (s Site) addApp(archive string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(unpacked); err == nil; {
		var entry *tar.Header
		if entry, err = entries.Next(); err == nil {
			if name := strings.TrimPrefix(entry.Name, "package/"); entry.Typeflag == tar.TypeReg && appFile.MatchString(name) && !unusedFile.MatchString(name) {
				s[name], err = io.ReadAll(entries)
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s Site) addGo(parts Parts) (version string, err error) {
	var tools, c catalog.Catalog
	for dir, part := range map[string]*catalog.Catalog{parts.Tools: &tools, parts.Kernel: &c} {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if err == nil && !strings.HasPrefix(entry.Name(), ".") {
				s["go/"+entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
			}
		}
		if err := errors.Join(err, json.Unmarshal(s["go/"+toolchain.CatalogFile], part)); err != nil {
			return "", fmt.Errorf("%s: %w", dir, err)
		}
	}
	c.Compiler, c.Linker = tools.Compiler, tools.Linker
	c.Env = []string{
		"HOME=/drive", "TMPDIR=/tmp", home.Env + "=" + catalog.Home,
		home.EnvSource + "=" + catalog.Source, home.EnvSourceHash + "=" + parts.SourceHash, home.EnvRevision + "=" + os.Getenv(home.EnvRevision),
	}
	s["go/picture.js"] = []byte("export default " + chartjs.Picture() + ";\n")
	s["kernelspecs/"+home.KernelName+"/echarts.min.js"], err = os.ReadFile(parts.Home.ECharts())
	return c.GoVersion, errors.Join(err, s.putJSON("go/"+toolchain.CatalogFile, c))
}

// The extensions of a site by their names, and where nqlab's module has them.
var extensions = map[string]string{
	"nqlab":         "internal/kernel/files/jupyter/labextensions/nqlab/",
	"nqlab-browser": "internal/kernel/browser/extension/",
}

type object = map[string]any

// addExtensions also configures JupyterLite.
func (s Site) addExtensions(parts Parts, title string) error {
	s["kernelspecs/"+home.KernelName+"/logo-svg.svg"] = parts.Source["internal/kernel/files/jupyter/kernels/nqlab/logo-svg.svg"]
	var federated, settings []object
	for _, name := range slices.Sorted(maps.Keys(extensions)) {
		federated = append(federated, object{"name": name, "load": "entry.js", "extension": "./plugins.js"})
		for _, file := range slices.Sorted(maps.Keys(parts.Source)) {
			switch within, found := strings.CutPrefix(file, extensions[name]); {
			case found && strings.HasPrefix(within, "schemas/"):
				id := name + ":" + strings.TrimSuffix(path.Base(file), ".json")
				settings = append(settings, object{"id": id, "raw": "{}", "settings": object{}, "version": "1.0.0", "schema": json.RawMessage(parts.Source[file])})
			case found:
				s["extensions/"+name+"/"+within] = parts.Source[file]
			}
		}
	}

	var config object
	if err := json.Unmarshal(s["jupyter-lite.json"], &config); err != nil {
		return err
	}
	maps.Copy(config["jupyter-config-data"].(object), object{
		"appName": title, "defaultKernelName": home.KernelName, "federated_extensions": federated, "contentsAllJsonFile": listingFile,
		"exposeAppInBrowser": true,
		"settingsOverrides":  object{"@jupyterlab/notebook-extension:tracker": object{"kernelShutdown": true}}, // which frees its memory
		// The site has a service worker of its own, for use without a network.
		"disabledExtensions": []string{"@jupyterlite/application-extension:service-worker-manager"},
	})
	english := object{"en": object{"displayName": "English", "nativeName": "English"}}
	return errors.Join(
		s.putJSON("jupyter-lite.json", config),
		s.putJSON("build/schemas/all_federated.json", settings),
		s.putJSON("manifest.webmanifest", object{"name": title}),
		s.putJSON("api/translations/all.json", object{"data": english, "message": ""}),
		s.putJSON("api/translations/en.json", object{"data": object{}, "message": ""}),
	)
}

const listingFile = "all.json"

// addContents adds files, and the listing of each folder as Jupyter's server would give it.
func (s Site) addContents(contents map[string][]byte, modified map[string]time.Time) (err error) {
	folders := map[string][]object{}
	var list func(name, kind string, date time.Time)
	list = func(name, kind string, date time.Time) {
		folder := path.Dir(name)
		if folders[folder] == nil && folder != "." {
			list(folder, "directory", date)
		}
		folders[folder] = append(folders[folder], object{
			"name": path.Base(name), "path": name, "type": kind, "size": len(contents[name]), "writable": true,
			"created": date, "last_modified": date, "content": nil, "format": nil, "mimetype": nil,
		})
	}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if s["files/"+name] = contents[name]; path.Ext(name) == ".ipynb" {
			list(name, "notebook", modified[name])
		} else {
			list(name, "file", modified[name])
		}
	}
	for folder, entries := range folders {
		err = errors.Join(err, s.putJSON(path.Join("api/contents", folder, listingFile), object{"type": "directory", "content": entries}))
	}
	return err
}
