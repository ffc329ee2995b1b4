package kept

import (
	"fmt"
	"hash/fnv"
	"os"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/nqlab/nqlab/internal/cell/param"
	"github.com/nqlab/nqlab/internal/install/home"
)

// digest guards against accidents, not attacks: FNV needs no cryptography linked into a cell.
func digest(data []byte) string {
	hash := fnv.New128a()
	hash.Write(data)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// describe returns all that the value depends on, as it is now.
func (r Request) describe() (*description, error) {
	d := newDescription()
	d.text = fmt.Appendf(d.text, "%q %q %q %q %q %q", r.Name, r.Func.Type(), param.Entries(), os.Getenv(home.EnvSourceHash), runtime.Version(), runtime.GOARCH)
	d.text = append(d.text, program.Code(Libraries).Digest...)
	for i := range r.Inputs {
		if err := d.add(reflect.ValueOf(&r.Inputs[i]).Elem()); err != nil {
			return nil, fmt.Errorf("input %d %w", i+1, err)
		}
	}
	if err := d.add(addressable(r.Func)); err != nil {
		return nil, fmt.Errorf("the function %w", err)
	}
	return d, nil
}

func (d *description) key() string { return digest(d.text) }

// references returns the address of a copy of each pointer and map that was described. Equal
// descriptions number them alike, so a value that is read back can point where the first one did.
func (d *description) references() map[string]any {
	addresses := map[string]any{}
	for id, order := range d.seen {
		if kind := id.typ.Kind(); kind == reflect.Pointer || kind == reflect.Map {
			copied := reflect.New(id.typ)
			copied.Elem().Set(reflect.NewAt(id.typ, unsafe.Pointer(&id.address)).Elem())
			addresses[fmt.Sprint("described ", order)] = copied.Interface()
		}
	}
	return addresses
}
