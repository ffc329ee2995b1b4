// Package turn lets a long computation share a browser's single thread.
package turn

import "runtime"

// Yield lets timers fire and other goroutines run, so that a progress bar moves and a
// deadline passes. Only WebAssembly needs it: elsewhere Go interrupts a goroutine by itself.
func Yield() {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
}
