package session

import (
	"sync"
	"time"

	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// quietTime is how long no request must have come for a Run All to count as whole.
// A compile error is found sooner than the server hands on the cells after it.
const quietTime = 150 * time.Millisecond

// A queue holds the requests that wait for their turn.
type queue struct {
	mu       sync.Mutex
	filled   *sync.Cond
	waiting  []wire.Message
	dropped  int // how many of them, from the first, came before a failure or an interrupt
	lastPush time.Time
}

func newQueue() *queue {
	q := &queue{}
	q.filled = sync.NewCond(&q.mu)
	return q
}

func (q *queue) push(m wire.Message) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting = append(q.waiting, m); m.Header.Type == "execute_request" {
		q.lastPush = time.Now()
	}
	q.filled.Signal()
}

func (q *queue) pop() (m wire.Message, dropped bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) == 0 {
		q.filled.Wait()
	}
	m, dropped = q.waiting[0], q.dropped > 0
	q.waiting, q.dropped = q.waiting[1:], max(q.dropped-1, 0)
	return m, dropped
}

// cells returns the code of the first few cells that wait.
func (q *queue) cells(most int) (codes []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, m := range q.waiting[q.dropped:] {
		if m.Header.Type == "execute_request" && len(codes) < most {
			code, _ := codeAndCursor(m)
			codes = append(codes, code)
		}
	}
	return codes
}

func (q *queue) drop() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.dropped = len(q.waiting)
}

// dropBatch also drops the cells that were sent with those that are here.
func (q *queue) dropBatch() {
	for wait := quietTime; wait > 0; {
		q.mu.Lock()
		wait = quietTime - time.Since(q.lastPush)
		q.mu.Unlock()
		time.Sleep(wait)
	}
	q.drop()
}
