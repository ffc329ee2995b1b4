package cells_test

import "testing"

func TestAGoroutineEndsWithItsCell(t *testing.T) {
	const stillRunning = "A goroutine was still running, and has ended with the cell…"
	play(t, `
var finished sync.WaitGroup
squares, size := make([]int, 3), 3
for i := range size { finished.Go(func() { squares[i] = i * i }) }
finished.Wait()
---
var wg sync.WaitGroup
counts, total, apart := map[int]int{}, 0, []int{1}
alias := counts
wg.Go(func() { for i := 0; ; i++ { counts[i%size]++; total++ } })
=> `+stillRunning+`
---
wg.Wait()
=> !line 1: wg is gone: it was within reach of a goroutine…Wait for the goroutine…
---
len(alias)
=> !line 1: alias is gone: it was within reach of a goroutine…
---
total
=> !line 1: total is gone…
---
finished.Wait()
fmt.Println(squares, size, apart)
=> [0 1 4] 3 [1]
---
rung := false
ring := func() { rung = true }
time.AfterFunc(time.Hour, ring);
=> `+stillRunning+`
---
rung
=> !line 1: rung is gone…
---
var mu sync.Mutex
mu.Lock()
---
size++
mu.Lock()
=> !fatal error: all goroutines are asleep - deadlock!…line 2…as they were before this cell.`)
}

func TestSavingIsNeverSeenByTheProgram(t *testing.T) {
	play(t, `
var mu sync.Mutex
var wg sync.WaitGroup
counts := map[int]int{}
for range 4 {
	wg.Go(func() {
		for i := range 50_000 { mu.Lock(); counts[i%5000]++; mu.Unlock() }
	})
}
time.Sleep(time.Millisecond)
mu.Lock()
some := len(counts)
mu.Unlock()
wg.Wait()
fmt.Println(len(counts), counts[7])
=> 5000 40
---
var before, after runtime.MemStats
data := make([]int, 100_000)
runtime.ReadMemStats(&before)
data[0], counts[7] = 1, 1
data[1] = 2
runtime.ReadMemStats(&after)
after.Mallocs - before.Mallocs
=> 0`)
}

func TestADeferredCallRunsAtTheCellsEnd(t *testing.T) {
	play(t, `
out, n := bufio.NewWriter(os.Stdout), 1
defer out.Flush()
defer fmt.Println("at the end", n)
fmt.Fprintln(out, "buffered")
=> at the end 1
buffered
---
fmt.Fprintln(out, n)
=> !line 1: out is gone: it could be changed by a call after defer…
---
n
=> 1
---
dir, _ := os.MkdirTemp(".", "")
os.Mkdir("work", 0o700)
defer os.RemoveAll(dir)
defer func() { os.RemoveAll("work") }()
---
os.ReadDir(dir)
=> !line 1: dir is gone: it could be changed by a call after defer…
---
os.WriteFile("work/file", nil, 0o600)
=> !line 1: "work" is gone: a defer removed it…
---
os.WriteFile("workshop", nil, 0o600)`)
}
