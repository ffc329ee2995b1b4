package journal

import "syscall/js"

// write goes round package os, whose writes return only once every other goroutine
// is waiting. A progress bar would stand still for as long as there is work.
func write(mark, entry []byte) {
	const stdout, stderr = 1, 2
	writeTo(stderr, mark)
	writeTo(stdout, entry)
}

func writeTo(file int, data []byte) {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	js.Global().Get("fs").Call("writeSync", file, array)
}
