package journal

import "strings"

// EnvManifest holds, in a cell, its [Manifest].
const EnvManifest = "NQLAB_MANIFEST"

// VariablesSuffix ends the names of the files that hold variables.
const VariablesSuffix = ".variables"

// A Manifest is what differs between two runs of one program, and so is not in its text.
type Manifest struct {
	Dir   string            // of the variables' files
	Out   string            // the name under which to save the last expression
	Files map[string]string // where each variable lies
}

// String returns the value of [EnvManifest]. No name has a slash in it.
func (m Manifest) String() string {
	words := []string{m.Out}
	for name, file := range m.Files {
		words = append(words, name, file)
	}
	return strings.Join(words, " ") + "/" + m.Dir
}

// ParseManifest is the inverse of [Manifest.String].
func ParseManifest(text string) Manifest {
	names, dir, _ := strings.Cut(text, "/")
	words := strings.Split(names, " ")
	m := Manifest{Dir: dir, Out: words[0], Files: map[string]string{}}
	for i := 1; i+1 < len(words); i += 2 {
		m.Files[words[i]] = words[i+1]
	}
	return m
}
