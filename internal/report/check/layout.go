package check

import (
	"cmp"
	"fmt"
	"slices"

	"warpcc/internal/report/diag"
)

// pair is a type on the host and its counterpart on a GPU.
type pair struct{ host, device TypeID }

// difference is the first reason why the bytes of a value mean something else on the GPU.
type difference struct {
	path     string // from the value to the member, such as ".bounds[0].x"; empty if it is the value itself
	fact     string // what is wrong with that member, such as "exists only on the host"
	member   diag.Place
	retyped  string // the host's type, for a number that has another on the GPU
	owner    Type   // the innermost record on the path
	captured bool   // whether the path goes through a lambda
}

// part is a value's member, or what one points to.
type part struct {
	path  string
	types pair
}

// layouts compares the types of two passes. Correct code may spell the same bytes differently on each
// side, such as __half for unsigned short or a char array for a whole struct, so only these count:
// sizes, the offsets of members with the same name, floats against other numbers, and captures.
type layouts struct {
	host, device []Type
	gpu          string
	known        map[pair]*difference
	pointees     []part // found by compare, for the caller to follow
}

// compare returns nil if the types agree. It lists a record's pointers only the first time.
func (l *layouts) compare(types pair) *difference {
	host, device := l.host[types.host], l.device[types.device]
	if host.Kind == Pointer && device.Kind == Pointer {
		l.pointees = append(l.pointees, part{types: pair{host.Element, device.Element}})
		return nil
	}
	found, known := l.known[types]
	if !known {
		found = l.compareAnew(host, device)
		l.known[types] = found
	}
	return found
}

func (l *layouts) compareAnew(host, device Type) *difference {
	var inside *difference
	switch {
	case host.Kind == Opaque || device.Kind == Opaque:
		return nil
	case host.Kind == Array && device.Kind == Array:
		// Arrays of other integers, such as int[2] and long[1], are ways to reserve the same bytes.
		if first, second := l.host[host.Element], l.device[device.Element]; first.Name == second.Name || first.Size == second.Size ||
			areOtherFloats(innermost(l.host, first), innermost(l.device, second)) {
			inside = l.within("[0]", pair{host.Element, device.Element})
		}
	case host.hasMembers() && device.hasMembers():
		inside = l.compareMembers(host, device)
	}
	switch {
	case inside != nil:
		return inside
	case host.Size != device.Size || host.precision() != device.precision() && host.isScalar() && device.isScalar():
		found := &difference{fact: l.contrast(host, device)}
		if host.isScalar() {
			found.retyped = host.Name
		}
		return found
	default:
		return nil
	}
}

func innermost(types []Type, t Type) Type {
	for t.Kind == Array {
		t = types[t.Element]
	}
	return t
}

func areOtherFloats(host, device Type) bool {
	return host.Kind == Float && device.Kind == Float && host.precision() != device.precision()
}

func (t Type) hasMembers() bool { return t.Kind == Record || t.Kind == Lambda }

func (t Type) isScalar() bool { return t.Kind == Integer || t.Kind == Float || t.Kind == Pointer }

// precision is 0 for an integer, and for a 16-bit float, which hosts often keep in one.
func (t Type) precision() int {
	if t.Size <= 2 {
		return 0
	}
	return t.Precision
}

func (l *layouts) contrast(host, device Type) string {
	switch {
	case host.Name != device.Name:
		return fmt.Sprintf("is '%s' on the host but '%s' on %s", host.Name, device.Name, l.gpu)
	case host.Size != device.Size:
		return fmt.Sprintf("is %s on the host but %s on %s", bytes(host.Size), bytes(device.Size), l.gpu)
	default:
		return fmt.Sprintf("has %d bits of precision on the host but %d on %s", host.Precision, device.Precision, l.gpu)
	}
}

// follow compares a part of a value, and puts its path before those of the pointers that it holds.
func (l *layouts) follow(to part) *difference {
	earlier := len(l.pointees)
	found := l.compare(to.types)
	for i := range l.pointees[earlier:] {
		l.pointees[earlier+i].path = to.path + l.pointees[earlier+i].path
	}
	return found
}

// within compares a member or an element, and gives a difference's path from the whole.
func (l *layouts) within(step string, types pair) *difference {
	found := l.follow(part{step, types})
	if found == nil {
		return nil
	}
	outer := *found
	outer.path = step + outer.path
	return &outer
}

