package session

import (
	"context"
	"unicode/utf8"

	"github.com/nqlab/nqlab/internal/kernel/assist"
	"github.com/nqlab/nqlab/internal/kernel/source"
	"github.com/nqlab/nqlab/internal/kernel/wire"
)

func codeAndCursor(m wire.Message) (code string, offset int) {
	var content struct {
		Code   string
		Cursor int `json:"cursor_pos"`
	}
	m.Read(&content)
	return content.Code, assist.ByteOffset(content.Code, content.Cursor)
}

func (s *Session) complete(ctx context.Context, m wire.Message) wire.Fields {
	code, offset := codeAndCursor(m)
	found, start := []assist.Completion(nil), offset
	s.assist(func(a assist.Assistant) { found, start = a.Complete(ctx, code, offset) })
	from, to := utf8.RuneCountInString(code[:start]), utf8.RuneCountInString(code[:offset])
	matches, kinds := []string{}, []wire.Fields{}
	for _, c := range found {
		matches = append(matches, c.Name)
		kinds = append(kinds, wire.Fields{"text": c.Name, "type": c.Kind, "signature": c.Signature, "start": from, "end": to})
	}
	return wire.Fields{"matches": matches, "cursor_start": from, "cursor_end": to, "metadata": wire.Fields{"_jupyter_types_experimental": kinds}}
}

// assist gives no help if the kernel has a fault.
func (s *Session) assist(work func(assist.Assistant)) {
	_ = guarded(func() error {
		s.withLibrary(func() { work(assist.Assistant{Notebook: s.notebook.Load(), Library: s.library}) })
		return nil
	})
}

func (s *Session) helpAt(ctx context.Context, code string, offset int) (text string) {
	s.assist(func(a assist.Assistant) { text = a.Help(ctx, code, offset) })
	return text
}

func (s *Session) inspect(ctx context.Context, m wire.Message) wire.Fields {
	code, offset := codeAndCursor(m)
	data := wire.Fields{}
	if text := s.helpAt(ctx, code, offset); text != "" {
		data["text/plain"] = text
	}
	return wire.Fields{"found": len(data) > 0, "data": data, "metadata": wire.Fields{}}
}

func isComplete(m wire.Message) wire.Fields {
	code, _ := codeAndCursor(m)
	if source.Unfinished(code) {
		return wire.Fields{"status": "incomplete", "indent": ""}
	}
	if _, err := source.Read(0, code, false); err != nil {
		return wire.Fields{"status": "invalid"}
	}
	return wire.Fields{"status": "complete"}
}

// takeEdit reports whether a request comes from nqlab's extension, with the cell that the reader is editing.
// That is built ahead, unless cells are running: those that wait are more likely to be next.
func (s *Session) takeEdit(m wire.Message) bool {
	var content struct {
		Code  string
		Ahead bool `json:"nqlab_ahead"`
	}
	if m.Read(&content); !content.Ahead {
		return false
	}
	if len(s.queue.cells(1)) == 0 {
		s.ahead.edit(content.Code, s.notebook.Load(), s.running.Load() != nil)
	}
	s.WhileBusy(m, func() { s.reply(Shell, m, isComplete(m)) })
	return true
}
