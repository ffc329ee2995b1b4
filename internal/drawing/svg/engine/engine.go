// Package engine draws charts as SVG by running ECharts' server-side mode in goja, and has Python convert them.
// It answers the requests of package svg. No notebook cell may import it.
package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/nqlab/nqlab/internal/drawing/chartjs"
	"github.com/nqlab/nqlab/internal/drawing/svg"
)

// drawLimit frees the engine from a drawing that never ends; real ones take under a second.
const drawLimit = 2 * time.Minute

// script is a function (echarts, request) that returns SVG.
var script = chartjs.Picture()

// An engine loads ECharts for its first picture and keeps it. It draws one picture at a time.
type engine struct {
	echartsPath, pythonPath string

	mu      sync.Mutex
	vm      *goja.Runtime
	picture goja.Callable // takes a request as JSON
}

func (e *engine) render(request svg.Request) (string, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.vm == nil {
		if err := e.load(); err != nil {
			return "", err
		}
	}
	picture, err := e.draw(request)
	if err != nil {
		e.vm = nil // ECharts may have been left half-way through an update.
		return "", fmt.Errorf("ECharts could not draw the chart: %w", err)
	}
	return tidy(picture), nil
}

// prepare is the answer to [svg.Prepare].
func (e *engine) prepare() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.vm != nil {
		return nil
	}
	return e.load()
}

func (e *engine) load() error {
	source, err := os.ReadFile(e.echartsPath)
	if errors.Is(err, os.ErrNotExist) {
		return svg.ErrNotSetUp
	}
	if err != nil {
		return err
	}
	vm := goja.New()
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	ignore := func(goja.FunctionCall) goja.Value { return goja.Undefined() }
	err = errors.Join(
		vm.Set("global", vm.GlobalObject()),
		vm.Set("setTimeout", ignore),
		vm.Set("clearTimeout", ignore),
		vm.Set("console", map[string]any{"log": ignore, "warn": ignore, "error": ignore}),
	)
	if err != nil {
		return err
	}
	if _, err := vm.RunScript("echarts", string(source)); err != nil || vm.Get("echarts") == nil {
		return errors.Join(fmt.Errorf(`%s is not a working ECharts: run "nqlab setup"`, e.echartsPath), err)
	}
	function, err := vm.RunScript("chart", "(picture => request => picture(echarts, JSON.parse(request)))("+script+")")
	if err != nil {
		return err
	}
	e.vm = vm
	e.picture, _ = goja.AssertFunction(function) // it is written as one
	return nil
}

func (e *engine) draw(request svg.Request) (string, error) {
	vm := e.vm
	watchdog := time.AfterFunc(drawLimit, func() { vm.Interrupt("it took too long") })
	defer watchdog.Stop()

	data, err := json.Marshal(request)
	if err != nil {
		return "", err
	}
	picture, err := e.picture(goja.Undefined(), vm.ToValue(string(data)))
	if err != nil {
		return "", err
	}
	return picture.String(), nil
}
