package main

import "embed"

// notebooks is the course. Each notebook is named in full, in a go:embed line:
// with a pattern, a student's "Bob's notes.ipynb" in that folder would stop the
// program from building.
var notebooks embed.FS
