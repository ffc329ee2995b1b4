package nb

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/install/home"
)

// Versions shows one line with the versions of nqlab, Go, the kernel and
// ECharts, and the kind of machine. nqlab is named by its commit, with a
// note if its code had been changed, and by a digest of its source.
func Versions() {
	var parts []string
	if digest := os.Getenv(home.EnvSourceHash); digest != "" {
		parts = append(parts, fmt.Sprintf("nqlab %s, source %.12s", os.Getenv(home.EnvRevision), digest))
	}
	parts = append(parts, "Go "+strings.TrimPrefix(runtime.Version(), "go"))
	if kernel := kernelVersion(); kernel != "" {
		parts = append(parts, "GoNB "+kernel)
	}
	parts = append(parts, "ECharts "+home.EChartsVersion, runtime.GOOS+"/"+runtime.GOARCH)
	display.Bundle{Text: "Made with " + strings.Join(parts, ", "), Varies: true}.Show()
}

// kernelVersion reads the pinned version, since GoNB's own report lags behind its releases.
func kernelVersion() string {
	if !display.InNotebook() {
		return ""
	}
	goMod, _ := os.ReadFile(filepath.Join(os.Getenv(home.EnvSource), "go.mod")) // absent under another kernel
	_, rest, _ := strings.Cut(string(goMod), "github.com/janpfeifer/gonb ")
	version, _, _ := strings.Cut(rest, "\n")
	return version
}
