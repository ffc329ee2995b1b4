package programs

import (
	"maps"
	"slices"
)

var types = slices.Sorted(maps.Keys(values))

const channel = "chan int"

// values holds the forms of each type's expressions, a plain one first. None changes
// anything, so their order does not matter, and none is nil or empty, so nothing panics.
var values = map[string][]string{
	"int": {
		"1", "#", "«int» + «int»", "*«*int»", "«[]int»[0]", "cap(«[]int»)", `«map[string]int»[«string»]`, "«*node».next.n",
		"«counter».count()", "number(«any»)", "same(«*int», «*int»)", "same(«*node», «*node»)",
	},
	"string": {`"a"`, `"b"`, `"皇后"`, `fmt.Sprint(«int» % 3)`, "«node».label"},
	"[3]int": {"[3]int{1, 2, 3}", "[3]int{#, «int»}", "«node».row"},
	"[]int": {
		"[]int{1, 2, 3, 4}", "make([]int, 2, 5)", "[]int{«int», #, #}", "tail(«[]int»)", "«[]int»[:1]", "«[]int»[:1:1]",
		"whole(«[]int»)", "‹[3]int›[:]", "«*node».row[1:]", "«*node».list",
	},
	"*int":           {"new(int)", "&‹int›", "&«[]int»[0]", "&‹[3]int›[2]", "&«*node».n", "&‹node›.row[1]", "&«*node».row[0]", "«*node».at"},
	"map[string]int": {`map[string]int{"a": 1}`, "map[string]int{«string»: «int»}"},
	"map[*int]*node": {"map[*int]*node{}", "map[*int]*node{«*int»: «*node»}"},
	"node":           {"*ring(1)", "*«*node»", "node{n: «int», label: «string», list: «[]int», at: «*int», next: «*node», held: «any»}"},
	"*node":          {"ring(2)", "ring(#)", "&‹node›", "«*node».next", "&«[]node»[0]", "either(«map[*int]*node»[«*int»], «*node»)"},
	"[]node":         {"[]node{*ring(3), *ring(4)}", "[]node{«node», «node»}", "tail(«[]node»)"},
	"counter":        {"counter(tally{1})", "counter(«*node»)", "counter(tally(«[]int»))", "counter(box[*int]{«*int»})"},
	"any": {
		"any(1)", "any(«int»)", "any(«*int»)", "any(«[]int»)", "any(«node»)", "any(«*node»)", "any(«map[string]int»)",
		"any(«counter»)", "any(struct{ a *int; b string }{«*int», «string»})", "«*node».held",
	},
	"func(int) int": {"double", "func(n int) int { return n + «int» }", "negated[int]", "adder(#)"},
	channel:         {"make(chan int, 3)"},
	"*rand.Rand":    {"rand.New(rand.NewPCG(1, 2))", "rand.New(rand.NewPCG(#, #))"},
}

var changes = []string{
	"‹int›++", "‹int› = «func(int) int»(«int»)", "‹int›, ‹int› = «int», #", "‹string› = «string»", "‹[3]int›[1] = «int»", "‹[3]int› = «[3]int»",
	"*«*int» = «int»", "*‹*int› += #", "‹*int› = «*int»",
	"‹[]int›[0] = «int»", "‹[]int› = «[]int»", "push(&‹[]int›, «int»)", "slices.Reverse(‹[]int›)", "_ = copy(‹[]int›, «[]int»)",
	"for i := range 3 { ‹[]int›[0] += i + # }",
	"‹map[string]int›[«string»] += #", "delete(‹map[string]int›, «string»)", "‹map[*int]*node›[«*int»] = «*node»",
	"‹node› = «node»", "‹node›.n = «int»", "‹node›.bump()", "‹*node› = «*node»", "*‹*node› = «node»", "‹*node›.next = «*node»",
	"‹*node›.held = «any»", "‹*node›.at = «*int»", "‹*node›.list = «[]int»", "‹[]node›[0].bump()", "‹[]node›[0].next = «*node»",
	"‹counter›.bump()", "‹counter› = «counter»", "‹any› = «any»", "poke(‹any›)", "‹func(int) int› = «func(int) int»",
	"offer(‹chan int›, «int»)", "‹int› = poll(‹chan int›)",
	"if draw := ‹*rand.Rand›.IntN(100); true { *«*int» = draw }",
}

const imports = `import ("fmt"; "math/rand/v2"; "slices"; "sync")`

const prelude = `type node struct {
	n     int
	label string
	row   [3]int
	list  []int
	at    *int
	next  *node
	held  any
}
func ring(n int) *node { r := &node{n: n, label: "a"}; r.next, r.at, r.list = r, &r.n, r.row[:2]; return r }

type counter interface { count() int; bump() }
type tally []int
type box[P ~*int] struct{ p P }
func (n *node) count() int  { return n.n }
func (n *node) bump()       { n.n++; n.list[0] += 2; *n.at += 3 }
func (t tally) count() int  { return t[0] }
func (t tally) bump()       { t[len(t)-1]++ }
func (b box[P]) count() int { return *b.p }
func (b box[P]) bump()      { *b.p += 5 }

func double(n int) int { return 2 * n }
func negated[T ~int](n T) T { return -n }
func tail[T any](s []T) []T { return s[min(1, len(s)-1):] }
func whole(s []int) []int { return s[:cap(s)] }
func either(a, b *node) *node { if a != nil { return a }; return b }
func same[T comparable](a, b T) int { if a == b { return 1 }; return 0 }
func number(v any) int { n, _ := v.(int); return n }

func adder(sum int) func(int) int { return func(n int) int { sum += n; return sum } }
func aside(f func()) { var wg sync.WaitGroup; wg.Go(f); wg.Wait() }
func offer(c chan int, n int) { select { case c <- n: default: } }
func poll(c chan int) (n int) { select { case n = <-c: default: }; return n }

// push is append, but for how far a slice grows, which the compiler may choose.
func push(s *[]int, n int) {
	if len(*s) == cap(*s) {
		*s = append(make([]int, 0, 2*len(*s)), *s...)
	}
	*s = append(*s, n)
}

func poke(v any) {
	switch v := v.(type) {
	case *int: *v += 7
	case []int: slices.Sort(v)
	case map[string]int: v["b"]++
	case counter: v.bump()
	}
}

// text prints a value without addresses.
func text(v any, depth int) string {
	if depth++; depth > 4 {
		return "…"
	}
	switch v := v.(type) {
	case *int: return fmt.Sprint("&", *v)
	case []int: return fmt.Sprint(v, whole(v))
	case *node: return "&" + text(*v, depth-1)
	case node: return fmt.Sprint("{", v.n, v.label, v.row, v.list, *v.at, text(v.next, depth), text(v.held, depth), "}")
	case []node: return fmt.Sprint(len(v), text(v[0], depth), text(v[len(v)-1], depth))
	case map[*int]*node:
		var entries []string
		for key, value := range v {
			entries = append(entries, text(key, depth)+text(value, depth))
		}
		return fmt.Sprint(slices.Sorted(slices.Values(entries)))
	case struct{ a *int; b string }: return text(v.a, depth) + v.b
	case counter: return fmt.Sprintf("%T %d", v, v.count())
	case func(int) int: return fmt.Sprint("func ", v(10))
	case chan int: return fmt.Sprint("chan ", len(v))
	case *rand.Rand: return fmt.Sprint(v.IntN(1000))
	}
	return fmt.Sprintf("%T %[1]v", v)
}
`
