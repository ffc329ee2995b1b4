package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// ReadColoring reads a graph in the DIMACS format, to be given so many colours:
//
//	c a comment
//	p edge 3 2
//	e 1 2
//	e 2 3
//
// The file counts nodes from 1, and the problem from 0. An edge that is listed both ways round counts once.
// The limits are 32 MB and 100,000 nodes.
func ReadColoring(r io.Reader, colors int) (*Coloring, error) {
	text, err := readText(r)
	if err = cmp.Or(checkGraph(1, colors), err); err != nil {
		return nil, err
	}
	g := dimacs{lines: &lines{rest: text}}
	for g.advance(); g.line != ""; g.advance() {
		if err := g.readLine(); err != nil {
			return nil, err
		}
	}
	if g.nodes == 0 {
		return nil, errors.New(`the file has no line "p edge NODES EDGES"`)
	}
	p := NewColoring(g.nodes, colors, g.edges)
	// The published files disagree on whether an edge that is listed both ways round counts once or twice.
	if listed := len(g.edges); g.promised != listed && g.promised != len(p.edges) && (g.promised != 2*listed || !g.isOneWay()) {
		return nil, fmt.Errorf("the file says that it has %d edges, but lists %d", g.promised, listed)
	}
	return p, p.Err()
}

// dimacs is what has been read of a graph.
type dimacs struct {
	*lines
	nodes, promised int
	edges           []Edge
}

// isOneWay reports whether every edge begins at its lower node, or every edge at its higher.
func (g *dimacs) isOneWay() bool {
	return !slices.ContainsFunc(g.edges, func(e Edge) bool { return e[0] < e[1] != (g.edges[0][0] < g.edges[0][1]) })
}

func (g *dimacs) readLine() error {
	if g.line[0] == 'c' || g.line[0] == 'C' {
		return nil
	}
	fields := firstFields(strings.ToLower(g.line), 5)
	switch kind := fields[0]; {
	case kind == "p" && g.nodes > 0:
		return g.errorf(`a second line begins with "p"`)
	case kind == "p":
		return g.readSize(fields)
	case kind == "e" && g.nodes == 0:
		return g.errorf(`the line "p edge NODES EDGES" must come before the edges`)
	case kind == "e":
		return g.readEdge(fields)
	case kind == "n": // a node's weight, which colouring does not use
		return nil
	}
	return g.errorf(`%.40q is not DIMACS: a line must begin with "c", "p" or "e"`, g.line)
}

func (g *dimacs) readSize(fields []string) (err error) {
	if len(fields) != 4 || !slices.Contains([]string{"edge", "edges", "col"}, fields[1]) {
		return g.errorf(`%.40q must be "p edge NODES EDGES"`, g.line)
	}
	if g.nodes, _ = strconv.Atoi(fields[2]); g.nodes < 1 || g.nodes > maxLen {
		return g.errorf("the number of nodes is %.40q: it must be from 1 to %d", fields[2], maxLen)
	}
	if g.promised, err = strconv.Atoi(fields[3]); err != nil || g.promised < 0 {
		return g.errorf("the number of edges is %.40q: it must be a whole number", fields[3])
	}
	return nil
}

func (g *dimacs) readEdge(fields []string) error {
	if len(fields) != 3 {
		return g.errorf(`%.40q must be "e NODE NODE"`, g.line)
	}
	var e Edge
	for end, field := range fields[1:] {
		node, _ := strconv.Atoi(field)
		if node < 1 || node > g.nodes {
			return g.errorf("the node %.40q must be a number from 1 to %d", field, g.nodes)
		}
		e[end] = node - 1
	}
	if e[0] == e[1] {
		return g.errorf("the edge joins node %d to itself, which no colouring can satisfy: delete the line, and lower the number of edges", e[0]+1)
	}
	g.edges = append(g.edges, e)
	return nil
}

// firstFields splits a line at spaces, but no further than it takes to see that there are too many fields.
func firstFields(line string, most int) (fields []string) {
	for field := range strings.FieldsSeq(line) {
		if fields = append(fields, field); len(fields) == most {
			break
		}
	}
	return fields
}
