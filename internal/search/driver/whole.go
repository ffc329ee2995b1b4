package driver

import "context"

// What a run does for a solver that makes a whole board by its own means.

// BeginUnseen pays one evaluation, for judging the board that a function is about to make.
func (r *Run) BeginUnseen() {
	r.prepare()
	r.progress.Unseen = true
	if r.From != nil {
		r.Fail("a function that makes its own board cannot honour From")
	}
	r.stopIfImpossible()
	r.Meter.Poll()
	r.Meter.spend(1, moveWork*int64(r.N))
	r.beginTry(ByMoves)
}

// Judge takes a copy of a full board, after BeginUnseen.
func (r *Run) Judge(board []int) {
	copy(r.board, board)
	r.arrive(r.costOf(r.board, r.problem), 0)
}

// Built is what a builder did. Board is nil unless it is a solution.
type Built struct {
	Board             []int
	Evals, Moves      int64
	Restarts, Missing int
}

// Build lets a builder place the queens within the budget, and keeps its very board.
func (r *Run) Build(build func(ctx context.Context, budget int64) Built) {
	r.RequireQueens("places queens")
	r.stopIfImpossible()
	r.beginTry(ByPlacing)
	r.progress.Cost = r.N
	r.log(0)

	out := build(r.Meter.ctx, r.Meter.Left())
	r.Meter.evals += out.Evals
	r.progress.Moves += out.Moves
	r.progress.Tries += out.Restarts
	r.progress.Cost = out.Missing
	r.log(0)
	if out.Board != nil {
		r.best = record{board: out.Board}
		r.Meter.stop(Solved, "")
	}
	r.Meter.Poll()
	r.Meter.spend(1, out.Evals+int64(r.N)) // the evaluation that the budget refused
}
