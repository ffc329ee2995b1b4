package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Write puts the site into a folder, in place of an earlier one. It replaces or removes
// only files that a publication wrote, and that have not been changed since.
func (s Site) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	inTheWay := func(name string) error {
		return fmt.Errorf("%s is in the way: nqlab did not write it, or it has been changed since. Move it, or choose another folder", filepath.Join(dir, name))
	}
	var earlier manifest
	if data, err := root.ReadFile(manifestFile); !errors.Is(err, fs.ErrNotExist) && (json.Unmarshal(data, &earlier) != nil || earlier.Version != manifestVersion) {
		return inTheWay(manifestFile)
	}

	// Nothing is written before all is known to fit.
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		switch old, err := root.ReadFile(name); {
		case name == manifestFile, err == nil && digest(old) == digest(s[name]):
		case errors.Is(err, fs.ErrNotExist), err == nil && digest(old) == earlier.Files[name]:
			changed = append(changed, name)
		case err != nil:
			return fmt.Errorf("%s: %w", dir, err)
		default:
			return inTheWay(name)
		}
	}
	for _, name := range changed {
		if err := replace(root, name, s[name]); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
	}
	for name, was := range earlier.Files {
		if _, stays := s[name]; stays {
			continue
		}
		if old, err := root.ReadFile(name); err != nil || digest(old) != was {
			continue
		}
		if err := root.Remove(name); err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		for folder := path.Dir(name); folder != "." && root.Remove(folder) == nil; { // only an empty one goes
			folder = path.Dir(folder)
		}
	}
	return replace(root, manifestFile, s[manifestFile])
}

// replace never leaves half a file, which the next publication would take for someone else's.
func replace(root *os.Root, name string, content []byte) error {
	partial := name + ".nqlab-partial"
	err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(partial, content, 0o644))
	if err != nil {
		_ = root.Remove(partial) // it may not have been made
		return err
	}
	return root.Rename(partial, name)
}

// Size returns the bytes of all files.
func (s Site) Size() (bytes int) {
	for _, content := range s {
		bytes += len(content)
	}
	return bytes
}
