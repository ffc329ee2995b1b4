// Package cells turns a notebook's cells into programs, so that they behave as
// one: declarations and variables last, and the last expression is displayed.
//
// A cell passes through these stages, each of which hands plain values to the next:
//
//   - Read: package source parts its text into commands, declarations and statements.
//   - Check: the cell, and what it reaches of the notebook, is drafted as one file in
//     which the reader's code stands as typed. go/types checks that file.
//   - Plan: the file's units (declarations, statements, variables) form a graph. The
//     plan says which of them the program takes, and what is wrong if it cannot.
//   - Write: the program is the text of those units, edited so that each of the
//     notebook's variables is reached through a pointer, its slot.
//
// The caller builds and runs the program. [Program.Finish] then reads its journal, and
// returns the next notebook. No stage starts a process, opens a socket or touches a file.
package cells
