// Package store keeps what is slow to make, such as a built program, under a key that
// covers all that went into it. Several kernels may use one store at the same time.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// DefaultLimit is the size of a user's store, in bytes.
const DefaultLimit = 2 << 30

// A Store is a folder of entries. The zero Store keeps nothing.
type Store struct {
	Dir    string
	Shared string // another such folder, which is only read
	Limit  int64  // past this many bytes, the entries that were used longest ago go
}

// Key returns the name for some inputs.
func Key(inputs ...string) string {
	hash := sha256.New()
	for _, input := range inputs {
		fmt.Fprintf(hash, "%d:%s", len(input), input)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// seal ends each entry, so that one which is damaged, half written or misnamed does not count.
func seal(key string, content []byte) []byte {
	sums := binary.BigEndian.AppendUint32([]byte(key), crc32.ChecksumIEEE(content))
	return binary.BigEndian.AppendUint32(sums, crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli)))
}

func (s Store) dirs() []string {
	return slices.DeleteFunc([]string{s.Dir, s.Shared}, func(dir string) bool { return dir == "" })
}

// Has reports, without reading it, whether there is an entry.
func (s Store) Has(key string) bool {
	return slices.ContainsFunc(s.dirs(), func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, key))
		return err == nil
	})
}

// Get returns an entry's content, if it is there and sound.
func (s Store) Get(key string) ([]byte, bool) {
	for _, dir := range s.dirs() {
		path := filepath.Join(dir, key)
		entry, _ := os.ReadFile(path)
		if size := len(entry) - len(seal(key, nil)); size >= 0 && bytes.Equal(entry[size:], seal(key, entry[:size])) {
			_ = os.Chtimes(path, time.Time{}, time.Now()) // a shared one is not pruned
			return entry[:size], true
		}
	}
	return nil, false
}

// Put adds an entry. If that fails, as on a full disk, the content is only made again.
func (s Store) Put(key string, content []byte) {
	if s.Dir == "" || os.MkdirAll(s.Dir, 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(s.Dir, "partial")
	if err != nil {
		return
	}
	defer os.Remove(file.Name())
	_, contentErr := file.Write(content)
	_, sealErr := file.Write(seal(key, content))
	if errors.Join(contentErr, sealErr, file.Close()) == nil && os.Rename(file.Name(), filepath.Join(s.Dir, key)) == nil {
		s.prune()
	}
}

func (s Store) prune() {
	entries, _ := os.ReadDir(s.Dir) // the next entry tries again
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, file := range files {
		if size += file.Size(); size > s.Limit {
			_ = os.Remove(filepath.Join(s.Dir, file.Name())) // another kernel may have been quicker
		}
	}
}
