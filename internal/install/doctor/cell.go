package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/install/setup"
)

// A cell is code for the real kernel, and something that only its output holds.
type cell struct{ code, want string }

var (
	solveCell = cell{"%%\nfmt.Println([]int(queens.Solve(8, queens.Backtrack{}).Board))", "[0 4 7 5 2 6 1 3]"}
	chartCell = cell{"%%\nnb.Show(charts.Board(queens.Board{1, 3, 0, 2}))", "data:image/svg+xml;base64,"}
)

const (
	notebookOfOneCell = `{"nbformat": 4, "nbformat_minor": 4, "metadata": {},
		"cells": [{"cell_type": "code", "metadata": {}, "execution_count": null, "outputs": [], "source": %s}]}`
	quotedBytes = 600 // how much of a failure's output a report quotes
)

// on returns a function that runs the cell headless.
func (c cell) on(inst *setup.Installation) func(context.Context) error {
	return func(ctx context.Context) error {
		source, err := json.Marshal(c.code)
		if err != nil {
			return err
		}
		sockets, err := os.MkdirTemp("/tmp", "nqlab") // $TMPDIR may be too long for a socket
		if err != nil {
			return err
		}
		defer os.RemoveAll(sockets)
		cmd := inst.Jupyter(ctx, "-m", "nbconvert", "--stdin", "--stdout", "--to=notebook", "--execute", "--log-level=ERROR",
			"--ExecutePreprocessor.kernel_name="+home.KernelName, "--KernelManager.transport=ipc", "--KernelManager.ip="+sockets+"/kernel")
		cmd.Dir = os.TempDir()
		cmd.Stdin = bytes.NewReader(fmt.Appendf(nil, notebookOfOneCell, source))
		output, err := cmd.CombinedOutput()
		if err == nil && bytes.Contains(output, []byte(c.want)) {
			return nil
		}
		end := strings.ToValidUTF8(string(output[max(0, len(output)-quotedBytes):]), "")
		return fmt.Errorf("the output lacks %q, and ends:\n%s", c.want, strings.TrimSpace(end))
	}
}
