package archive

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
)

const layouts = "Give the archive of Moodle, Canvas, Blackboard or Brightspace, or a folder with a notebook, a folder or a zip for each student"

// A Submission is the last attempt of one student.
type Submission struct {
	Student string // no other submission has it, and it can name a file
	files   []File
	notes   []string
}

// Open lists the submissions in a folder or a zip, by name. assignment is the name of the handout's file.
// Call done when they have been read.
func Open(source, assignment string) (found []Submission, done func(), err error) {
	var files []File
	info, err := os.Stat(source)
	switch done = func() {}; {
	case err != nil:
	case info.IsDir():
		files, err = inFolder(source)
	default:
		var z *zip.ReadCloser
		if z, err = zip.OpenReader(source); err == nil {
			files, done = inZip(&z.Reader, ""), func() { _ = z.Close() } // it was only read
		}
	}
	if err == nil {
		found, err = students(unwrap(files, assignment))
	}
	if err != nil {
		done()
		return nil, nil, fmt.Errorf("%s: %w\n%s", source, err, layouts)
	}
	return found, done, nil
}

// labelled reads the first part of a file's path that a platform has named.
func labelled(f File) (l label, ok bool) {
	parts := strings.Split(f.Path, "/")
	for i, part := range parts {
		if l, ok = labelOf(part, i < len(parts)-1); ok {
			l.file = path.Join(l.file, path.Join(parts[i+1:]...))
			return l, true
		}
	}
	return label{}, false
}

func isLabelled(f File) bool {
	_, ok := labelled(f)
	return ok
}

// holders returns the entries at the top that may hold work.
func holders(files []File) []string {
	tops := map[string]bool{}
	for _, f := range files {
		if top, _, _ := strings.Cut(f.Path, "/"); f.mayHoldWork() {
			tops[top] = true
		}
	}
	return slices.Sorted(maps.Keys(tops))
}

func within(files []File, folder string) (inner []File) {
	for _, f := range files {
		if rest, ok := strings.CutPrefix(f.Path, folder+"/"); ok && rest != "" {
			inner = append(inner, File{rest, f.open})
		}
	}
	return inner
}

// unwrap takes away the outer folders, or the zip, that hold the whole class.
func unwrap(files []File, assignment string) []File {
	tops := holders(files)
	if len(tops) != 1 || slices.ContainsFunc(files, isLabelled) {
		return files
	}
	inner, zipped := within(files, tops[0]), false
	if i := slices.IndexFunc(files, func(f File) bool { return f.Path == tops[0] && f.is(".zip") }); i >= 0 {
		unzipped, _ := files[i].unzip() // then it is a student's, who gets the note
		inner, zipped = within(unzipped, tops[0]), true
	}
	inner = unwrap(inner, assignment)
	switch tops = holders(inner); {
	case slices.ContainsFunc(inner, isLabelled):
	case len(tops) == 0 || slices.Contains(tops, assignment): // it is one student's
		return files
	case len(tops) == 1 && (zipped || len(within(inner, tops[0])) == 0):
		return files
	}
	return inner
}

// A student's files, by attempt.
type student struct {
	label
	attempts map[string][]File
	receipts []File
}

func students(files []File) ([]Submission, error) {
	byKey := map[string]*student{}
	fromPlatform := slices.ContainsFunc(files, isLabelled)
	for _, f := range files {
		l, ok := labelled(f)
		if !ok {
			top, rest, isFolder := strings.Cut(f.Path, "/")
			if !f.mayHoldWork() && (fromPlatform || strings.EqualFold(f.Path, "index.html")) {
				continue
			}
			l = label{key: top, student: top, file: cmp.Or(rest, top)}
			if !isFolder && f.mayHoldWork() {
				l.student = strings.TrimSuffix(top, path.Ext(top))
			}
		}
		s := byKey[l.key]
		if s == nil {
			s = &student{label: l, attempts: map[string][]File{}}
			byKey[l.key] = s
		}
		if f.Path = l.file; l.receipt && !f.mayHoldWork() {
			s.receipts = append(s.receipts, f)
		}
		s.attempts[l.attempt] = append(s.attempts[l.attempt], f)
	}
	if err := checkLayout(files, byKey); err != nil {
		return nil, err
	}
	keys, namesakes := slices.Sorted(maps.Keys(byKey)), map[string]int{}
	for _, key := range keys {
		if s := byKey[key]; strings.HasPrefix(key, blackboardKey) {
			s.student = blackboardName(key, keys, s.receipts)
		}
		namesakes[byKey[key].student]++
	}
	var found []Submission
	taken := map[string]bool{}
	for _, key := range keys {
		s := byKey[key]
		if namesakes[s.student] > 1 && s.id != "" {
			s.student += " (" + s.id + ")"
		}
		submission, err := s.last()
		if err != nil {
			return nil, err
		}
		submission.Student = fileName(s.student, taken)
		found = append(found, submission)
	}
	slices.SortStableFunc(found, func(a, b Submission) int { return strings.Compare(a.Student, b.Student) })
	return found, nil
}

