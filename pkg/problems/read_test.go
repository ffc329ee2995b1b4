package problems_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/pkg/problems"
)

func placed(kind, cities string) string {
	return "NAME : three\nCOMMENT : a\nCOMMENT : b\nTYPE : TSP (by hand)\nDIMENSION: 3\nEDGE_WEIGHT_TYPE : " + kind + "\nNODE_COORD_SECTION\n" + cities + "\nEOF\n"
}

func listed(format, distances string) string {
	return "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: " + format + " \nEDGE_WEIGHT_SECTION\n" + distances
}

func TestEachFormGivesItsDistances(t *testing.T) {
	const cities = "1 0 0\n 3 0 2.5e1\n2 10 10"
	straight := [3]int{14, 25, 18} // from 0 to 1, from 0 to 2, and from 1 to 2
	for text, want := range map[string][3]int{
		placed("EUC_2D", cities):  straight,
		placed("CEIL_2D", cities): {15, 25, 19},
		placed("ATT", cities):     {5, 8, 6},
		placed("MAN_2D", cities):  {20, 25, 25},
		placed("MAX_2D", cities):  {10, 25, 15},
		// A degree of a great circle is 111.3 km, and 0.30 is half a degree.
		placed("GEO", "1 60.0 0\n2 60.0 2.0\n3 59.30 0"):                          {112, 56, 126},
		listed("FULL_MATRIX", "9999 14 25\n14 9999 18\n25 18 9999"):               straight,
		listed("UPPER_ROW", "14 25\n18\nDISPLAY_DATA_SECTION\n"+cities):           straight,
		listed("UPPER_COL", "14 25 18\n EOF"):                                     straight,
		listed("LOWER_DIAG_ROW", "0 14\n0 25 18 0"):                               straight,
		listed("UPPER_DIAG_ROW", "0 14 25 0 18 0"):                                straight,
		"\ufeff" + strings.ReplaceAll(placed("EUC_2D", cities), "\n", "\r\n\r\n"): straight,
		"0 0\n10\t10\n0 25":                                                              straight,
		"\"x\",\"y\"\r0,0\r10,10\r0,25\r":                                                straight,
		"# three cities\n3\n1; 0; 0 # home\n2; 10; 10\n3; 0; 25\nEOF":                    straight,
		"OPTIMAL : 57\n" + placed("EUC_2D", cities):                                      straight,
		"City\tY (km)\tnote\tX (km)\nA\t0\t\t0\nB b\t10\t#2\t10\n\t\t\t\nC\t25\t\t0":     straight,
		"My x, y and more\n\nid,y,x,name\n7,0,0,\"A, \"\"a\"\"\nb\"\n3,10,10,B\n5,25,0,": straight,
		"name x y\nNew York 0 0\nB 10 10\nC 0 25":                                        straight,
		"Depot #1,0,0\nB b,10,10\nC,0,25":                                                straight,
		"# y x\n0 0\n10 10\n25 0":                                                        straight,
		"x;y\n1.000,5;0\n1.010,5;10\n1.000,5;25":                                         straight,
		"0,5;0,5\n10,5;10,5\n0,5;25,5":                                                   straight,
		"| x | y |\n|---|---|\n| 0 | 0 |\n| 10 | 10 |\n| 0 | 25 |":                       straight,
		"X;Y;Z\n0;14;25\n14;0;18\n25;18;0":                                               straight,
		",0,1,2\n0,0,14,25\n1,14,0,18\n2,25,18,0":                                        straight,
		"from,A,B b,C\nA,-,,\nB b,14.2,-,\nC,25,18,-":                                    straight,
		"0,5 0,5\n10,5 10,5\n0,5 25,5":                                                   straight,
		"0 14 25\n14 0 18\n25 18 0":                                                      straight,
		// A degree of a great circle is 111.195 km on the mean sphere.
		"lon,lat\n0,0\n1,0\n0,-90": {111, 10008, 10008},
		"Latitude;Longitude\n0,000;179,500 E\n0;179,5°W\n1,000 S;179,500": {111, 111, 157},
		"lat,lng\n0,0\n0,0.001\n0.002,0":                                  {111, 222, 249}, // in metres
		"[\n  (0.0, 0.0),\n  (10.0, 10.0),\n  (0.0, 25.0),\n]":            straight,
	} {
		p, err := problems.ReadTSP(strings.NewReader(text))
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if p.Len() != 3 {
			t.Errorf("%q: %v", text, p)
		} else if got := [3]int{p.Distance(0, 1), p.Distance(2, 0), p.Distance(1, 2)}; got != want || p.Distance(1, 1) != 0 {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestABadFileGetsItsCause(t *testing.T) {
	for word, text := range map[string]string{
		"0 cities":                      "",
		"not plain text":                "\x1f\x8b\x08\x00",
		"limit of 32 MB":                strings.Repeat(" ", 33<<20),
		"limit of 100000":               strings.Repeat("1 2\n", 100_010),
		"from 1 to 100000":              "DIMENSION: 99999999999999999999",
		"limit is 2000":                 strings.Replace(listed("UPPER_ROW", "1"), "3", "2001", 1),
		`"ATSP"`:                        "NAME: x\nTYPE: ATSP",
		`"EUC_3D"`:                      placed("EUC_3D", ""),
		"after 2 of the 3":              placed("EUC_2D", "1 0 0\n2 1 1"),
		"line 11: \"4 3 3\"":            placed("EUC_2D", "1 0 0\n2 1 1\n3 2 2\n4 3 3"),
		"must come once":                placed("EUC_2D", "1 0 0\n1 1 1\n3 2 2"),
		"+Inf":                          placed("EUC_2D", "1 0 0\n2 1 inf\n3 2 2"),
		"FIXED_EDGES_SECTION":           "DIMENSION: 3\nFIXED_EDGES_SECTION\n1 2\n-1",
		"DIMENSION must come before":    "NAME: x\nNODE_COORD_SECTION",
		"DIMENSION comes a second time": listed("UPPER_ROW", "1 2 3\nDIMENSION: 4"),
		"no EDGE_WEIGHT_TYPE":           "NAME: x",
		"the way back is 1":             listed("FULL_MATRIX", "0 1 2\n5 0 3\n2 3 0"),
		"end in row 2":                  listed("UPPER_ROW", "1 2"),
		"more distances":                listed("UPPER_ROW", "1 2 3 4"),
		"whole number":                  listed("UPPER_ROW", "1 2.5 3"),
		`line 2: "y" is not a number`:   "1 2\n3 y",
		`line 1: "x" is not a number`:   "x 2\n3 4",
		"is no city":                    "1 5 2 5\n30 0 4 0",
		"must count the cities":         "1 2 3\n4 5 6",
		"but lists 2":                   "3\n1 2\n30 4",
		`line 4: "#N/A" is not`:         "x,y\n0,0\n300,0\n#N/A,#N/A\n0,400",
		`line 2: "#REF!" is not`:        "0 0\n#REF! 5\n0 400",
		`line 1: "#N/A" is not`:         "#N/A,#N/A\n0,0\n0,400",
		`line 1: "n/a" is not`:          "A,n/a,n/a\nB,0,0\nC,0,400",
		"or a city without numbers":     "A,,\nB,0,0\nC,0,400",
		"line 4: it sums up":            "city,x,y\nA,0,40\nB,300,0\nTotal,300,40",
		"ReadColoring":                  "p edge 3 2\ne 1 20\ne 2 30",
		"line 2: y is empty":            "id,x,y\n1,120,\n2,510,",
		"but the heading has 3":         "id,u,v\n1,120,\n2,510,",
		"it has 4 cells":                "x,y\n0,5,0,5\n300,5,0,5",
		"decimals or thousands":         "x;y\n1,234;0\n500;700",
		"does not fit":                  "x;y\n1,5;0\n500.5;700",
		"never closed":                  "x,y,name\n0,0,\"A\n300,0,B\n0,400,C",
		"rename one":                    "x1,y1,x2,y2\n0,0,5,5",
		"column z":                      "x,y,z\n0,0,0\n50,50,50",
		"from -90 to 90":                "lat,lon\n120,30\n0,0",
		"the way back is 14":            "A,B,C\n0,14,25\n15,0,18\n25,18,0",
		"2 and 3 is missing":            "A,B,C\n0,14,25\n14,0,\n25,,0",
		"multiply the distances":        "A,B,C\n0,0.4,0.3\n0.4,0,0.5\n0.3,0.5,0",
		"limit of 256 KB":               "x,y\n" + strings.Repeat(",", 1<<20),
		"too close together":            placed("EUC_2D", "1 0.1 0.1\n2 0.9 0.5\n3 0.5 0.1"),
		"If they are degrees":           "60.0 10.0\n60.0 22.0\n70.0 22.0\n60.2 10.3",
		"multiply the coordinates":      "0.1 0.9\n0.5 0.2",
	} {
		if p, err := problems.ReadTSP(strings.NewReader(text)); p != nil || err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("want %q, got %v", word, err)
		}
	}
}

func TestATableKeepsItsNamesAndItsNorth(t *testing.T) {
	p, err := problems.ReadTSP(strings.NewReader("city_id,lat,city,lon\n1,59.91,Oslo,10.75\n2,69.65,Tromsø,18.96"))
	if err != nil || !slices.Equal(p.Names(), []string{"Oslo", "Tromsø"}) || !p.OnGlobe() || p.Cities()[1] != (problems.City{X: 18.96, Y: 69.65}) ||
		p.String() != "a tour of 2 cities in kilometres" {
		t.Error(p, err)
	}
}

func TestReadingAGraph(t *testing.T) {
	for _, text := range []string{
		"c a path\np edge 3 2\ne 1 2\ne 2 3\n",
		"\ufeffp col 3 4\r\n\r\ne 1 2\r\ne 2 1\r\nc between\r\ne\t2\t3\r\ne 3 2",
		"p edges 3 4\nn 1 7\ne 1 2\ne 2 3",
	} {
		p, err := problems.ReadColoring(strings.NewReader(text), 2)
		if err != nil || p.Len() != 3 || p.Values() != 2 || !slices.Equal(p.Edges(), []problems.Edge{{0, 1}, {1, 2}}) {
			t.Errorf("%q: %v, %v", text, p, err)
		}
	}
	for word, text := range map[string]string{
		"no line": "c nothing", "must come before": "e 1 2", "line 2: the node \"0\"": "p edge 2 1\ne 0 1", "to itself": "p edge 2 1\ne 1 1",
		"3 edges, but lists 1": "p edge 3 3\ne 1 2", "from 1 to 100000": "p edge 100001 0", "second line": "p edge 2 0\np edge 2 0",
		"not DIMACS": "p edge 2 1\n1 2", `"e NODE NODE"`: "p edge 2 1\ne 1",
	} {
		if p, err := problems.ReadColoring(strings.NewReader(text), 2); p != nil || err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("want %q, got %v", word, err)
		}
	}
}

func TestNoScrapOfATableMakesTheReaderPanic(t *testing.T) {
	scraps := []string{"x", "y", "lat", "lon", "name", "A", "0", "1", "300", "2,5", "1.000", "-", "#", "#N/A", `"`, ",", ",", ";", "\t", " ", "|", "\n", "\n", "\n"}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		text := []string{"", "x,y\n", "name x y\n", ",A,B,C\n"}[rng.IntN(4)]
		for range rng.IntN(30) {
			text += scraps[rng.IntN(len(scraps))]
		}
		if p, err := problems.ReadTSP(strings.NewReader(text)); (p == nil) == (err == nil) || p != nil && p.Err() != nil {
			t.Fatalf("%q: %v, %v", text, p, err)
		}
	}
}
