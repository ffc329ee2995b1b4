package main

import "embed"

// notebooks is the course. Each notebook is named in full: with a pattern, a
// student's "Bob's notes.ipynb" in that folder would stop the program from building.
//
//go:embed notebooks/00-start-here.ipynb
//go:embed notebooks/01-beyond-classical-search.ipynb
//go:embed notebooks/02-genetic-algorithm.ipynb
//go:embed notebooks/03-backtracking.ipynb
//go:embed notebooks/04-luck-and-restarts.ipynb
//go:embed notebooks/05-landscapes.ipynb
//go:embed notebooks/06-annealing.ipynb
//go:embed notebooks/07-comparing-fairly.ipynb
//go:embed notebooks/08-scale.ipynb
//go:embed notebooks/09-tuning.ipynb
//go:embed notebooks/10-your-own-problem.ipynb
//go:embed notebooks/11-where-the-hard-boards-are.ipynb
//go:embed notebooks/12-one-problem-is-no-evidence.ipynb
//go:embed notebooks/blog-on-gonb.ipynb
//go:embed notebooks/playground.ipynb
//go:embed notebooks/solutions/00-start-here.ipynb
//go:embed notebooks/solutions/01-beyond-classical-search.ipynb
//go:embed notebooks/solutions/02-genetic-algorithm.ipynb
//go:embed notebooks/solutions/03-backtracking.ipynb
//go:embed notebooks/solutions/04-luck-and-restarts.ipynb
//go:embed notebooks/solutions/05-landscapes.ipynb
//go:embed notebooks/solutions/06-annealing.ipynb
//go:embed notebooks/solutions/07-comparing-fairly.ipynb
//go:embed notebooks/solutions/08-scale.ipynb
//go:embed notebooks/solutions/09-tuning.ipynb
//go:embed notebooks/solutions/10-your-own-problem.ipynb
//go:embed notebooks/solutions/11-where-the-hard-boards-are.ipynb
//go:embed notebooks/solutions/12-one-problem-is-no-evidence.ipynb
var notebooks embed.FS
