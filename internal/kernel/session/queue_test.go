package session

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nqlab/nqlab/internal/kernel/wire"
)

func pushCell(q *queue) { q.push(wire.New("execute_request", nil)) }

func wantDropped(t *testing.T, q *queue, want ...bool) {
	t.Helper()
	var got []bool
	for range want {
		_, dropped := q.pop()
		got = append(got, dropped)
	}
	if !slices.Equal(got, want) {
		t.Errorf("dropped %v, want %v", got, want)
	}
}

func TestAnInterruptDropsOnlyWhatWasWaiting(t *testing.T) {
	q := newQueue()
	q.drop()
	pushCell(q)
	wantDropped(t, q, false)

	pushCell(q)
	pushCell(q)
	q.drop()
	pushCell(q)
	wantDropped(t, q, true, true, false)
}

func TestAFailureDropsTheRestOfARunAllThatIsStillArriving(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueue()
		pushCell(q)
		wantDropped(t, q, false)
		go func() {
			for _, pause := range []time.Duration{quietTime / 2, quietTime / 2, quietTime / 2, 2 * quietTime} {
				time.Sleep(pause)
				pushCell(q)
			}
		}()
		q.dropBatch()
		wantDropped(t, q, true, true, true, false)
	})
}
