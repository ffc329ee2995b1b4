//go:build browser && longer

package publish

import (
	"path/filepath"
	"testing"

	"github.com/nqlab/nqlab/internal/e2e/course"
)

func TestThePublishedCourseGivesItsStoredOutputs(t *testing.T) {
	lectures := course.Lectures(t)
	r := newReader(t, lectures...)
	for _, file := range lectures {
		t.Run(filepath.Base(file), func(lecture *testing.T) {
			r.t = lecture
			r.open(filepath.Base(file))
			r.check(file)
			r.do("await " + panel + ".context.save(); " + panel + ".dispose()")
		})
	}
	r.CheckClean()
}
