package svg

import "syscall/js"

// ask calls the function that the workers of a published site have.
func ask(_ string, request []byte) ([]byte, error) {
	draw := js.Global().Get("nqlabDraw")
	if draw.IsUndefined() {
		return nil, ErrNotSetUp
	}
	answer := make(chan string, 1)
	done := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer <- args[0].String()
		return nil
	})
	defer done.Release()
	draw.Invoke(string(request)).Call("then", done)
	return []byte(<-answer), nil
}
