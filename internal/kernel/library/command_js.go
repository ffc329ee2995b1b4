package library

import (
	"context"
	"errors"
)

func (l *Library) run(context.Context, bool, bool, ...string) ([]byte, error) {
	return nil, errors.New("a browser has no go command")
}
