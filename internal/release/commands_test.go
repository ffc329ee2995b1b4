package release

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/nqlab/nqlab/internal/cli"
)

// surface gives a line for each thing that a script may rely on in cmd and below it.
func surface(cmd *cobra.Command) []string {
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	path := cmd.CommandPath()
	lines := []string{path}
	describe := func(f *pflag.Flag) {
		line := fmt.Sprintf("%s --%s %s default=%q", path, f.Name, f.Value.Type(), f.DefValue)
		if f.NoOptDefVal != "" {
			line += " alone=" + f.NoOptDefVal
		}
		if f.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			line += " required"
		}
		lines = append(lines, line)
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s -%s is --%s", path, f.Shorthand, f.Name))
		}
	}
	cmd.LocalFlags().VisitAll(describe)
	cmd.InheritedFlags().VisitAll(describe)
	for _, sub := range cmd.Commands() {
		lines = append(lines, surface(sub)...)
	}
	return lines
}

// withdrawn returns the lines of the release's surface that root lacks.
func withdrawn(t *testing.T, root *cobra.Command) []string {
	today := surface(root)
	return slices.DeleteFunc(storedLines(t, "58002b6/commands.txt"), func(line string) bool { return slices.Contains(today, line) })
}

var commandAndFlag = regexp.MustCompile(`^\w+( \w+)*( -[-\w]+)?`)

func TestCommandsAndFlagsStay(t *testing.T) {
	root := new(cli.App).Commands()
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	must(t, err)
	announced := func(line string) bool {
		return bytes.Contains(changelog, []byte("`"+commandAndFlag.FindString(line)+"`"))
	}
	if gone := slices.DeleteFunc(withdrawn(t, root), announced); len(gone) > 0 {
		t.Errorf("gone or changed since the release, and not named in CHANGELOG.md as `nqlab command --flag`:\n%s", strings.Join(gone, "\n"))
	}
	t.Logf("today:\n%s", strings.Join(surface(root), "\n"))
}

func TestAChangedCommandIsNoticed(t *testing.T) {
	for want, change := range map[string]func(solve *cobra.Command){
		"nqlab solve":                                        func(c *cobra.Command) { c.Use = "find N" },
		`nqlab solve --seed uint64 default="1"`:              func(c *cobra.Command) { c.Flag("seed").DefValue = "2" },
		`nqlab solve --budget int64 default="0"`:             func(c *cobra.Command) { c.Flag("budget").Value = c.Flag("solver").Value },
		`nqlab solve --solver string default="repair"`:       func(c *cobra.Command) { _ = c.MarkFlagRequired("solver") },
		`nqlab solve --json bool default="false" alone=true`: func(c *cobra.Command) { c.Flag("json").Name = "as-json" },
		"nqlab solve -h is --help":                           func(c *cobra.Command) { c.Flags().Bool("help", false, "") },
	} {
		root := new(cli.App).Commands()
		solve, _, err := root.Find([]string{"solve"})
		must(t, err)
		change(solve)
		if gone := withdrawn(t, root); !slices.Contains(gone, want) {
			t.Errorf("got %q, want %q", gone, want)
		}
	}
}

func TestSolversKeepTheirNames(t *testing.T) {
	for _, name := range storedLines(t, "58002b6/solvers.txt") {
		if status, output := nqlab(t, "solve", "1", "--solver", name); status != 0 {
			t.Errorf("--solver %s: status %d: %s", name, status, output)
		}
	}
}
