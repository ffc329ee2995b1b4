package controls

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A notebook may lie in a very large folder, of which a mirror copies this much.
const (
	mostCopiedEntries = 2000
	mostCopiedBytes   = 64 << 20
)

// mirror makes a stand-in for the folder dir below root, and returns it. Every relative
// path leads to the same content from both. The files nearest to dir are copies;
// the others, hidden folders and all that lies outside dir are links.
func mirror(dir, root string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err == nil {
		err = os.MkdirAll(filepath.Join(root, dir), 0o700)
	}
	for inner := dir; err == nil && inner != filepath.Dir(inner); inner = filepath.Dir(inner) {
		err = linkSiblings(inner, root)
	}
	if err == nil {
		err = copyNearest(dir, root)
	}
	if err != nil {
		return "", fmt.Errorf("copying the notebook's folder for the controls of an export: %w", err)
	}
	return filepath.Join(root, dir), nil
}

func linkSiblings(dir, root string) error {
	siblings, _ := os.ReadDir(filepath.Dir(dir)) // a folder above one's own may be closed
	for _, sibling := range siblings {
		if path := filepath.Join(filepath.Dir(dir), sibling.Name()); path != dir {
			if err := os.Symlink(path, filepath.Join(root, path)); err != nil {
				return err
			}
		}
	}
	return nil
}

func copyNearest(dir, root string) error {
	count, size := 0, int64(0)
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		entries, _ := os.ReadDir(queue[0]) // what cannot be read here, the cell cannot read either
		for _, entry := range entries {
			path := filepath.Join(queue[0], entry.Name())
			info, err := entry.Info()
			count++
			switch wanted := err == nil && count <= mostCopiedEntries; {
			case wanted && info.IsDir() && !strings.HasPrefix(entry.Name(), ".") && !strings.HasPrefix(root, path+"/"):
				queue = append(queue, path)
				err = os.Mkdir(filepath.Join(root, path), 0o700)
			case wanted && info.Mode().IsRegular() && size+info.Size() <= mostCopiedBytes:
				size += info.Size()
				if content, unreadable := os.ReadFile(path); unreadable == nil {
					err = os.WriteFile(filepath.Join(root, path), content, info.Mode().Perm())
				}
			default:
				err = os.Symlink(path, filepath.Join(root, path))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
