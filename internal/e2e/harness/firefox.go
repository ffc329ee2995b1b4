//go:build browser

package harness

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/net/websocket"
)

// firefox is driven by WebDriver BiDi, https://w3c.github.io/webdriver-bidi/, which it speaks without a driver.
type firefox struct {
	socket  *websocket.Conn
	answers chan bidiMessage
	lastID  int
	tab     string
}

type object = map[string]any

// A bidiMessage is the answer to a command, or an event.
type bidiMessage struct {
	ID             int
	Error, Message string
	Result         json.RawMessage
	Method         string
	Params         struct {
		Level, Text string
		Request     struct{ URL string }
	}
}

// With no names resolved and no proxy, it reaches only 127.0.0.1.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("focusmanager.testmode", true);
`

// startFirefox starts $NQLAB_FIREFOX, or firefox-esr from the PATH.
func startFirefox(p *Page) *firefox {
	t := p.t
	t.Helper()
	profile, port := t.TempDir(), FreePort(t)
	origin := "http://127.0.0.1:" + port
	Must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o644))
	cmd := exec.Command(cmp.Or(os.Getenv("NQLAB_FIREFOX"), "firefox-esr"), "--headless", "--no-remote",
		"--profile", profile, "--remote-debugging-port", port, "--remote-allow-origins", origin)
	cmd.Env = append(cmd.Environ(), "HOME="+profile)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // with the processes of its tabs
		_ = cmd.Wait()
	})

	f := &firefox{answers: make(chan bidiMessage, 1)}
	Eventually(t, "Firefox to listen", func() bool {
		var err error
		f.socket, err = websocket.Dial("ws://127.0.0.1:"+port+"/session", "", origin)
		return err == nil
	})
	t.Cleanup(func() { _ = f.socket.Close() })
	go f.listen(p)

	var tab struct{ Context string }
	Must(t, f.call("session.new", object{"capabilities": object{}}, nil))
	Must(t, f.call("browsingContext.create", object{"type": "tab"}, &tab))
	f.tab = tab.Context
	Must(t, f.call("session.subscribe", object{"events": []string{"log.entryAdded", "network.beforeRequestSent"}, "contexts": []string{f.tab}}, nil))
	return f
}

func (f *firefox) listen(p *Page) {
	defer close(f.answers)
	for {
		var m bidiMessage
		switch err := websocket.JSON.Receive(f.socket, &m); {
		case err != nil:
			return
		case m.Method == "":
			f.answers <- m
		case m.Params.Level == "error":
			p.record(&p.errors, m.Params.Text)
		default:
			p.noteRequest(m.Params.Request.URL)
		}
	}
}

// call sends a command, and decodes its answer into result unless that is nil.
func (f *firefox) call(method string, params object, result any) error {
	f.lastID++
	if err := websocket.JSON.Send(f.socket, object{"id": f.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case <-time.After(2 * Patience): // it may be running a notebook
		return fmt.Errorf("%s: Firefox does not answer", method)
	case m := <-f.answers:
		if m.ID != f.lastID || m.Error != "" {
			return fmt.Errorf("%s: %s", method, cmp.Or(m.Message, "the connection to Firefox is lost"))
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}

func (f *firefox) navigate(address string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) evaluate(expression string) (json.RawMessage, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{
		"expression": "Promise.resolve((" + strings.TrimRight(expression, ";\n") + ")).then(JSON.stringify)",
		"target":     object{"context": f.tab}, "awaitPromise": true,
	}, &answer)
	if answer.ExceptionDetails != nil {
		err = errors.New(answer.ExceptionDetails.Text)
	}
	return json.RawMessage(answer.Result.Value), err
}

func (f *firefox) resize(width, height int) error {
	return f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}}, nil)
}

// WebDriver's codes for the keys that tests press.
var (
	modifierCodes = map[kb.Modifier]string{kb.ModifierShift: "\ue008", kb.ModifierCtrl: "\ue009", kb.ModifierAlt: "\ue00a"}
	keyCodes      = map[string]string{
		kb.Backspace: "\ue003", kb.Tab: "\ue004", kb.Enter: "\ue006", kb.Escape: "\ue00c", kb.PageUp: "\ue00e", kb.PageDown: "\ue00f",
		kb.End: "\ue010", kb.Home: "\ue011", kb.ArrowLeft: "\ue012", kb.ArrowUp: "\ue013", kb.ArrowRight: "\ue014", kb.ArrowDown: "\ue015",
	}
)

// perform does the actions of one device, while modifier keys are held.
func (f *firefox) perform(device string, held []kb.Modifier, actions ...object) error {
	send := func(device string, actions ...object) error {
		return f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
	}
	if len(held) == 0 {
		return send(device, actions...)
	}
	code := modifierCodes[held[0]]
	return errors.Join(send("key", object{"type": "keyDown", "value": code}),
		f.perform(device, held[1:], actions...),
		send("key", object{"type": "keyUp", "value": code}))
}

func (f *firefox) moveMouse(x, y float64) error {
	return f.perform("pointer", nil, object{"type": "pointerMove", "x": x, "y": y})
}

func (f *firefox) click(x, y float64) error { return f.drag(x, y, x, y) }

func (f *firefox) drag(x0, y0, x1, y1 float64) error {
	return f.perform("pointer", nil,
		object{"type": "pointerMove", "x": x0, "y": y0}, object{"type": "pointerDown", "button": 0},
		object{"type": "pointerMove", "x": x1, "y": y1}, object{"type": "pointerUp", "button": 0})
}

func (f *firefox) wheel(x, y, delta float64, held []kb.Modifier) error {
	return f.perform("wheel", held, object{"type": "scroll", "x": int(x), "y": int(y), "deltaX": 0, "deltaY": delta})
}

func (f *firefox) press(keys string, held []kb.Modifier) error {
	var actions []object
	for _, key := range keys {
		code := cmp.Or(keyCodes[string(key)], string(key))
		actions = append(actions, object{"type": "keyDown", "value": code}, object{"type": "keyUp", "value": code})
	}
	return f.perform("key", held, actions...)
}

func (f *firefox) screenshot() ([]byte, error) { return f.file("browsingContext.captureScreenshot") }

func (f *firefox) pdf() ([]byte, error) { return f.file("browsingContext.print") }

func (f *firefox) file(method string) ([]byte, error) {
	var answer struct{ Data []byte }
	err := f.call(method, object{"context": f.tab}, &answer)
	return answer.Data, err
}
