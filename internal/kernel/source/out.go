package source

import (
	"fmt"
	"go/token"
	"regexp"
	"strings"
)

// Each Out[3] has a type of its own, so it stands for a variable, whose name takes the same room.
var outVariable = regexp.MustCompile(`\bOut_(\d+)_`)

// OutName returns the name of the variable that holds what a cell displayed.
func OutName(number int) string { return fmt.Sprintf("Out_%d_", number) }

// OutNumber is the inverse of [OutName].
func OutNumber(name string) (number int, ok bool) {
	number = atoi(strings.Trim(name, "Out_"))
	return number, name == OutName(number)
}

// AsTyped turns such names in a message back into what the reader wrote.
func AsTyped(message string) string { return outVariable.ReplaceAllString(message, "Out[$1]") }

// nameOuts puts a variable in for each Out[3], unless the code has an Out of its own.
func nameOuts(code string) string {
	named, list := []byte(code), Scan(code)
	for i, t := range list {
		if code[t.Offset:t.End] != "Out" || i > 0 && list[i-1].Kind == token.PERIOD {
			continue
		}
		if i+3 >= len(list) || list[i+1].Kind != token.LBRACK || list[i+2].Kind != token.INT || list[i+3].Kind != token.RBRACK {
			if i+1 < len(list) && list[i+1].Kind == token.COLON { // a field in a literal
				continue
			}
			return code
		}
		copy(named[t.Offset:], Blank(code[t.Offset:list[i+3].End]))
		copy(named[t.Offset:], OutName(atoi(code[list[i+2].Offset:list[i+2].End])))
	}
	return string(named)
}
