package lab

import (
	"cmp"
	"math"
	"slices"

	"github.com/nqlab/nqlab/pkg/queens"
)

// signTest is the chance that tosses of a coin are split at least this unevenly.
func signTest(wins, losses int) float64 {
	tosses, tail := wins+losses, 0.0
	for k := range min(wins, losses) + 1 {
		tail += math.Exp(logChoose(tosses, k) - float64(tosses)*math.Ln2)
	}
	return min(2*tail, 1)
}

// mcNemar is the sign test of those starts that one solver solved and the other did not.
func mcNemar(a, b []Run) float64 {
	onlyA, onlyB := 0, 0
	for i := range a {
		if byA, byB := a[i].Status == queens.Solved, b[i].Status == queens.Solved; byA && !byB {
			onlyA++
		} else if byB && !byA {
			onlyB++
		}
	}
	return signTest(onlyA, onlyB)
}

// fisher adds up the ways to share all successes between the rows that are no likelier than the way seen.
func fisher(solvedA, runsA, solvedB, runsB int) float64 {
	solved := solvedA + solvedB
	logChance := func(k int) float64 {
		return logChoose(runsA, k) + logChoose(runsB, solved-k) - logChoose(runsA+runsB, solved)
	}
	const roundingSlack = 1e-7
	seen, p := logChance(solvedA)+roundingSlack, 0.0
	for k := max(0, solved-runsB); k <= min(solved, runsA); k++ {
		if chance := logChance(k); chance <= seen {
			p += math.Exp(chance)
		}
	}
	return min(p, 1)
}

// ranksOf returns each item's place from 1, where equal items share the mean of their places.
// ties is the sum of t³ − t over the groups of t equal items, by which tests correct their variance.
func ranksOf[T any](items []T, compare func(a, b T) int) (ranks Sample, ties float64) {
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return compare(items[i], items[j]) })
	ranks = make(Sample, len(items))
	for first, end := 0, 0; first < len(order); first = end {
		for end < len(order) && compare(items[order[first]], items[order[end]]) == 0 {
			end++
		}
		for _, i := range order[first:end] {
			ranks[i] = float64(first+1+end) / 2
		}
		tied := float64(end - first)
		ties += tied*tied*tied - tied
	}
	return ranks, ties
}

// maxExact is how many values a test of ranks counts out exactly. For more, it uses the normal approximation.
const maxExact = 50

// mannWhitney tests whether the values of one sample tend to be lower than those of another.
func mannWhitney(a, b Sample) Test {
	ranks, ties := ranksOf(slices.Concat(a, b), cmp.Compare)
	pairs, all := float64(len(a))*float64(len(b)), float64(len(ranks))
	losses := ranks[:len(a)].sum() - float64(len(a))*float64(len(a)+1)/2 // of A against B, a draw counting half
	test := Test{Name: "Mann-Whitney test", Lead: 1 - 2*losses/pairs}
	fewer := ranks[:len(a)]
	if len(b) < len(a) {
		fewer = ranks[len(a):]
	}
	const few, beside = 8, 500
	if len(ranks) <= maxExact || len(fewer) <= few && len(ranks) <= beside {
		test.P = tails(subsetSums(ranks, len(fewer))[len(fewer)], fewer.sum())
	} else {
		test.P = normalTails(losses-pairs/2, pairs/12*(all+1-ties/(all*(all-1))))
	}
	return test
}

// signedRank is Wilcoxon's test of paired values. Equal pairs are left out.
func signedRank(a, b Sample) Test {
	var leads Sample // by how much A was lower
	for i := range a {
		if a[i] != b[i] {
			leads = append(leads, b[i]-a[i])
		}
	}
	test := Test{Name: "Wilcoxon's signed-rank test", P: 1}
	if len(leads) == 0 {
		return test
	}
	ranks, ties := ranksOf(leads, func(x, y float64) int { return cmp.Compare(math.Abs(x), math.Abs(y)) })
	n, won := float64(len(leads)), 0.0
	for i, lead := range leads {
		if lead > 0 {
			won += ranks[i]
		}
	}
	even := n * (n + 1) / 4
	if test.Lead = won/even - 1; len(leads) > maxExact {
		test.P = normalTails(won-even, n*(n+1)*(2*n+1)/24-ties/48)
		return test
	}
	bySize := subsetSums(ranks, len(ranks))
	for _, ways := range bySize[1:] {
		for sum, count := range ways {
			bySize[0][sum] += count
		}
	}
	test.P = tails(bySize[0], won)
	return test
}

// subsetSums counts the ways to choose up to so many of the ranks, by their number and by twice their sum, which is whole.
func subsetSums(ranks Sample, most int) []Sample {
	ways := make([]Sample, most+1)
	for size := range ways {
		ways[size] = make(Sample, 2*most*len(ranks)+1)
	}
	ways[0][0] = 1
	for _, rank := range ranks {
		for size := most; size > 0; size-- {
			with := ways[size][int(2*rank):]
			for sum := range with {
				with[sum] += ways[size-1][sum]
			}
		}
	}
	return ways
}

// tails returns twice the chance of a sum at least as far out, on its side, as the one seen.
func tails(ways Sample, seen float64) float64 {
	at := int(2 * seen)
	return min(1, 2*min(ways[:at+1].sum(), ways[at:].sum())/ways.sum())
}

// normalTails is the two-sided chance of a deviation, corrected for continuity.
func normalTails(deviation, variance float64) float64 {
	if gap := math.Abs(deviation) - 0.5; gap > 0 {
		return math.Erfc(gap / math.Sqrt(2*variance))
	}
	return 1
}

// friedman tests whether settings differ, given their mean ranks over so many instances and the sum of those instances' ties.
func friedman(meanRanks Sample, instances int, ties float64) float64 {
	n, k := float64(instances), float64(len(meanRanks))
	squares := 0.0
	for _, rank := range meanRanks {
		squares += (rank - (k+1)/2) * (rank - (k+1)/2)
	}
	untied := 1 - ties/(n*k*(k*k-1))
	if untied <= 0 {
		return 1
	}
	return chiSquareAbove(12*n*squares/(k*(k+1))/untied, len(meanRanks)-1)
}

// holm corrects p-values for their number, so that a false finding among them all has the chance that each states.
func holm(ps []*float64) {
	ps = slices.SortedFunc(slices.Values(ps), func(a, b *float64) int { return cmp.Compare(*a, *b) })
	floor := 0.0
	for i, p := range ps {
		floor = max(floor, min(1, *p*float64(len(ps)-i)))
		*p = floor
	}
}