// checkLayout refuses a class without notebooks, or one in which every folder looks like a class of its own.
func checkLayout(files []File, byKey map[string]*student) error {
	if !slices.ContainsFunc(files, File.mayHoldWork) {
		return errors.New("it holds no notebook")
	}
	example := ""
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		inner := byKey[key].attempts[""]
		folders := slices.DeleteFunc(holders(inner), func(top string) bool { return len(within(inner, top)) == 0 })
		switch {
		case len(folders) > 1 && key == byKey[key].student:
			example = key
		case slices.ContainsFunc(inner, File.mayHoldWork) || key != byKey[key].student:
			return nil
		}
	}
	return fmt.Errorf("its layout is not understood: %q has notebooks in several folders, and may be one student or many", example)
}

// last returns the last attempt that may hold a notebook.
func (s *student) last() (submission Submission, err error) {
	attempts := slices.Collect(maps.Keys(s.attempts))
	for _, attempt := range attempts {
		if _, ok := timeOf(attempt); !ok && len(attempts) > 1 {
			return submission, fmt.Errorf("%q has several attempts, and the date %q is not understood. Export only the last, or in English", s.student, attempt)
		}
	}
	slices.SortFunc(attempts, func(a, b string) int {
		first, _ := timeOf(a)
		second, _ := timeOf(b)
		return cmp.Or(second.Compare(first), strings.Compare(b, a))
	})
	taken := max(0, slices.IndexFunc(attempts, func(attempt string) bool { return slices.ContainsFunc(s.attempts[attempt], File.mayHoldWork) }))
	submission.files = s.attempts[attempts[taken]]
	if s.late {
		submission.notes = append(submission.notes, "Handed in late.")
	}
	if len(attempts) > 1 {
		which := map[bool]string{true: "the last", false: "the last with a notebook"}[taken == 0]
		submission.notes = append(submission.notes, fmt.Sprintf("Of %d attempts, %s counts: %s.", len(attempts), which, attempts[taken]))
	}
	for _, attempt := range attempts[taken+1:] {
		for _, f := range s.attempts[attempt] {
			if f.mayHoldWork() {
				submission.notes = append(submission.notes, fmt.Sprintf("Left out %q of %s.", f.Path, attempt))
			}
		}
	}
	return submission, nil
}

// fileName makes a name safe for a file and a terminal, and unlike those taken.
func fileName(name string, taken map[string]bool) string {
	const longest = 230 // which leaves room for a suffix in 255 bytes
	name = strings.Map(func(r rune) rune {
		if r == '/' || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(name[:min(len(name), longest)], "?"))
	unique := name
	for n := 2; taken[strings.ToLower(unique)] || strings.Trim(unique, ".") == ""; n++ { // some disks ignore case
		unique = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[strings.ToLower(unique)] = true
	return unique
}

// Notebooks returns the submission's notebooks, those in its zips included, and notes for the lecturer.
// A student's single file at the top counts as one, whatever its name.
func (s Submission) Notebooks() (notebooks []File, notes []string) {
	const mostZips = 10
	notes = slices.Clone(s.notes)
	zips := 0
	for _, f := range s.files {
		inner := []File{f}
		if f.is(".zip") {
			err := fmt.Errorf("only %d zips are opened", mostZips)
			if zips++; zips <= mostZips {
				inner, err = f.unzip()
			}
			if err != nil {
				notes = append(notes, fmt.Sprintf("Could not open %q: %v.", f.Path, err))
				continue
			}
		}
		for _, file := range inner {
			if file.is(".ipynb") || len(s.files) == 1 && !f.is(".zip") && f.Path == s.Student {
				notebooks = append(notebooks, file)
			} else if file.is(".zip") && len(notes) < mostZipped/100 {
				notes = append(notes, fmt.Sprintf("Did not open %q, a zip in a zip.", file.Path))
			}
		}
	}
	return notebooks, notes
}
