//go:build libraries

package kernel

// No code of nqlab's imports gonbui, but cells may. This keeps it in go.mod.
import _ "github.com/janpfeifer/gonb/gonbui"
