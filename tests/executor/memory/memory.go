// Package memory keeps allocations apart, so that an access outside of one is seen.
package memory

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

// Region is one allocation or variable.
type Region struct {
	Name  string
	Start uint64
	Data  []byte // nil once it is freed
}

// Bytes gives the bytes at an address, or nil unless the region has all of them.
func (r *Region) Bytes(address, size uint64) []byte {
	offset := address - r.Start
	if offset >= uint64(len(r.Data)) || size > uint64(len(r.Data))-offset {
		return nil
	}
	return r.Data[offset : offset+size]
}

// Describe says where an address lies with respect to a region.
func Describe(address uint64, name string, start, size uint64) string {
	return fmt.Sprintf("offset %d of %s, which has %d bytes", int64(address-start), name, size)
}

// Arena hands out the addresses of one range, each once.
type Arena struct {
	start, next, end uint64
	gap              uint64
	backing          []byte
	used             uint64
	regions          []*Region // in ascending order
}

// Capacity is the most that an arena holds at one time.
const Capacity = 8 << 30

// NewArena makes an arena that leaves a gap around each region. With a backing, which has the range's
// size, the regions are parts of it.
func NewArena(start, size, gap uint64, backing []byte) *Arena {
	return &Arena{start: start, next: start, end: start + size, gap: gap, backing: backing}
}

// Covers reports whether an address is in the arena's range.
func (a *Arena) Covers(address uint64) bool { return a.start <= address && address < a.end }

// Used is the size of all regions together.
func (a *Arena) Used() uint64 { return a.used }

// Allocate makes a region of zeros, or returns nil if there is no room. Its address is no better
// aligned than was asked for.
func (a *Arena) Allocate(name string, size, align uint64) *Region {
	start := Place(a.next+a.gap, align)
	if size > Capacity-a.used || start+size > a.end {
		return nil
	}
	region := &Region{Name: name, Start: start}
	if a.backing != nil {
		region.Data = a.backing[start-a.start:][:size:size]
	} else {
		region.Data = make([]byte, size)
	}
	a.next, a.used, a.regions = start+size, a.used+size, append(a.regions, region)
	return region
}

// Place gives the first address from one on that is an odd multiple of a power of two.
func Place(address, align uint64) uint64 { return (address+align-1)&^(align-1) | align }

// Free removes the region that starts at an address, and reports whether there was one.
func (a *Arena) Free(start uint64) bool {
	i, found := a.search(start)
	if found {
		a.used -= uint64(len(a.regions[i].Data))
		a.regions[i].Data = nil
		a.regions = slices.Delete(a.regions, i, i+1)
	}
	return found
}

// Nearest gives the region that holds an address or lies closest to it, or nil if there is none.
func (a *Arena) Nearest(address uint64) *Region {
	i, found := a.search(address)
	switch {
	case len(a.regions) == 0:
		return nil
	case found || i == 0:
		return a.regions[i]
	}
	before := a.regions[i-1]
	if end := before.Start + uint64(len(before.Data)); i < len(a.regions) && address >= end && a.regions[i].Start-address < address-end {
		return a.regions[i]
	}
	return before
}

func (a *Arena) search(address uint64) (int, bool) {
	return slices.BinarySearchFunc(a.regions, address, func(r *Region, address uint64) int { return cmp.Compare(r.Start, address) })
}

// Junk is what the nth word that nothing has written holds. No byte of it is 0 or 1.
func Junk(n uint64) uint64 {
	n = (n + 1) * 0x9e3779b97f4a7c15
	return n ^ n>>29 | 0x0202020202020202
}

// Spoil fills memory with junk. Of a huge allocation it fills the start, so that the rest costs nothing.
func Spoil(data []byte, seed uint64) {
	const most = 64 << 20
	data = data[:min(len(data), most)]
	for seed <<= 24; len(data) >= 8; seed, data = seed+1, data[8:] {
		binary.LittleEndian.PutUint64(data, Junk(seed))
	}
	Store(data, Junk(seed))
}

// Load reads a little-endian number of up to eight bytes.
func Load(data []byte) (value uint64) {
	switch len(data) {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	}
	for i, b := range data {
		value |= uint64(b) << (8 * i)
	}
	return value
}

// Store writes the low bytes of a number.
func Store(data []byte, value uint64) {
	switch len(data) {
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(value))
	case 8:
		binary.LittleEndian.PutUint64(data, value)
	default:
		for i := range data {
			data[i] = byte(value >> (8 * i))
		}
	}
}
