package homework

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/nqlab/nqlab/internal/cell/kept"
	"github.com/nqlab/nqlab/internal/homework/sandbox"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/notebook"
)

//go:embed session.py
var sessionScript string

const (
	startTime   = 4 * time.Minute
	graceTime   = 20 * time.Second // for a cell to end after its interrupt
	mostReplies = 256 << 20        // bytes, from one session
)

// A session is a kernel in a sandbox of its own.
type session struct {
	box       *sandbox.Box
	root      *os.Root // the box's folder, out of which no link leads
	process   *sandbox.Process
	replies   *json.Decoder
	cellLimit time.Duration
	// stop ends every process, and says what limit, if any, had ended them before.
	stop func() (limit, log string)
}

// A reply is what a cell did.
type reply struct {
	Count     int // by which the kernel's messages know the cell
	Outputs   []notebook.Output
	Late, Cut bool
}

func (r reply) failed() bool { return r.Late || notebook.Cell{Outputs: r.Outputs}.Failed() }

func (g *Grader) startSession(ctx context.Context) (*session, error) {
	box, err := sandbox.New(g.inst.Program(), g.toolchain)
	if err != nil {
		return nil, err
	}
	s, cache := &session{box: box, cellLimit: g.cellLimit}, filepath.Join(box.Cache(), "go-build")
	if s.root, err = os.OpenRoot(box.Dir); err == nil {
		err = linkCache(g.cache, cache)
	}
	if err == nil {
		env := []string{
			home.Env + "=" + string(g.inst.Home), home.EnvHeadless + "=" + home.HeadlessRun, kept.EnvDir + "=" + filepath.Join(box.Cache(), "kept"),
			home.EnvStore + "=" + filepath.Join(box.Cache(), "store"), "JUPYTER_PATH=" + g.inst.JupyterDir(), "GOCACHE=" + cache, "GOPROXY=off",
		}
		s.process, err = box.Start(env, g.inst.Python(), "-I", "-X", "utf8", "-c", sessionScript, home.KernelName, fmt.Sprint(g.cellLimit.Seconds()))
	}
	if err != nil {
		box.Remove()
		return nil, err
	}
	s.replies, s.stop = json.NewDecoder(io.LimitReader(s.process.Output, mostReplies)), sync.OnceValues(s.process.Close)
	if _, err := s.receive(ctx, startTime); err != nil {
		_, log := s.stop()
		s.close()
		return nil, fmt.Errorf("the kernel does not start in the sandbox (nqlab doctor may tell why): %w\n%s", err, log)
	}
	return s, nil
}

// linkCache makes a build cache whose entries are links into another, which the sandbox can only read.
func linkCache(from, to string) error {
	entries, err := fs.Glob(os.DirFS(from), "??/*-[ad]")
	for _, entry := range entries {
		link := filepath.Join(to, entry)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(filepath.Join(from, entry), link))
	}
	// Otherwise Go would begin by trimming the entries that are some days old.
	return cmp.Or(err, os.MkdirAll(to, 0o700), os.WriteFile(filepath.Join(to, "trim.txt"), strconv.AppendInt(nil, time.Now().Unix(), 10), 0o600))
}

func (s *session) close() {
	s.stop()
	_ = s.root.Close() // it was only read
	s.box.Remove()
}

// execute runs a cell. After an error the session is of no more use.
func (s *session) execute(ctx context.Context, code string) (reply, error) {
	go func() { _ = json.NewEncoder(s.process.Input).Encode(code) }() // if nothing reads it, there is no reply
	if s.cellLimit == 0 {
		return s.receive(ctx, 0)
	}
	return s.receive(ctx, s.cellLimit+graceTime)
}

func (s *session) receive(ctx context.Context, limit time.Duration) (r reply, err error) {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	defer context.AfterFunc(ctx, func() { s.stop() })()
	if err := s.replies.Decode(&r); err != nil {
		return r, cmp.Or(ctx.Err(), err)
	}
	return r, nil
}

// read returns a plain file in the box, unless it has more than limit bytes.
func (s *session) read(name string, limit int64) ([]byte, error) {
	file, err := s.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() > limit {
		return nil, errors.Join(err, fmt.Errorf("it is not a plain file of up to %d bytes", limit))
	}
	return io.ReadAll(io.LimitReader(file, limit))
}

// files lists the plain files beside the notebook.
func (s *session) files() map[string]fs.FileInfo {
	files := map[string]fs.FileInfo{}
	entries, _ := fs.ReadDir(s.root.FS(), filepath.Base(s.box.Work())) // a cell may have removed the folder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files[entry.Name()] = info
		}
	}
	return files
}
