// Package queens solves and counts N-Queens, and measures how each kind of search does it.
//
// [Solve] runs a [Solver] and returns a [Result]:
//
//	r := queens.Solve(40, queens.HillClimb{}, queens.Seed(7))
//
// The solvers are plain structs:
//
//   - placing queens one by one: [Backtrack], [ExactCover], [LasVegas], and [Greedy] for a start
//   - moving the queens of a full board: [HillClimb], [SpeedAnneal], [Anneal], [MinConflicts], [Tabu]
//   - keeping many boards: [Genetic], [Beam], [MIMIC]
//   - made of other solvers: [Restart], [Chain], [Iterated]
//   - very large boards: [Repair]
//
// Each holds only its idea. The [Search] that it receives keeps the counters, the budget and the best board,
// and a solver of your own uses it in the same way. A plain function that returns a board is a solver through [BoardFunc].
//
// [Fixed] queens, [Blocked] squares and excluded diagonals make a board hard.
// [On] gives the same solvers another [Problem], such as a tour, and [Optimize] an [Objective] in its own terms.
//
// The same n, solver, options and seed give the same result on every processor and in every release;
// only Repair may change between releases. The package prints nothing and touches no file.
package queens
