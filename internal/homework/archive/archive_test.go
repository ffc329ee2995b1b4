package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type tree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (files tree) zipped(t *testing.T) string {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for name, content := range files {
		w, err := z.Create(name)
		must(t, err)
		_, err = w.Write([]byte(content))
		must(t, err)
	}
	must(t, z.Close())
	return out.String()
}

func (files tree) write(t *testing.T, folder string) string {
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, folder, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

// describe gives each student with the contents of their notebooks, and their notes.
func describe(source string) string {
	submissions, done, err := Open(source, "hw.ipynb")
	if err != nil {
		return err.Error()
	}
	defer done()
	var rows []string
	for _, s := range submissions {
		notebooks, notes := s.Notebooks()
		row := []string{s.Student + ":"}
		for _, file := range notebooks {
			content, err := file.Read()
			if row = append(row, string(content)); err != nil {
				row[len(row)-1] = err.Error()
			}
		}
		rows = append(rows, strings.Join(append(row, notes...), " "))
	}
	return strings.Join(rows, " | ")
}

func TestAPlatformsArchiveHasARowForEachStudentHoweverItIsWrapped(t *testing.T) {
	for want, files := range map[string]tree{
		"Ada L_12: a | Bo_13: | Cy_14: c": {
			"Ada L_12_assignsubmission_file/hw.ipynb": "a", "Ada L_12_assignsubmission_onlinetext/onlinetext.html": "",
			"Bo_13_assignsubmission_onlinetext_onlinetext.html": "", "Cy_14_assignsubmission_file_my_hw.ipynb": "c",
		},
		"anon_x7Yz1: d | lada: a Handed in late. | libo (7): b | libo (8): c | 李明:": {
			"lada_LATE_12_345_hw-1.ipynb": "a", "lada_LATE_12_346_notes.pdf": "", "libo_7_1_hw.ipynb": "b",
			"libo_8_2_work.zip": tree{"work/hw.ipynb": "c"}.zipped(t), "anon_x7Yz1_9_hw.ipynb": "d", "李明_5_text.html": "",
		},
		`Ada L (a_l): new Of 2 attempts, the last counts: 2026-03-02-09-00-00. Left out "hw.ipynb" of 2026-03-01-10-00-00. | bo_b: b`: {
			"Week_1_a_l_attempt_2026-03-01-10-00-00_hw.ipynb": "old", "Week_1_a_l_attempt_2026-03-01-10-00-00.txt": "Name: Ada L (a_l)\r\nAssignment: Week_1",
			"Week_1_a_l_attempt_2026-03-02-09-00-00_hw.ipynb": "new", "Week_1_bo_b_attempt_2026-03-01-10-00-00_hw.ipynb": "b",
		},
		`Bo: b | Mary-Ann S: new Of 3 attempts, the last with a notebook counts: Oct 1, 2026 1005 PM. Left out "hw.ipynb" of Sep 24, 2026 926 AM.`: {
			"index.html": "", "11-99 - Mary-Ann S - Sep 24, 2026 926 AM/hw.ipynb": "old", "11-99 - Mary-Ann S - Oct 1, 2026 1005 PM/hw.ipynb": "new",
			"11-99 - Mary-Ann S - Oct 2, 2026 900 AM/essay.pdf": "", "12-99 - Bo - 1 March 2026 14_05 - hw - final.ipynb": "b",
		},
		"Eve: e | ada: a | bo: b | eve (2): f | word.docx: w": {
			"ada/deep/x.ipynb": "a", "ada/.ipynb_checkpoints/x.ipynb": "", "bo.ZIP": tree{"../../hw.IPYNB": "b", "__MACOSX/hw.ipynb": ""}.zipped(t),
			"Eve.ipynb": "e", "eve/hw.ipynb": "f", "word.docx": "w", "index.html": "", ".DS_Store": "",
		},
	} {
		zipped := tree{"class.zip": files.zipped(t)}.write(t, "")
		for how, source := range map[string]string{
			"unpacked": files.write(t, ""), "in outer folders": files.write(t, "Course/Homework 1"), "zipped": filepath.Join(zipped, "class.zip"), "zipped, in a folder": zipped,
		} {
			if got := describe(source); got != want {
				t.Errorf("%s:\n got %s\nwant %s", how, got, want)
			}
		}
	}
}

func TestWhatIsNotUnderstoodIsRefusedOrNoted(t *testing.T) {
	many := tree{}
	for i := range mostZipped + 1 {
		many[fmt.Sprint(i)] = ""
	}
	for want, files := range map[string]tree{
		"s1: a":                     {"s1.zip": tree{"project/hw.ipynb": "a"}.zipped(t)},
		"ada: a b":                  {"ada/hw (1).ipynb": "a", "ada/hw.ipynb": "b"},
		"holds no notebook":         {"index.html": "", "ada.pdf": ""},
		"layout is not understood":  {"A/ada/hw.ipynb": "", "A/bo/hw.ipynb": "", "B/cy/hw.ipynb": "", "B/di/hw.ipynb": ""},
		"is not understood. Export": {"1-9 - Bo - 1 mrt 2026 1405/hw.ipynb": "", "1-9 - Bo - 2 mrt 2026 1405/hw.ipynb": ""},
		"not a valid zip":           {"ada.zip": "PK"},
		"a zip in a zip":            {"ada.zip": tree{"inner.zip": ""}.zipped(t)},
		"more than 10000 files":     {"ada.zip": many.zipped(t)},
		"larger than 64 MB":         {"ada.zip": tree{"hw.ipynb": strings.Repeat(" ", LargestFile+1)}.zipped(t)},
	} {
		if got := describe(files.write(t, "")); !strings.Contains(got, want) {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}
