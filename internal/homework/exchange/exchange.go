// Package exchange carries homework between the accounts of one machine.
//
// Its folder belongs to the teachers' group, and has a folder for each assignment:
//
//	climbing.ipynb/handout       which all can read
//	climbing.ipynb/submitted/    where all can add a file, which only they and that group can read
//
// Beside those, feedback/ has a folder for each student, which only they and that group can enter.
//
// The system says whose a submission is, and when it came. nbgrader's exchange
// takes both from a name that the student chooses, and hides a submission only
// by that name.
package exchange

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/nqlab/nqlab/internal/notebook/save"
)

// Env names the exchange's folder. The hub sets it.
const Env = "NQLAB_EXCHANGE"

const (
	handoutFile  = "handout"
	submittedDir = "submitted"
	suffix       = ".ipynb"
)

// An Exchange is the path of its folder.
type Exchange string

// Find returns this machine's exchange.
func Find() (Exchange, error) {
	dir := os.Getenv(Env)
	if dir == "" {
		return "", fmt.Errorf("this works only on a class's hub, where $%s names the folder that homework goes through", Env)
	}
	info, err := os.Stat(dir)
	if err != nil || info.Mode()&(fs.ModeDir|fs.ModeSetgid|0o002) != fs.ModeDir|fs.ModeSetgid {
		return "", fmt.Errorf("the hub has no folder for homework that only teachers can write. Root makes it with:\ninstall --directory --group nqlab-teachers --mode 2775 %s", dir)
	}
	return Exchange(dir), nil
}

func (e Exchange) path(elem ...string) string {
	return filepath.Join(string(e), filepath.Join(elem...))
}

// Publish offers a notebook to the students, in place of any earlier one of its name.
func (e Exchange) Publish(file string, content []byte) error {
	if filepath.Ext(file) != suffix {
		return fmt.Errorf("the name %s does not end in %s", file, suffix)
	}
	defer unix.Umask(unix.Umask(0)) // others must get exactly these rights
	// Each inherits the group, and passes it on. Students cannot list the inner one, nor remove another's file.
	for _, dir := range []struct {
		path string
		mode fs.FileMode
	}{{e.path(file), 0o775}, {e.path(file, submittedDir), fs.ModeSticky | 0o773}, {e.path(feedbackDir), feedbackMode}} {
		if err := os.Mkdir(dir.path, dir.mode); err != nil && !errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("only a teacher can hand out homework: %w", err)
		}
	}
	unix.Umask(0o002)
	return save.File(e.path(file, handoutFile), content)
}

// Assignments returns the names of the published notebooks.
func (e Exchange) Assignments() []string {
	files, _ := fs.Glob(os.DirFS(string(e)), "*/"+handoutFile) // only a bad pattern is an error
	for i := range files {
		files[i] = filepath.Dir(files[i])
	}
	return files
}

func (e Exchange) known(file string) error {
	if all := e.Assignments(); !slices.Contains(all, file) {
		return fmt.Errorf("no homework is named %s. Those handed out are: %q", file, all)
	}
	return nil
}

// Fetch copies an assignment into dir. If the file is there, it stays, and the error is [fs.ErrExist].
func (e Exchange) Fetch(file, dir string) error {
	content, err := os.ReadFile(e.path(file, handoutFile))
	if err != nil {
		return err
	}
	return create(filepath.Join(dir, file), content, 0o666)
}

// Submit hands in a notebook. Earlier ones stay.
func (e Exchange) Submit(file string, content []byte) error {
	if err := e.known(file); err != nil {
		return err
	}
	_, _ = e.ownBox() // for the feedback. Without it the work still counts, and fetch tries again
	defer unix.Umask(unix.Umask(0))
	path := e.path(file, submittedDir, rand.Text())
	if err := create(path, content, 0o440); err != nil {
		return err
	}
	return os.Rename(path, path+suffix) // it is whole
}

func create(path string, content []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// A Submission is a notebook that was handed in.
type Submission struct {
	Student string
	Time    time.Time // of the last change to the file, which its owner cannot set back
	path    string
	owner   uint32
}

// Latest returns each student's last submission.
func (e Exchange) Latest(file string) ([]Submission, error) {
	if err := e.known(file); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(e.path(file, submittedDir))
	if err != nil {
		return nil, fmt.Errorf("only a teacher can collect homework: %w", err)
	}
	latest := map[uint32]Submission{}
	for _, entry := range entries {
		var status unix.Stat_t
		path := e.path(file, submittedDir, entry.Name())
		if filepath.Ext(path) != suffix || unix.Lstat(path, &status) != nil || !isOwnFile(status) {
			continue
		}
		if changed := time.Unix(status.Ctim.Unix()); changed.After(latest[status.Uid].Time) {
			latest[status.Uid] = Submission{accountName(status.Uid), changed, path, status.Uid}
		}
	}
	return slices.SortedFunc(maps.Values(latest), func(a, b Submission) int { return strings.Compare(a.Student, b.Student) }), nil
}

// isOwnFile is false for a link of either kind, which could lead to someone else's file.
func isOwnFile(status unix.Stat_t) bool {
	return status.Mode&unix.S_IFMT == unix.S_IFREG && status.Nlink == 1
}

// accountName asks id, which unlike os/user without cgo also knows a directory's accounts.
func accountName(uid uint32) string {
	name, err := exec.Command("id", "-nu", fmt.Sprint(uid)).Output()
	if err != nil {
		return fmt.Sprint("user ", uid)
	}
	return strings.TrimSpace(string(name))
}

// Read returns the submitted notebook, unless it has more than limit bytes.
func (s Submission) Read(limit int64) ([]byte, error) {
	// Its owner may have put something else there since.
	file, err := os.OpenFile(s.path, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var status unix.Stat_t
	if unix.Fstat(int(file.Fd()), &status) != nil || !isOwnFile(status) || status.Uid != s.owner || status.Size > limit {
		return nil, fmt.Errorf("%s is not a file of theirs of up to %d MB", s.path, limit>>20)
	}
	return io.ReadAll(io.LimitReader(file, limit))
}
