// Package nb holds what a notebook cell needs and the GoNB kernel lacks:
// showing values ([Show], [NewTable], [Source], [Bar]), timing ([Time],
// [Timeit]), values that outlive a cell ([Keep]), parameters ([Param]) and
// exercises ([Exercise]).
//
// Everything also works in a plain Go program, where it prints text on
// standard output. Cells do no error handling, so where this package "fails the
// cell", it prints the cause on standard error and exits with status 1.
package nb
