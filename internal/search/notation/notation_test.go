package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each of these is the board 1 3 0 2.
var spellings = []string{
	"row,col,note\n0,1,ok\n1,3,\"a, b\"\n2,0,\n3,2,7", "Queens\r\nid;Col;Row\r\n9;2;1\r\n8;4;2\r\n;;\r\n7;1;3\r\n6;3;4\r\n",
	"1 3 0 2", "2 4 1 3", "1302", "2413", "'2413'", "2413.", "01 03 00 02", "1, 3, 0, 2.",
	"[1, 3, 0, 2]", "(1, 3, 0, 2)", "(1, 3, 0, 2,)", "[1, 3,\n 0, 2]", "{1,3,0,2};",
	"[1 3 0 2]", "[1. 3. 0. 2.]", "array([1, 3, 0, 2])", "np.array([1, 3,\n       0, 2], dtype=np.int32)",
	"array([1, 3, 0, 2],\n      dtype='int8')", "[[1]\n [3]\n [0]\n [2]]", "[[1, 3, 0, 2]]",
	"[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]", "['1', '3', '0', '2']",
	"# columns\n1.000000000000000000e+00\n3.000000000000000000e+00\n0.000000000000000000e+00\n2.000000000000000000e+00\n",
	"[]int{1, 3, 0, 2}", "[4]int{1, 3, 0, 2}", "[...]uint8{1, 3, 0, 2}", "queens.Board{\n\t1, 3, // top\n\t0, 2,\n}",
	"b := queens.Board{1, 3, 0, 2}", "var b [4]int = [4]int{1, 3, 0, 2}", "parent1 = [1, 3, 0, 2]  # n = 4",
	"Out[3]: [1, 3, 0, 2]", "[out] : \n[1, 3,\n0, 2]", "board: 2413", "0 [1, 3, 0, \n2]", "(0, [1, 3, 0, 2])",
	"1;3;0;2", "1\t3\t0\t2", "1\u00a03\u20030\u30002\u200b", "1\n3\n0\n2\n", "1\r3\r0\r2", "1,\n3,\n0,\n2,\n",
	",,,,,\n,1,3,0,2,,\n,,,,,\n", `"1","3","0","2"`, "\ufeff\r\n1 3\r\n\r\n0 2\r\n\r\n",
	"［１，３，０，２］", "【1、3、0、2】。", "解：（1；3；0；2）", "“２４１３”",
	"b4 d3 a2 c1", "A2, B4, C1, D3.", "['a2', 'b4', 'c1', 'd3']", "Qa2 Qb4 Qc1 Qd3",
	".Q..\n...Q\nQ...\n..Q.", ". q . .\r\n. . . q\r\n\r\nq . . .\r\n. . q .\r\n", ".Q.. ...Q Q... ..Q.",
	`[".Q..", "...Q", "Q...", "..Q."]`, "[['.Q..', '...Q',\n  'Q...', '..Q.']]", `[]string{". Q . .", ". . . Q", "Q . . .", ". . Q ."}`,
	"[['.','Q','.','.'],['.','.','.','Q'],['Q','.','.','.'],['.','.','Q','.']]", "·♛··\n···♛\n♛···\n··♛·", "．Ｑ．．\n．．．Ｑ\nＱ．．．\n．．Ｑ．",
	"0100\n0001\n1000\n0010", "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0", `["0100", "0001", "1000", "0010"]`,
	`["0 1 0 0", "0 0 0 1", "1 0 0 0", "0 0 1 0"]`, "[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]",
	"[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]", "[0 1 0 0;\n 0 0 0 1;\n 1 0 0 0;\n 0 0 1 0]",
	"```csv\n0e0,1E+00,0,0\n0,0,0,1.0\n1,0,0,0\n0,0,1,0\n```",
	"[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]", "[][]int{{0, 1, 0, 0}, {0, 0, 0, 1},\n{1, 0, 0, 0}, {0, 0, 1, 0}}",

	// A list among labels and scores.
	"best: [1, 3, 0, 2], score: 0", "genes = [2, 4, 1, 3], fitness = 6", "n = 4\n1 3 0 2", "4\n1 3 0 2", "4\n\n2\n4\n1\n3",
	"Solution 1: 2 4 1 3", "Solution #1\n2 4 1 3\n\nTotal: 1", "1: 2 4 1 3", "1. 2 4 1 3", "[1] 2 4 1 3", "n=4: 1 3 0 2",
	"2 4 1 3, score: 0", "2 4 1 3  h=0", "1 3 0 2 (0 conflicts)", "gen: 12 | 1 3 0 2", "board: 2413, cost: 0", "seed: 1234\n2413",
	"Found a solution for 4 queens in 1,234 steps (0.02 s):\n[1, 3, 0, 2]\ntime: 0.5 s", "column\n1\n3\n0\n2", "[1, 3, 0, 2] -> 0",
	"([1, 3, 0, 2], 0, 0.53)", "(True, [1, 3, 0, 2])", `{"n": 4, "board": [1, 3, 0, 2], "solved": true}`, `{"board": "2 4 1 3"}`,
	"Result(board=[1, 3, 0, 2], cost=0)", "{Board:[1 3 0 2] Cost:0}", "2026-03-01 12:03:44,120 [INFO] best [1, 3, 0, 2] ✓",
	"4-element Vector{Int64}:\n 2\n 4\n 1\n 3", "Qs = [2, 4, 1, 3] ;\nfalse.", "第1个解：[1, 3, 0, 2]", "| 1 | 3 | 0 | 2 |",
	"# . Q . .\n# . . . Q\n[1, 3, 0, 2]", "1 3 0 2 # x", "# 4\n1 3 0 2", "1, 3,// top\n0, 2", "Queens at a2 b4 c1 d3",
	// MiniZinc and FEN.
	"q = [2, 4, 1, 3];\n----------\n==========", "q = array1d(1..4, [2, 4, 1, 3]);\n----------\n% time elapsed: 0.11 s",
	"q = [1: 2, 2: 4, 3: 1, 4: 3];", "x = \n[| 0, 1, 0, 0\n | 0, 0, 0, 1\n | 1, 0, 0, 0\n | 0, 0, 1, 0\n |];",
	"1Q2/3Q/Q3/2Q1", "1q2/3q/q3/2q1 w - - 0 1", `[FEN "1Q2/3Q/Q3/2Q1 b - -"]`, ".Q../...Q/Q.../..Q.",
	// Pairs.
	"{0: 1, 1: 3, 2: 0, 3: 2}", "{3: 1, 1: 2, 4: 3, 2: 4}", `{"0": 1, "1": 3, "2": 0, "3": 2}`, "map[0:1 1:3 2:0 3:2]", "0 -> 1\n1 -> 3\n2 -> 0\n3 -> 2",
	"[(0, 1), (1, 3), (2, 0), (3, 2)]", "{(3, 1), (1, 2), (4, 3), (2, 4)}", "queen(1,2) queen(2,4) queen(3,1) queen(4,3)",
	"0,1\n1,3\n2,0\n3,2", "0,1 1,3 2,0 3,2", "col,row\n0,2\n1,0\n2,3\n3,1", "0    1\n1    3\n2    0\n3    2\ndtype: int64",
	"   row  col\n0    0    1\n1    1    3\n2    2    0\n3    3    2", "4\n1 2\n2 4\n3 1\n4 3",
	"Row 1: column 2\nRow 2: column 4\nRow 3: column 1\nRow 4: column 3",
	`[{"x": 1, "y": 0}, {"x": 3, "y": 1}, {"x": 0, "y": 2}, {"x": 2, "y": 3}]`,
	"Queen 1 is at (1, 2)\nQueen 2 is at (2, 4)\nQueen 3 is at (3, 1)\nQueen 4 is at (4, 3)", ">>> solve(4)\n[1, 3, 0, 2]",
	// Grids.
	"# Q # #\n# # # Q\nQ # # #\n# # Q #", "-*--\n---*\n*---\n--*-", "OXOO\nOOOX\nXOOO\nOOXO", ". # . .\n. . . #\n# . . .\n. . # .",
	"⬜️👑⬜️⬛️\n⬛️⬜️⬛️👑\n👑⬛️⬜️⬛️\n⬛️⬜️👑⬜️", "口后口口\n口口口后\n后口口口\n口口后口", "board: .Q..\n...Q\nQ...\n..Q.",
	"[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]", "[['', 'Q', '', ''], ['', '', '', 'Q'], ['Q', '', '', ''], ['', '', 'Q', '']]",
	"[[False  True False False]\n [False False False  True]\n [ True False False False]\n [False False  True False]]",
	"┌───┬───┬───┬───┐\n│   │ ♛ │   │   │\n├───┼───┼───┼───┤\n│   │   │   │ ♛ │\n│ ♛ │   │   │   │\n│   │   │ ♛ │   │\n└───┴───┴───┴───┘",
	" _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|", "******\n* .Q.. *\n* ...Q *\n* Q... *\n* ..Q. *\n******",
	"  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n  a b c d", "A | .Q..\nB | ...Q\nC | Q...\nD | ..Q.",
	"|   | 1 | 2 | 3 | 4 |\n|---|:-:|:-:|:-:|:-:|\n| 1 |   | Q |   |   |\n| 2 |   |   |   | Q |\n| 3 | Q |   |   |   |\n| 4 |   |   | Q |   |",
	"   0  1  2  3\n0  0  1  0  0\n1  0  0  0  1\n2  1  0  0  0\n3  0  0  1  0\n\n[4 rows x 4 columns]", ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,1\n2,1,0,0,0\n3,0,0,1,0",
	"[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]", "[1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.", ".Q..\n...Q\nQ...\n..Q.\n\n2 4 1 3",
}

