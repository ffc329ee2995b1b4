package queens

// tally counts the queens on every column and diagonal, so that a move is weighed in O(1).
type tally struct {
	n        int
	perQueen int32
	cols     []int32
	sums     []int32 // by row+col: the diagonals that rise to the right
	diffs    []int32 // by row-col+n-1: those that fall to the right
}

func newTally(n int, metric Metric) *tally {
	counts := make([]int32, 5*n)
	return &tally{n: n, perQueen: metric.perQueen(), cols: counts[:n], sums: counts[n : 3*n], diffs: counts[3*n:]}
}

// load forgets the last board, counts b and returns its cost.
func (t *tally) load(b Board) (cost int) {
	clear(t.cols[:cap(t.cols)])
	cols, sums, diffs, most, last := t.cols, t.sums, t.diffs, t.perQueen, t.n-1
	for row, col := range b {
		if uint(col) < uint(len(cols)) {
			c, s, d := &cols[col], &sums[row+col], &diffs[row-col+last]
			cost += int(min(*c, most) + min(*s, most) + min(*d, most))
			*c++
			*s++
			*d++
		}
	}
	return cost
}

// shift adds queens (1 or -1) to the lines through a square.
func (t *tally) shift(row, col int, queens int32) {
	t.cols[col] += queens
	t.sums[row+col] += queens
	t.diffs[row-col+t.n-1] += queens
}

// attackers counts the other queens on the lines through an occupied square.
func (t *tally) attackers(row, col int) int {
	return int(t.cols[col] + t.sums[row+col] + t.diffs[row-col+t.n-1] - 3)
}

// liftGain is how much the cost on the two diagonals of an occupied square would fall without its queen.
func (t *tally) liftGain(row, col int) int32 {
	return min(t.sums[row+col]-1, t.perQueen) + min(t.diffs[row-col+t.n-1]-1, t.perQueen)
}

// slideDelta is the change in cost if the queen of row went from one column to another.
func (t *tally) slideDelta(row, from, to int) int {
	if from == to {
		return 0
	}
	most, back := t.perQueen, row+t.n-1
	landing := min(t.cols[to], most) + min(t.sums[row+to], most) + min(t.diffs[back-to], most)
	lifting := min(t.cols[from]-1, most) + min(t.sums[row+from]-1, most) + min(t.diffs[back-from]-1, most)
	return int(landing - lifting)
}

// swapDelta is the change in cost if the queens on (i, a) and (j, b) went to (i, b) and (j, a).
//
// Neither lands on a diagonal that either left. They interact only if they share a diagonal now,
// and then they share one of the other direction afterwards.
func (t *tally) swapDelta(i, a, j, b int) int {
	if a == b {
		return 0
	}
	var shareSum, shareDiff int32
	if i+a == j+b {
		shareSum = 1
	}
	if i-a == j-b {
		shareDiff = 1
	}
	most, sums, diffs, last := t.perQueen, t.sums, t.diffs, t.n-1
	landing := min(sums[i+b], most) + min(sums[j+a]+shareDiff, most) +
		min(diffs[i-b+last], most) + min(diffs[j-a+last]+shareSum, most)
	lifting := min(sums[i+a]-1, most) + min(sums[j+b]-1-shareSum, most) +
		min(diffs[i-a+last]-1, most) + min(diffs[j-b+last]-1-shareDiff, most)
	return int(landing - lifting)
}
