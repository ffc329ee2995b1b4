package toolchain

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// writeLicences gathers the notices that must go with a copy of Go, and of each module in the packages.
func writeLicences(goCommand Go, packages []listed, dir string) error {
	goRoot, err := goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	folders := map[string]string{"Go": goRoot}
	for _, pkg := range packages {
		if m := pkg.Module; m != nil && !m.Main {
			folders[m.Path] = m.Dir
		}
	}
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		licence, _ := os.ReadFile(filepath.Join(folders[name], "LICENSE")) // a distribution's Go may keep it elsewhere
		text = fmt.Appendf(text, "==== %s\n\n%s\n", name, licence)
	}
	return os.WriteFile(filepath.Join(dir, "licences.txt"), text, 0o644)
}
