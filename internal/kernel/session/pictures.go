package session

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/nqlab/nqlab/internal/cell/display"
	"github.com/nqlab/nqlab/internal/drawing/svg"
	"github.com/nqlab/nqlab/internal/install/home"
	"github.com/nqlab/nqlab/internal/kernel/store"
)

var imageData = regexp.MustCompile(`;base64,[^"]*`)

// showChart shows a chart at once, and puts its picture in when that has been drawn. A picture is
// for a notebook that is read without scripts, so only the cell's end has to wait for it.
func (e *execution) showChart(chart display.Bundle) {
	key := store.Key(e.Renderer, home.EChartsVersion, chart.Picture)
	with := func(picture []byte) display.Bundle {
		drawn, at := chart, imageData.FindStringIndex(chart.HTML)
		drawn.HTML = chart.HTML[:at[0]] + ";base64," + base64.StdEncoding.EncodeToString(picture) + chart.HTML[at[1]:]
		return drawn
	}
	if picture, found := e.Store.Get(key); found {
		e.output.show(with(picture), "")
		return
	}
	id := rand.Text()
	if !e.output.show(chart, id) {
		return
	}
	e.pictures.Go(func() error {
		title, _, _ := strings.Cut(chart.Text, "\n")
		var request svg.Request
		_ = json.Unmarshal([]byte(chart.Picture), &request) // the renderer says what is missing
		picture, err := e.host.Draw(request)
		if err != nil {
			return fmt.Errorf("charts: %q has no picture: %w", title, err)
		}
		e.Store.Put(key, picture)
		e.output.show(with(picture), id)
		return nil
	})
}

// awaitPictures does not hold up Stop.
func (e *execution) awaitPictures() error {
	drawn := make(chan error, 1)
	go func() { drawn <- e.pictures.Wait() }()
	select {
	case err := <-drawn:
		return err
	case <-e.ctx.Done():
	}
	select {
	case err := <-drawn:
		return err
	case <-time.After(time.Second):
		return e.ctx.Err()
	}
}
