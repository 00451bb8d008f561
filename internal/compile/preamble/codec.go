package preamble

import (
	"encoding/binary"
	"unsafe"

	"warpcc/internal/sys/cache"
)

// codec moves a manifest to or from its stored form: numbers as varints, and text and lists after their
// length. Every pass reads several manifests, and encoding/gob took a seventh of the driver's time.
type codec struct {
	reading bool
	damaged bool
	data    []byte // what has been written, or is left to read
	text    string // what is left to read again, for strings to share
}

func (m *manifest) encode() []byte {
	var c codec
	c.manifest(m)
	return c.data
}

// decodeManifest keeps data, which must not change afterwards.
func decodeManifest(data []byte) (*manifest, bool) {
	text := unsafe.String(unsafe.SliceData(data), len(data))
	c, m := codec{reading: true, data: data, text: text}, new(manifest)
	c.manifest(m)
	return m, !c.damaged && len(c.data) == 0
}

func (c *codec) manifest(m *manifest) {
	c.file(&m.PCH)
	c.strings((*string)(&m.Parent), &m.ParentPCH, &m.Source, &m.CurrentDir, &m.Printed, &m.Refusal)
	numbers(c, &m.From, &m.To, &m.UsableUnits)
	c.file(&m.Spellings)
	list(c, &m.Files, c.file)
	list(c, &m.Directories, c.directory)
	list(c, &m.SearchDirs, c.string)
	c.string((*string)(&m.Names))
	c.bytes((*[]byte)(&m.Words))
}

func (c *codec) file(f *file) {
	c.string(&f.Path)
	isSystem := 0
	if f.IsSystem {
		isSystem = 1
	}
	numbers(c, &isSystem)
	f.IsSystem = isSystem != 0
	c.stamp(&f.Stamp)
	numbers(c, &f.Hash.Hi, &f.Hash.Lo)
}

func (c *codec) directory(d *directory) {
	c.string(&d.Path)
	c.stamp(&d.Stamp)
	c.string((*string)(&d.Absent))
}

func (c *codec) stamp(s *cache.Stamp) {
	numbers(c, &s.Size, &s.Modified, &s.Changed)
	numbers(c, &s.Inode)
}

func (c *codec) strings(all ...*string) {
	for _, s := range all {
		c.string(s)
	}
}

func (c *codec) string(s *string) {
	if size := c.length(len(*s)); c.reading {
		*s = c.text[:size]
		c.skip(size)
	} else {
		c.data = append(c.data, *s...)
	}
}

func (c *codec) bytes(b *[]byte) {
	if size := c.length(len(*b)); c.reading {
		*b = c.data[:size:size]
		c.skip(size)
	} else {
		c.data = append(c.data, *b...)
	}
}

func list[T string | file | directory](c *codec, items *[]T, each func(*T)) {
	if count := c.length(len(*items)); c.reading {
		*items = make([]T, count)
	}
	for i := range *items {
		each(&(*items)[i])
	}
}

// length never reads as more than the bytes that are left, since each item takes at least one.
func (c *codec) length(count int) int {
	numbers(c, &count)
	if c.reading && (count < 0 || count > len(c.data)) {
		c.damaged = true
		return 0
	}
	return count
}

func numbers[T int | int64 | uint64](c *codec, all ...*T) {
	for _, number := range all {
		if !c.reading {
			c.data = binary.AppendUvarint(c.data, uint64(*number))
		} else if value, size := binary.Uvarint(c.data); size > 0 {
			*number = T(value)
			c.skip(size)
		} else {
			c.damaged = true
		}
	}
}

func (c *codec) skip(size int) { c.data, c.text = c.data[size:], c.text[size:] }
