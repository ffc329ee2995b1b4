package session

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nqlab/nqlab/internal/kernel/wire"
)

// A pastCell is one that has run. The first has the execution count 1.
type pastCell struct{ code, result string }

// thisSession is the only session of the history, which ends with the kernel.
const thisSession = 1

func (s *Session) historyReply(m wire.Message) wire.Fields {
	var content struct {
		Access               string `json:"hist_access_type"`
		Session, Start, Stop int
		N                    int
		Pattern              string
		Output, Unique       bool
	}
	m.Read(&content)
	glob := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(content.Pattern))
	pattern, err := regexp.Compile("(?s)^" + glob + "$")

	found, seen := []any{}, map[string]bool{}
	for i, cell := range slices.Backward(s.history) {
		count := i + 1
		switch {
		case content.Access == "range":
			if content.Session != 0 && content.Session != thisSession || count < content.Start || content.Stop > 0 && count >= content.Stop {
				continue
			}
		case content.N > 0 && len(found) == content.N:
			continue
		case content.Access == "search" && (err != nil || !pattern.MatchString(cell.code) || content.Unique && seen[cell.code]):
			continue
		}
		seen[cell.code] = true
		if content.Output {
			found = append(found, []any{thisSession, count, []string{cell.code, cell.result}})
		} else {
			found = append(found, []any{thisSession, count, cell.code})
		}
	}
	slices.Reverse(found)
	return wire.Fields{"history": found}
}
