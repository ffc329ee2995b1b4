package carry

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"unsafe"
)

// A file has four parts:
//
//	bodies    of the objects, by number: blocks, long texts, then maps and boxed values
//	table     an entry for each object, and one that ends the last body, so that any can be read alone
//	contents  the names that bodies refer to by number, the types, and the variables
//	trailer   the offsets of the table and of the contents, and a seal
//
// Only a program of the same source and compiler reads it, so it has no version.
const (
	entrySize   = 16 // the body's offset; then, for a block that is not flat, its type's number and its length
	trailerSize = 24
	seal        = 0x6e716c6162636172 // added to the trailer's offset
	pageSize    = 64 << 10
)

// A tag begins each pointer, slice, map, interface, function and string.
const (
	tagNil           = iota
	tagEmpty         // it refers to no bytes; or a short string, whose length and bytes follow
	tagGlobal        // the number of its key follows
	tagGlobalAddress // likewise
	tagFunc          // likewise
	tagSymbol        // the number of its name follows
	tagFirst         // plus the number of an object; in an interface, of a type
)

// output buffers a file. A failed write refuses.
type output struct {
	w       io.Writer
	buffer  []byte
	flushed uint64
}

func (o *output) offset() uint64  { return o.flushed + uint64(len(o.buffer)) }
func (o *output) number(n int)    { o.buffer = binary.AppendUvarint(o.buffer, uint64(n)) }
func (o *output) fixed(n uint64)  { o.buffer = binary.LittleEndian.AppendUint64(o.buffer, n) }
func (o *output) string(s string) { o.number(len(s)); o.buffer = append(o.buffer, s...) }

// align pads to an offset at which a value of any type could lie.
func (o *output) align() { o.buffer = append(o.buffer, make([]byte, -o.offset()%8)...) }

// bytes writes a long run straight from where it lies.
func (o *output) bytes(b []byte) {
	if len(b) < pageSize {
		o.buffer = append(o.buffer, b...)
		o.flushIfFull()
		return
	}
	o.flush()
	o.write(b)
}

func (o *output) flushIfFull() {
	if len(o.buffer) >= pageSize {
		o.flush()
	}
}

func (o *output) flush() {
	o.write(o.buffer)
	o.buffer = o.buffer[:0]
}

func (o *output) write(b []byte) {
	if _, err := o.w.Write(b); err != nil {
		refuse(err)
	}
	o.flushed += uint64(len(b))
}

// input reads only the pages of a file that are asked for. A failed read refuses.
type input struct {
	file  io.ReaderAt
	size  int64
	pages [][]byte
}

func refuseUnread(err error) {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		err = failure.Err // the path is a temporary one, which tells the reader nothing
	}
	if err != nil {
		refuse(fmt.Errorf("could not be read: %w", err))
	}
}

func newInput(file *io.SectionReader) *input {
	return &input{file, file.Size(), make([][]byte, file.Size()/pageSize+1)}
}

// section gives bytes that the caller may keep. They are aligned for any type if start is.
func (in *input) section(start, end int64) cursor {
	if start < 0 || end < start || end > in.size {
		refuse(errCut)
	}
	if start/pageSize != end/pageSize {
		return in.read(start, end)
	}
	page, base := &in.pages[start/pageSize], start/pageSize*pageSize
	if *page == nil {
		*page = in.read(base, min(base+pageSize, in.size))
	}
	return (*page)[start-base : end-base]
}

func (in *input) read(start, end int64) []byte {
	place := bytesAt(unsafe.Pointer(unsafe.SliceData(make([]uint64, (end-start+7)/8))), uintptr(end-start))
	_, err := in.file.ReadAt(place, start)
	refuseUnread(err)
	return place
}

// A cursor is what is left of a section.
type cursor []byte

func (c *cursor) number() int {
	n, length := binary.Uvarint(*c)
	if length <= 0 {
		refuse(errCut)
	}
	*c = (*c)[length:]
	return int(n)
}

func (c *cursor) bytes(n int) []byte {
	if n > len(*c) {
		refuse(errCut)
	}
	b := (*c)[:n]
	*c = (*c)[n:]
	return b
}

func (c *cursor) fixed() int64 { return int64(binary.LittleEndian.Uint64(c.bytes(8))) }

// string shares the section's memory, in which only flat blocks ever change.
func (c *cursor) string() string {
	b := c.bytes(c.number())
	return unsafe.String(unsafe.SliceData(b), len(b))
}

func (o *output) typeID(id typeID) {
	o.string(id.text)
	o.string(id.brief)
	o.number(len(id.shape))
	for _, d := range id.shape {
		o.string(d.brief)
		o.string(d.underlying)
	}
}

func (c *cursor) typeID() typeID {
	id := typeID{text: c.string(), brief: c.string()}
	for range c.number() {
		id.shape = append(id.shape, definition{c.string(), c.string()})
	}
	return id
}