func (l *layouts) compareMembers(host, device Type) *difference {
	var first *difference
	matches := matchMembers(host.Members, device.Members)
	for _, match := range matches {
		if host.Size == device.Size && match.isViewOfNamesakes(matches) {
			continue
		}
		// A member in padding or under another name does no harm, but a lambda's code reads every capture.
		first = cmp.Or(first, l.compareMember(match, host.Size != device.Size || host.Kind == Lambda))
	}
	if first == nil {
		return nil
	}
	if first.owner.Kind == "" {
		first.owner = host
	}
	first.captured = first.captured || host.Kind == Lambda
	return first
}

func (l *layouts) compareMember(m match, strict bool) *difference {
	either := cmp.Or(m.host, m.device)
	step := "." + either.Name
	found := &difference{path: step, member: either.Place}
	switch {
	case m.host == nil && strict:
		found.fact = "exists only on " + l.gpu
	case m.device == nil && strict, m.host != nil && m.device != nil && m.host.Name != m.device.Name && strict:
		found.fact = "exists only on the host"
	case m.host == nil || m.device == nil:
		return nil
	case m.host.Name != m.device.Name:
		host, device := l.host[m.host.Type], l.device[m.device.Type]
		if !host.isScalar() || !device.isScalar() || host.Size != device.Size || host.precision() == device.precision() {
			return nil
		}
		found.fact = fmt.Sprintf("is '%s' on the host, where %s has '%s %s'", host.Name, l.gpu, device.Name, m.device.Name)
	default:
		return l.compareNamesakes(*m.host, *m.device, found)
	}
	return found
}

func (l *layouts) compareNamesakes(host, device Member, found *difference) *difference {
	inner := l.within(found.path, pair{host.Type, device.Type})
	switch {
	case inner != nil:
		inner.member = cmp.Or(inner.member, host.Place)
		return inner
	case host.Offset != device.Offset:
		found.fact = fmt.Sprintf("is at %s on the host but at %s on %s", offset(host.Offset), offset(device.Offset), l.gpu)
	case host.Width != device.Width:
		found.fact = fmt.Sprintf("is %d bits wide on the host but %d on %s",
			cmp.Or(host.Width, 8*l.host[host.Type].Size), cmp.Or(device.Width, 8*l.device[device.Type].Size), l.gpu)
	default:
		return nil
	}
	return found
}

// match is a member on each side. One may be missing.
type match struct{ host, device *Member }

// matchMembers pairs members by name, then the rest by offset, and orders the pairs by offset.
func matchMembers(host, device []Member) (matches []match) {
	named := map[string][]*Member{} // bases and packs repeat names
	for i := range device {
		named[device[i].Name] = append(named[device[i].Name], &device[i])
	}
	taken := map[*Member]bool{}
	for i := range host {
		next := match{host: &host[i]}
		if namesakes := named[host[i].Name]; len(namesakes) > 0 {
			next.device, named[host[i].Name] = namesakes[0], namesakes[1:]
			taken[next.device] = true
		}
		matches = append(matches, next)
	}
	for i := range device {
		if taken[&device[i]] {
			continue
		}
		if j := slices.IndexFunc(matches, func(m match) bool { return m.device == nil && m.host.Offset == device[i].Offset }); j >= 0 {
			matches[j].device = &device[i]
		} else {
			matches = append(matches, match{device: &device[i]})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.lastOffset(), b.lastOffset()) })
	return matches
}

// isViewOfNamesakes reports whether each side adds a member of its own to a union that both have.
func (m match) isViewOfNamesakes(all []match) bool {
	return m.host != nil && m.device != nil && m.host.Name != m.device.Name && slices.ContainsFunc(all, func(other match) bool {
		return other.host != nil && other.device != nil && other.host.Name == other.device.Name &&
			other.host.Offset == m.host.Offset && other.device.Offset == m.device.Offset
	})
}

// lastOffset puts a member that only one side has before the member that it displaces.
func (m match) lastOffset() int64 {
	return max(cmp.Or(m.host, m.device).Offset, cmp.Or(m.device, m.host).Offset)
}

func bytes(count int64) string {
	if count == 1 {
		return "1 byte"
	}
	return fmt.Sprintf("%d bytes", count)
}

func offset(bits int64) string {
	if bits%8 != 0 {
		return fmt.Sprintf("bit %d", bits)
	}
	return fmt.Sprintf("offset %d", bits/8)
}
