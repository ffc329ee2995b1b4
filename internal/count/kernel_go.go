package count

func seedBoard(l *level, cols, free uint32) {
	l.boards[0] = board{free: free, cols: cols}
}

// advanceGo is the portable kernel, and the model of the others. It writes every
// parent and child, and then steps past those worth keeping, which takes no
// branch. Looking beyond the next row costs it more than it saves.
func advanceGo(from, next *level) {
	kept, born := max(from.size-batch, 0), next.size
	open, distance := from.ahead[0].open, from.ahead[0].distance[0]&31
	boards := from.boards[kept:from.size]
	for i := range boards {
		b := boards[i]
		queen := b.free & -b.free
		b.free ^= queen
		from.boards[kept] = b
		kept += nonzero(b.free)

		b.cols ^= queen
		b.rising = (b.rising | queen) << distance
		b.falling = (b.falling | queen) >> distance
		b.free = open & b.cols &^ (b.rising | b.falling)
		next.boards[born] = b
		born += nonzero(b.free)
	}
	from.size, next.size = kept, born
}

// nonzero returns 1 if mask has a bit set, and otherwise 0.
func nonzero(mask uint32) int {
	return int(-uint64(mask) >> 63)
}
