package carry

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"runtime"
	"slices"
	"sort"
	"strings"
	"sync"
	"unsafe"
)

// A function value points to a record: the address of its code, and then what it captured.
func codeOf(record unsafe.Pointer) uintptr { return *(*uintptr)(record) }

// imageEnd lies in the executable's image, after its code and its read-only data.
var imageEnd byte

// codeLiesApart is true of WebAssembly, where the address of code is no address in memory, and the image starts at zero.
const codeLiesApart = runtime.GOARCH == "wasm"

// inImage reports whether the linker made what is at an address, given that of any code.
func inImage(at unsafe.Pointer, code uintptr) bool {
	return (codeLiesApart || code < uintptr(at)) && uintptr(at) < uintptr(unsafe.Pointer(&imageEnd))
}

// madeRecords holds the records that Load made for symbols, by their code. They lie in the heap, and yet are no closures.
var madeRecords sync.Map

func capturesNothing(record unsafe.Pointer) bool {
	if inImage(record, codeOf(record)) {
		return true
	}
	made, _ := madeRecords.Load(codeOf(record))
	return made == (*uintptr)(record)
}

// A function is named by a key of Program.Funcs, or by its symbol.
type function struct {
	name   string
	symbol bool
}

// funcIndex names functions by the address of their code.
type funcIndex map[uintptr]function

func (p *Program) indexFuncs() funcIndex {
	index := funcIndex{}
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(p.Funcs))) {
		if record := headerOf(p.Funcs[key]).data; record != nil && capturesNothing(record) {
			index[codeOf(record)] = function{name: key}
		}
	}
	return index
}

// name refuses a function that the next program could not find.
func (index funcIndex) name(record unsafe.Pointer) function {
	if !capturesNothing(record) {
		refuse(ErrClosure)
	}
	code := codeOf(record)
	if f, found := index[code]; found {
		return f
	}
	// The names in main are given anew in each program, and instances of a generic function share theirs.
	symbol := symbolAt(code)
	if symbol == "" || strings.HasPrefix(symbol, "main.") || strings.Contains(symbol, "[...]") || strings.HasSuffix(symbol, "-fm") {
		refuse(ErrClosure)
	}
	index[code] = function{symbol, true}
	return index[code]
}

// symbolAt names the function that starts at entry. Its first instructions may be those of an inlined one, which FuncForPC
// describes in a record on the heap.
func symbolAt(entry uintptr) string {
	for pc := entry; ; pc++ {
		f := runtime.FuncForPC(pc)
		if f == nil || f.Entry() != entry {
			return ""
		}
		if inImage(unsafe.Pointer(f), entry) {
			return f.Name()
		}
	}
}

// symbols gives the code of every function by its name, or 0 where two share one.
var symbols = sync.OnceValue(func() map[string]uintptr {
	known, end := someCode, uintptr(unsafe.Pointer(&imageEnd))
	if codeLiesApart {
		end = math.MaxInt
	}
	rest := sort.Search(int(end-known), func(i int) bool { return runtime.FuncForPC(known+uintptr(i)) == nil })
	table := map[string]uintptr{}
	for f := runtime.FuncForPC(known + uintptr(rest) - 1); f != nil; f = runtime.FuncForPC(f.Entry() - 1) {
		name, code := symbolAt(f.Entry()), f.Entry()
		if _, taken := table[name]; taken {
			code = 0
		}
		table[name] = code
	}
	return table
})

// record finds f in this program, as a value of type t.
func (p *Program) record(f function, t reflect.Type) unsafe.Pointer {
	if f.symbol {
		if code := symbols()[f.name]; code != 0 {
			made, _ := madeRecords.LoadOrStore(code, &code)
			return unsafe.Pointer(made.(*uintptr))
		}
		refuse(fmt.Errorf("holds the function %s, which this cell's program lacks", f.name))
	}
	value := p.Funcs[f.name]
	if value == nil {
		refuse(fmt.Errorf("holds the function %s, which is no longer declared", f.name))
	}
	if !reflect.TypeOf(value).ConvertibleTo(t) {
		refuse(fmt.Errorf("holds the function %s, which was declared again with another signature", f.name))
	}
	return headerOf(value).data
}
