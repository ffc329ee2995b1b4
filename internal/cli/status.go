package cli

import "errors"

const (
	statusNegative    = 1   // no solution, attacks found, a cell failed, outputs differ
	statusBadInput    = 2   // bad usage or unreadable input
	statusInterrupted = 130 // as shells report Ctrl-C
)

// statusError is an error that chooses the exit status. Any other error ends
// the program with statusNegative.
type statusError struct {
	status int
	cause  error // nil if the command has said all there is to say
}

func (e statusError) Error() string {
	if e.cause == nil {
		return ""
	}
	return e.cause.Error()
}

func (e statusError) Unwrap() error { return e.cause }

// errNegative ends a command that has already printed its negative answer.
var errNegative error = statusError{status: statusNegative}

// badInput marks err as the result of bad usage or unreadable input.
func badInput(err error) error {
	return statusError{statusBadInput, err}
}

func statusOf(err error) int {
	if e, ok := errors.AsType[statusError](err); ok {
		return e.status
	}
	return statusNegative
}
