package lab_test

import (
	"fmt"
	"os"

	"github.com/nqlab/nqlab/pkg/lab"
	"github.com/nqlab/nqlab/pkg/queens"
)

func ExampleTrials_Compare() {
	t := lab.Trials{N: 16, Runs: 200}.Compare(queens.HillClimb{Rule: queens.FirstImprovement}, queens.HillClimb{})
	fmt.Println(t)
	fmt.Println(lab.Differ(t.Rows[0], t.Rows[1]))
	// Output:
	// solver                   n   solved     rate   95% interval  median evals  expected evals  final cost: runs
	// first-improvement climb  16  42 of 200  21.0%  15.9–27.2%    244           1,162           0:42 1:109 2:46 3:3
	// steepest climb           16  51 of 200  25.5%  20.0–32.0%    601           2,157           0:51 1:112 2:35 3:2
	// A: first-improvement climb
	// B: steepest climb
	// Success rate: no difference shown (McNemar's exact test, p = 0.32)
	// Evaluations to a solution: no difference shown (Mann-Whitney test, p = 0.84)
}

func ExampleTrials_Sweep() {
	t := lab.Trials{N: 8, Runs: 1000}.Sweep(lab.Log("speed", 1, 1000, 4), func(speed float64) queens.Solver {
		return queens.SpeedAnneal{Speed: speed, GiveUp: true}
	})
	for _, row := range t.Rows {
		fmt.Println(row.Value("speed"), row.RateText())
	}
	// Output:
	// 1 100% (99.6–100%)
	// 10 48.4% (45.3–51.5%)
	// 100 38.1% (35.1–41.2%)
	// 1000 38.0% (35.0–41.0%)
}

func ExampleTable_Rerun() {
	t := lab.Trials{N: 8, Runs: 10}.Compare(queens.HillClimb{})
	for _, point := range t.Rerun(0, 3).Trace {
		fmt.Println(point.Move, point.Cost)
	}
	// Output:
	// 0 5
	// 1 3
	// 2 1
}

func ExampleTable_WriteCSV() {
	if err := (lab.Trials{N: 8, Runs: 2}).Compare(queens.Tabu{}).WriteCSV(os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output:
	// solver,n,run,seed,status,cost,moves,evals,restarts
	// tabu search,8,0,550249420947055,Solved,0,8,225,0
	// tabu search,8,1,472533636442495,Solved,0,4,113,0
}

func ExampleTrials_Explore() {
	t := lab.Trials{N: 12, Runs: 50}.Explore(func(p *lab.Setting) queens.Solver {
		return queens.HillClimb{
			Rule:     lab.Pick(p, "rule", queens.Steepest, queens.FirstImprovement),
			Sideways: lab.Pick(p, "sideways", 0, 5, 50),
		}
	})
	fmt.Println(t.Top(3))
	// Output:
	// solver     n   rule              sideways  solved    rate   95% interval  median evals  expected evals  final cost: runs
	// HillClimb  12  FirstImprovement  50        48 of 50  96.0%  86.5–98.9%    258           513             0:48 1:2
	// HillClimb  12  Steepest          50        48 of 50  96.0%  86.5–98.9%    397           617             0:48 1:2
	// HillClimb  12  FirstImprovement  5         36 of 50  72.0%  58.3–82.5%    258           432             0:36 1:14
}
