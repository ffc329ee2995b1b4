// Package homework takes a lecturer's notebook to the students' version, and their
// submissions to marks and feedback.
//
//   - [Load] reads the notebook, and gives each cell the metadata that nbgrader's own editor would.
//   - [Start] has nbgrader make the students' version, and tries the sandbox.
//   - [Grader.Mark] puts a student's cells into that version (merge.go), decides what to run
//     for each (plan.go), runs that on a kernel in a sandbox of its own (run.go), and keeps
//     what the student may see of it (report.go).
//
// The model answers stay in this process: no sandbox that runs a student's code is given them.
package homework
