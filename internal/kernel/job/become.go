//go:build unix

package job

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Write saves the job for [Become].
func (j Job) Write(path string) error {
	data, err := json.Marshal(j)
	return errors.Join(err, os.WriteFile(path, data, 0o600))
}

// Become turns this process, which GoNB has started, into the job in a file. It returns only if that fails.
func Become(path string) error {
	var j Job
	data, err := os.ReadFile(path)
	if err := errors.Join(err, json.Unmarshal(data, &j)); err != nil {
		return err
	}
	files, err := j.open()
	for number, file := range files {
		if file != nil { // Fd also makes it block, as a program expects
			err = errors.Join(err, unix.Dup2(int(file.Fd()), number))
		}
	}
	if err != nil {
		return err
	}
	if err := os.Chdir(j.Dir); err != nil {
		return fmt.Errorf("%w. Choose another working folder with %%cd", err)
	}
	if j.Stdin == "" {
		j.Env = slices.Concat(slices.DeleteFunc(os.Environ(), func(entry string) bool {
			return !strings.HasPrefix(entry, "GONB_PIPE") && !strings.HasPrefix(entry, "GONB_JUPYTER")
		}), j.Env)
	}
	return syscall.Exec(j.Path, append([]string{j.Path}, j.Args...), j.Env)
}
