package mark

import (
	"io"
	"reflect"
	"testing"
)

func TestACopyEqualsItsOriginalAndSharesNothing(t *testing.T) {
	type node struct {
		cols []int
		next *node
		tags map[string]any
		err  error
	}
	build := func() *node {
		n := &node{cols: []int{1, 2}, tags: map[string]any{"rows": [1][]int{{3}}}, err: io.EOF}
		n.next = n
		return n
	}
	original := build()
	copied := Copy(original)
	if !reflect.DeepEqual(copied, original) || copied.next != copied || copied.err != io.EOF { //nolint:errorlint // the very same
		t.Fatalf("the copy is %v", copied)
	}
	copied.cols[0], copied.tags["rows"].([1][]int)[0][0], copied.tags["new"], copied.next.next = 0, 0, 0, nil
	if !reflect.DeepEqual(original, build()) {
		t.Errorf("the original has become %v", original)
	}
}
