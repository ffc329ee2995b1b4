package exchange

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// A teacher cannot give a file to a student. So each student makes a box: a folder that is
// theirs, and inherits the teachers' group. Its name is random, so that nobody can take it first.
const (
	feedbackDir  = "feedback"
	feedbackMode = fs.ModeSticky | 0o777
	pageSuffix   = ".feedback.html"
)

func ownerOf(info fs.FileInfo) uint32 { return info.Sys().(*syscall.Stat_t).Uid }

// boxes returns the name of each account's first box.
func (e Exchange) boxes() (map[uint32]string, error) {
	entries, err := os.ReadDir(e.path(feedbackDir))
	boxes := map[uint32]string{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && boxes[ownerOf(info)] == "" {
			boxes[ownerOf(info)] = entry.Name()
		}
	}
	return boxes, err
}

// ownBox returns the path of this account's box, which it makes if need be.
func (e Exchange) ownBox() (string, error) {
	boxes, err := e.boxes()
	if name := boxes[uint32(os.Getuid())]; err != nil || name != "" {
		return e.path(feedbackDir, name), err
	}
	defer unix.Umask(unix.Umask(0))
	path := e.path(feedbackDir, rand.Text())
	return path, os.Mkdir(path, 0o770)
}

// FetchFeedback copies this account's new pages into dir, and returns their names there. It replaces no file.
func (e Exchange) FetchFeedback(dir string) (fetched []string, err error) {
	box, err := e.ownBox()
	if errors.Is(err, fs.ErrNotExist) { // nothing has been handed out or back
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	pages, _ := fs.Glob(os.DirFS(box), "*"+pageSuffix) // only a bad pattern is an error
	for _, page := range pages {
		content, err := os.ReadFile(filepath.Join(box, page))
		if err != nil {
			return fetched, err
		}
		for name, n := page, 2; ; name, n = fmt.Sprintf("%s-%d.html", strings.TrimSuffix(page, ".html"), n), n+1 {
			if old, err := os.ReadFile(filepath.Join(dir, name)); err == nil && bytes.Equal(old, content) {
				break
			}
			if err := create(filepath.Join(dir, name), content, 0o600); err == nil {
				fetched = append(fetched, name)
				break
			} else if !errors.Is(err, fs.ErrExist) {
				return fetched, err
			}
		}
	}
	return fetched, nil
}

// Boxes takes the feedback on one assignment to the students.
type Boxes struct {
	exchange Exchange
	page     string
	owners   map[string]uint32 // by their names
	boxes    map[uint32]string
}

// Boxes finds the students' boxes.
func (e Exchange) Boxes(file string) (*Boxes, error) {
	if _, err := e.Latest(file); err != nil { // which only a teacher can
		return nil, err
	}
	defer unix.Umask(unix.Umask(0))
	if err := os.Mkdir(e.path(feedbackDir), feedbackMode); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	boxes, err := e.boxes()
	b := &Boxes{e, strings.TrimSuffix(file, suffix) + pageSuffix, map[string]uint32{}, boxes}
	for owner := range boxes {
		b.owners[accountName(owner)] = owner
	}
	return b, err
}

// Return puts a page into a student's box, in place of an earlier one.
func (b *Boxes) Return(student string, page []byte) error {
	owner, known := b.owners[student]
	if !known {
		return errors.New("no account of that name has a place for feedback yet. The student makes one with: nqlab homework fetch")
	}
	// Its owner may have put something else there since, or a link in it.
	box, err := os.OpenRoot(b.exchange.path(feedbackDir, b.boxes[owner]) + "/.")
	if err != nil {
		return err
	}
	defer box.Close()
	if info, err := box.Stat("."); err != nil || ownerOf(info) != owner {
		return errors.Join(err, errors.New("their place for feedback is not their own"))
	}
	defer unix.Umask(unix.Umask(0))
	partial := rand.Text()
	if err := box.WriteFile(partial, page, 0o444); err != nil {
		return err
	}
	return box.Rename(partial, b.page)
}
