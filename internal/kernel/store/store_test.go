package store

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestADamagedEntryIsNeverReturned(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	s := Store{Dir: t.TempDir(), Limit: DefaultLimit}
	rapid.Check(t, func(t *rapid.T) {
		key, content := Key("a"), rapid.SliceOf(rapid.Byte()).Draw(t, "content")
		s.Put(key, content)
		if got, found := s.Get(key); !found || !bytes.Equal(got, content) {
			t.Fatalf("a sound entry gives %q, %v", got, found)
		}
		sound, _ := os.ReadFile(filepath.Join(s.Dir, key))
		at := rapid.IntRange(0, len(sound)-1).Draw(t, "place")
		flipped := slices.Clone(sound)
		flipped[at] ^= rapid.ByteRange(1, 255).Draw(t, "bits")
		for _, entry := range []struct {
			key     string
			content []byte
		}{{key, sound[:at]}, {key, flipped}, {key, append(slices.Clone(sound), 0)}, {Key("b"), sound}} {
			if err := os.WriteFile(filepath.Join(s.Dir, entry.key), entry.content, 0o600); err != nil {
				t.Fatal(err)
			}
			if got, found := s.Get(entry.key); found {
				t.Fatalf("%q gives %q", entry.content, got)
			}
		}
	})
}

func TestTheEntriesThatWereUsedLongestAgoGo(t *testing.T) {
	s := Store{Dir: filepath.Join(t.TempDir(), "store"), Limit: 3500}
	for i, name := range []string{"used again", "old", "newer"} {
		s.Put(Key(name), make([]byte, 1000))
		if err := os.Chtimes(filepath.Join(s.Dir, Key(name)), time.Time{}, time.Unix(int64(i+1), 0)); err != nil {
			t.Fatal(err)
		}
	}
	s.Get(Key("used again"))
	s.Put(Key("latest"), make([]byte, 1000))
	for name, want := range map[string]bool{"used again": true, "old": false, "newer": true, "latest": true} {
		if _, found := (Store{Shared: s.Dir}).Get(Key(name)); found != want {
			t.Errorf("%s: found is %v", name, found)
		}
	}
	if info, err := os.Stat(s.Dir); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the store is not private: %v, %v", info, err)
	}
}
