package recall

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/nqlab/nqlab/internal/kernel/wire"
)

func execute(l *Log, id, cell string) (publish func(kind, content string)) {
	m := wire.New("execute_request", wire.Fields{"code": "f()"})
	m.Header.ID, m.Metadata = id, fmt.Appendf(nil, `{"cellId": %q}`, cell)
	l.Received(m)
	return func(kind, content string) { l.Published(m.Answer(kind, json.RawMessage(content))) }
}

func want(t *testing.T, l *Log, request, runs string) {
	t.Helper()
	got, err := json.Marshal(l.Answer(wire.New(Request, json.RawMessage(request)))["runs"])
	if err != nil || string(got) != runs {
		t.Errorf("for %s:\n got %s, %v\nwant %s", request, got, err, runs)
	}
}

func TestARunIsRecalledUntilAPageHasSeenIt(t *testing.T) {
	var l Log
	publish := execute(&l, "a", "cell")
	want(t, &l, `{}`, `[{"id":"a","cell":"cell","code":"f()","count":null,"done":false,"revision":1}]`)

	publish("execute_input", `{"execution_count": 3}`)
	publish("display_data", `{"data": {"text/plain": "1%"}, "transient": {"display_id": "bar"}}`)
	publish("stream", `{"name": "stdout", "text": "one "}`)
	publish("stream", `{"name": "stdout", "text": "two"}`)
	publish("update_display_data", `{"data": {"text/plain": "99%"}, "transient": {"display_id": "bar"}}`)
	publish("status", `{"execution_state": "idle"}`)
	const head = `[{"id":"a","cell":"cell","code":"f()","count":3,"done":true,"revision":7`
	const whole = head + `,"outputs":[{"data":{"text/plain":"99%"},"output_type":"display_data"},{"name":"stdout","output_type":"stream","text":"one two"}]}]`
	want(t, &l, `{}`, whole)
	want(t, &l, `{"following": {"a": 7}}`, head+`}]`)
	want(t, &l, `{"seen": ["a"]}`, `[]`)
	want(t, &l, `{"following": {"a": 2}}`, whole) // a second page
}

func TestOnlyWhatIsReplacedOrSeenIsForgotten(t *testing.T) {
	var l Log
	for _, id := range []string{"unseen", "seen", "replaced"} {
		execute(&l, id, id)("stream", `{"name": "stdout", "text": "`+strings.Repeat("x", mostBytes)+`"}`)
	}
	l.Answer(wire.New(Request, wire.Fields{"seen": []string{"seen"}}))
	execute(&l, "new", "replaced")
	execute(&l, "headless", "")
	if len(l.runs) != 2 || l.runs[0].ID != "unseen" || l.runs[1].ID != "new" {
		t.Errorf("%d runs are held, the first of them %q", len(l.runs), l.runs[0].ID)
	}
}
