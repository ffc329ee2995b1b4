package archive

import (
	"regexp"
	"strings"
	"time"
)

// A label is what a platform's name for a file or a folder says.
type label struct {
	key     string // the same for all of one student's files, and no other's
	student string
	id      string // tells namesakes apart
	attempt string // its date, as written; "" where the platform exports only the last
	file    string // the student's own name for the file, where that is a part of the label
	late    bool
	receipt bool // the platform wrote this file
}

var (
	// "Ada L_12_assignsubmission_file", as a folder or before "_" and a file's name
	moodle = regexp.MustCompile(`^(.+?)_assignsubmission_([a-z]+)(?:_(.*))?$`)
	// "Homework 1_ada_attempt_2026-03-01-10-00-00", before "_" and a file's name, or ".txt". The word is translated.
	blackboard = regexp.MustCompile(`^(.+?_.+?)_\pL+_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$`)
	// "1234-567 - Ada L - Mar 1, 2026 926 PM", as a folder or before " - " and a file's name
	brightspace = regexp.MustCompile(`^(\d+)-\d+ - (.+?) ?- ([^-]*\b\d{4}\b[^-]*?|\d{4}-\d\d-\d\d [^-]*?)(?: - (.+))?$`)
	// "lada_LATE_12_345_" before a file's name, or "lada_12_text.html". Anonymous marking has "anon_x7Yz1" for name and ID.
	canvas = regexp.MustCompile(`^(?:([^_\s][^\s]*?)_(LATE_)?(\d+)|(LATE_)?(anon_[[:alnum:]]+))_(?:\d+_(.+)|(text|link)\.html)$`)
)

// labelOf reads one part of a path.
func labelOf(name string, isFolder bool) (l label, ok bool) {
	if m := moodle.FindStringSubmatch(name); m != nil {
		return label{key: "moodle " + m[1], student: m[1], file: m[3], receipt: m[2] != "file"}, true
	}
	if m := brightspace.FindStringSubmatch(name); m != nil {
		return label{key: "brightspace " + m[1] + m[2], student: m[2], id: m[1], attempt: m[3], file: m[4]}, true
	}
	if isFolder {
		return label{}, false
	}
	if m := blackboard.FindStringSubmatch(name); m != nil { // the student is found later, since the title can hold "_" too
		return label{key: blackboardKey + m[1], attempt: m[2], file: m[3], receipt: m[3] == ""}, true
	}
	if m := canvas.FindStringSubmatch(name); m != nil {
		return label{key: "canvas " + m[1] + m[3] + m[5], student: m[1] + m[5], id: m[3], file: m[6], late: m[2]+m[4] != "", receipt: m[7] != ""}, true
	}
	return label{}, false
}

const blackboardKey = "blackboard "

var receiptName = regexp.MustCompile(`^\x{feff}?[^:\n]+: *(.*\((.+)\))\s*(\n|$)`)

// blackboardName returns "Ada L (ada)" from a receipt, or else the user's name: what follows the title that all keys begin with.
func blackboardName(key string, keys []string, receipts []File) string {
	for _, receipt := range receipts {
		text, _ := receipt.Read() // without it, the user's name serves
		if m := receiptName.FindSubmatch(text); m != nil && strings.HasSuffix(key, "_"+string(m[2])) {
			return string(m[1])
		}
	}
	title := key[:strings.LastIndex(key, "_")+1]
	for _, other := range keys {
		for strings.HasPrefix(other, blackboardKey) && !strings.HasPrefix(other, title) {
			title = title[:strings.LastIndex(title[:len(title)-1], "_")+1]
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(key, title), blackboardKey)
}

// clock matches a time of day, whose colon a file's name may lack.
var clock = regexp.MustCompile(`(?i) (\d{1,2})[:_.]?(\d\d) ?([AP]M)?$`)

// timeOf reads an attempt's date. It takes no form in which the day could be the month.
func timeOf(attempt string) (time.Time, bool) {
	if t, err := time.Parse("2006-01-02-15-04-05", attempt); err == nil {
		return t, true
	}
	attempt = strings.Join(strings.Fields(strings.ReplaceAll(attempt, ",", " ")), " ")
	attempt = strings.ToUpper(clock.ReplaceAllString(attempt, " $1:$2$3"))
	for _, day := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2006-01-02"} {
		for _, hour := range []string{" 3:04PM", " 15:04"} {
			if t, err := time.Parse(day+hour, attempt); err == nil {
				return t, true
			}
		}
	}
	return time.Time{}, false
}