func TestSpellingsOfOneBoard(t *testing.T) {
	for _, text := range spellings {
		if got, err := Parse(text, Guess); !slices.Equal(got, []int{1, 3, 0, 2}) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestBasesAndSmallBoards(t *testing.T) {
	for _, c := range []struct {
		text string
		base int
		want []int
	}{
		{"24748552", Guess, []int{1, 3, 6, 3, 7, 4, 4, 1}},
		{"32752411", Guess, []int{2, 1, 6, 4, 1, 3, 0, 0}},
		{"32752411", 0, []int{3, 2, 7, 5, 2, 4, 1, 1}},
		{"1 2 2 1", Guess, []int{1, 2, 2, 1}},
		{"1 2 2 1", 1, []int{0, 1, 1, 0}},
		{"0 1 0 0", Guess, []int{0, 1, 0, 0}},
		{"0\n1\n0\n0", Guess, []int{0, 1, 0, 0}},
		{"[0, 1, 0,\n 0, 1]", Guess, []int{0, 1, 0, 0, 1}},
		{"0 1\n1 0", Guess, []int{1, 0}},
		{"0 1\n2 3\n4 5", Guess, []int{0, 1, 2, 3, 4, 5}},
		{"a6 b4 c1 d5 e8 f2 g7 h3", 1, []int{4, 6, 0, 3, 1, 7, 5, 2}},
		{"0 5 5\n3 1 2", Guess, []int{0, 5, 5, 3, 1, 2}},
		{"[0, 0,\n 2, 0]", Guess, []int{0, 0, 2, 0}},
		{"best: [0, 1, 2, 3, 4], score: 0", Guess, []int{0, 1, 2, 3, 4}},
		{"Q # #\n# # Q\nQ # #", Guess, []int{0, 2, 0}},
		{"{1: 2, 2: 2, 3: 1}", Guess, []int{1, 1, 0}},
		{"{0: 2, 1: 2, 2: 1}", Guess, []int{2, 2, 1}},
		{"(1, 2) (2, 1)", Guess, []int{1, 0}},
		{"0", Guess, []int{0}},
		{"1", Guess, []int{0}},
		{"(0,)", Guess, []int{0}},
		{"Q", Guess, []int{0}},
		{"a1", Guess, []int{0}},
		{"[]", Guess, []int{}},
		{"[]int{}", Guess, []int{}},
	} {
		if got, err := Parse(c.text, c.base); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%q, base %d: %v, %v; want %v", c.text, c.base, got, err, c.want)
		}
	}
}

var mistakes = []struct {
	text string
	base int
	want string
}{
	{" \n", Guess, "line 1: there is no board"},
	{"0 1\n2 4", Guess, "line 2: both 0 (line 1) and 4 (line 2) appear"},
	{"1 3\r\n\r\n0 9", Guess, "line 3: column 9 is off the board"},
	{"1 3 0 -2", Guess, "line 1: column -2 is off the board"},
	{"1 3 0 18446744073709551618", Guess, "line 1: column 18446744073709551618 is off the board"},
	{"2 4 1 3", 0, "line 1: column 4 is off the board"},
	{"1302", 1, "line 1: column 0 is off the board"},
	{"2", Guess, "line 1: column 2 is off the board"},
	{"135791102468", Guess, "line 1: \"135791102468\" has 12 digits"},
	{"1\n3\nx\n2", Guess, `line 3: "x" is not a whole number`},
	{"\n\nb = 1 2.5 0", Guess, `line 3: "2.5" is not a whole number`},
	{"1 \x1bc", Guess, `line 1: "\x1bc" is not`},
	{"1\n#N/A\n0", Guess, `line 2: "#N/A" is not`},
	{"1,3,,2", Guess, `line 1: a value is missing before "2"`},
	{"[1, 3,\n0, 2", Guess, "line 1: a bracket is never closed"},
	{"[1, 3,\n0, 2)", Guess, "line 2: the bracket ) matches none"},
	{"[[[[[[[[[0]]]]]]]]]", Guess, "line 1: the brackets are nested too deeply"},
	{"array([0, 1, 2, ..., 3, 4, 5])", Guess, `line 1: "..." stands for columns that were left out`},
	{"[1, 3, 0, 2]\n[2, 0, 3, 1]", Guess, "line 2: a second list begins"},
	{"2 4 1 3\n3 1 4 2", Guess, "line 2: a second list begins at 3, so there are two boards"},
	{"2,4,1,3; 3,1,4,2", Guess, "line 1: a second list begins"},
	{"[2 4 1 3\n 3 1 4 2]", Guess, "line 2: a second list begins"},
	{"first: 2413\nsecond one: 3142", Guess, "line 2: there are two boards"},
	{"row a: 1 0 0\nrow b: 1 0 0\nrow c: 1 0 0", Guess, "line 2: there are two boards"},
	{`[[".Q", "Q."], ["Q.", ".Q"]]`, Guess, "line 1: the grid goes on after 2 rows, so it is not square or there are two boards"},
	{"[2, 0, 3, 1]\n.Q..\n...Q\nQ...\n..Q.", Guess, "line 2: there are two boards"},
	{"1 0\n3 1\n0 2\n2 3", Guess, "line 1: these 4 rows of numbers may be a table"},
	{"1 3 0 2 6\n2 0 3 1 6", Guess, "line 1: these 2 rows of numbers may be a table"},
	{"   0  1  2  3\n0  1  3  0  2", Guess, "line 1: these 2 rows of numbers may be a table"},
	{"a,b,c,d,score\n2,4,1,3,0", Guess, "line 2: this is a row of a table"},
	{"2 4 1 3\n0", Guess, "line 2: 0 may be a column, or a size or a score"},
	{"0\t2 4 1 3", Guess, "line 1: 0 may be a column"},
	{"2 4 1 3 -> 0", Guess, "line 1: these numbers are neither"},
	{"2 4 1 3 0 conflicts", Guess, `line 1: "conflicts" is not`},
	{"Solution 0 2 4 1 3", Guess, "line 1: cannot tell where the words end"},
	{"n=4 1 3 0 2", Guess, `line 1: cannot tell where "n" ends`},
	{"k: 4\n1\n3\n0\n2", Guess, "line 1: 4 may be the first column"},
	{"n = 8\n[1, 3, 0, 2]", Guess, "line 1: n is 8, but the board on line 2 has 4 queens"},
	{"score: 0", Guess, "line 1: there is no board"},
	{"Number of solutions found: 14200", Guess, "line 1: there is no board"},
	{"No solution\n0", Guess, "line 1: there is no board"},
	{"[1, 0, None]", Guess, `line 1: "None" is not`},
	{"[1, 0, two]", Guess, `line 1: "two" is not`},
	{"[two, 1, 3, 0, 2]", Guess, "line 1: cannot tell where the words end"},
	{"[np.int64(4), 1, 3, 0, 2]", Guess, "line 1: 1 stands in brackets with something"},
	{"1\n0\ntwo", Guess, `line 3: "two" is not`},
	{"[1, 3, 0, 2] * 2", Guess, `line 1: "*" is not`},
	{"reversed([1, 3, 0, 2])", Guess, `line 1: "reversed" is not`},
	{"[1, 3, 0, 2].reverse()", Guess, `line 1: ".reverse" is not`},
	{"[(0, 1), (1, 0), ...]", Guess, `line 1: "..." stands for`},
	{"[(0, 1), (1, 3),\n(1, 0), (3, 2)]", Guess, "line 2: two pairs have row 1"},
	{"{0: 1, 1: 0, 5: 2}", Guess, "line 1: row 5 is off the board"},
	{"0 1\n1 3\n2 0\n3 7", Guess, "line 4: column 7 is off the board"},
	{"row 0, col 1\nrow 1\nrow 2, col 0", Guess, "line 3: a queen needs one row and one column"},
	{"1Q2/3Q/Q2/2Q1", Guess, `line 1: the rank "Q2" has 3 squares`},
	{"1Q2/3Q/4/2Q1", Guess, `line 1: the rank "4" has 0 queens`},
	{"1Q2/3Q/Q2K/2Q1", Guess, `line 1: the rank "Q2K" holds a piece that is no queen`},
	{".Q..\n.x.Q\nQ...\n..Q.", Guess, `line 2: "x" is a third mark`},
	{"X O\nO X", Guess, "line 1: cannot tell which mark is the queen"},
	{"QQ.Q\n.QQQ\nQQQ.\nQ.QQ", Guess, "line 1: a row has 3 queens"},
	{"1 .Q..\n2 ...Q\n4 Q...\n3 ..Q.", Guess, "line 3: the coordinate or the frame"},
	{"a2 b4\n3 c1", Guess, `line 2: "3" is no chess square`},
	{"a2 b4\nc1 e3", Guess, "line 2: e3 is off the board"},
	{"a2 b4\nc1 d4", Guess, "line 2: b4 and d4 share a rank"},
	{".Q..\n...Q\nQ..\n..Q.", Guess, "line 3: a row has 3 squares, but the first has 4"},
	{".Q..\n.Q.Q\nQ...\n..Q.", Guess, "line 2: a row has 2 queens"},
	{"0 1 0\n0 0 0\n1 0 0", Guess, "line 2: a row has 0 queens"},
	{"0 1 0 0\n0 0 0 1\n1 0 0 0", Guess, "line 1: a row has 4 squares, but the grid has 3 rows"},
}

func TestAnEmptyCellIsNoColumn(t *testing.T) {
	for text, want := range map[string]string{
		"row,col\n0,\n1,\n2,\n3,":                 `line 2: "col" is empty`,
		"4 queens\nrow\tcol\n\t1\n\t3\n\t0\n\t2":  `line 3: "row" is empty`,
		"row,col,note\n0,1,\n1,#N/A,\n2,0,\n3,2,": `line 3: "col" is "#N/A", which is not a whole number`,
	} {
		if board, err := Parse(text, Guess); err == nil || err.Error() != want {
			t.Errorf("%q: %v, %v", text, board, err)
		}
	}
}

func TestErrorsGiveLineAndCause(t *testing.T) {
	for _, c := range mistakes {
		if got, err := Parse(c.text, c.base); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: %v, %v; want %s", c.text, got, err, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range spellings {
		f.Add(text, uint8(0))
	}
	for _, c := range mistakes {
		f.Add(c.text, uint8(c.base-Guess))
	}
	message := regexp.MustCompile(`^line [1-9]\d*: \PC{1,300}$`)
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		base := int(choice%3) + Guess
		board, err := Parse(text, base)
		if err != nil {
			if !message.MatchString(err.Error()) {
				t.Fatalf("the error is %q", err)
			}
			return
		}
		for _, col := range board {
			if col < 0 || col >= len(board) {
				t.Fatalf("%v has a column off the board", board)
			}
		}
		if again, err := Parse(fmt.Sprint(board), Guess); err != nil || !slices.Equal(again, board) {
			t.Fatalf("%v reads back as %v, %v", board, again, err)
		}
		windows := "\ufeff\r\n" + strings.ReplaceAll(text, "\n", "\r\n") + "\r\n"
		if again, err := Parse(windows, base); err != nil || !slices.Equal(again, board) {
			t.Fatalf("%v reads as %v, %v when saved on Windows", board, again, err)
		}
	})
}
