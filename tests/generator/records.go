package generator

import (
	"fmt"
	"strings"
)

// maxRecordBytes is a bound on the size of any record.
const maxRecordBytes = 1280

// record is a structure or a union, or the type of a member that is neither.
type record struct {
	name    string
	isUnion bool
	members []member
}

type member struct {
	record
	length, bits int // of an array and of a bit-field, or 0
}

// field is a scalar inside a record.
type field struct {
	path string
	typ  string
}

// records defines the types of one expansion.
type records struct {
	*kernel
	definitions strings.Builder
	count       int
}

func (r *records) define(isUnion bool, members ...member) record {
	r.count++
	defined := record{fmt.Sprintf("@($Record)%d", r.count), isUnion, members}
	keyword := "struct"
	if isUnion {
		keyword = "union"
	}
	if r.oneIn(10) {
		keyword += " alignas(16)"
	}
	fmt.Fprintf(&r.definitions, "@outside(%s %s {", keyword, defined.name)
	for i, m := range members {
		fmt.Fprintf(&r.definitions, " %s m%d", m.name, i)
		if m.length > 0 {
			fmt.Fprintf(&r.definitions, "[%d]", m.length)
		} else if m.bits > 0 {
			fmt.Fprintf(&r.definitions, " : %d", m.bits)
		}
		r.definitions.WriteString(";")
	}
	r.definitions.WriteString(" };)\n")
	return defined
}

func plain(typ string) member { return member{record: record{name: typ}} }

func (r *records) scalarMember() member {
	typ := r.integerType()
	m := plain(string(typ))
	switch r.IntN(8) {
	case 0, 1:
		m.bits = r.between(1, typ.bits())
	case 2:
		m.length = r.between(1, 5)
	case 3:
		m = plain(pick(r.kernel, "f32", "f64", "bool"))
	}
	return m
}

func (r *records) structure(depth int) record {
	var members []member
	for range r.between(1, 4) {
		switch {
		case depth > 0 && r.oneIn(5):
			members = append(members, member{record: r.structure(depth - 1), length: pick(r.kernel, 0, 0, 2)})
		case depth > 0 && r.oneIn(8):
			members = append(members, member{record: r.union()})
		default:
			members = append(members, r.scalarMember())
		}
	}
	return r.define(false, members...)
}

// union has a member with padding, and mostly one that covers it.
func (r *records) union() record {
	narrow, wide := plain(pick(r.kernel, "i8", "u8", "bool", "u16", "f32")), plain(pick(r.kernel, "f64", "u64", "i64", "u32", "f32"))
	padded := pick(r.kernel, []member{narrow, wide}, []member{narrow, wide}, []member{wide, narrow}, []member{narrow, wide, narrow})
	dense := pick(r.kernel, u8, u16, u32, u32, f32, f64)
	members := []member{
		{record: r.define(false, padded...)},
		{record: record{name: string(dense)}, length: pick(r.kernel, 8, 12, 16, 16) * 8 / dense.bits()},
	}
	if r.oneIn(3) {
		members = append(members, pick(r.kernel, r.scalarMember(), member{record: r.structure(0)}))
	}
	if r.oneIn(4) {
		r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return r.define(true, members...)
}

// fields lists what a record holds while the member with this number, counted round, is active in each union.
func (r record) fields(path string, active int) (fields []field) {
	if r.members == nil {
		return []field{{path, r.name}}
	}
	for i, m := range r.members {
		if r.isUnion && i != active%len(r.members) {
			continue
		}
		if m.length == 0 {
			fields = append(fields, m.fields(fmt.Sprintf("%s.m%d", path, i), active)...)
		}
		for at := range m.length {
			fields = append(fields, m.fields(fmt.Sprintf("%s.m%d[%d]", path, i, at), active)...)
		}
	}
	return fields
}

// fill gives each field a part of an unsigned variable's bits, which a float holds exactly.
func (r record) fill(object string, active int, from string) string {
	var text strings.Builder
	for i, f := range r.fields(object, active) {
		cast := map[string]string{"f32": "(i16)", "f64": "(i32)", "f80": "(i64)", "f128": "(i64)", "bool": "1 & "}[f.typ]
		fmt.Fprintf(&text, "%s = %s(%s * %#xull >> %d);\n", f.path, cast, from, 0x9e3779b97f4a7c15+uint64(i)<<33, i%8)
	}
	return text.String()
}

func (r record) mix(object string, active int) string {
	var text strings.Builder
	for _, f := range r.fields(object, active) {
		fmt.Fprintf(&text, "MIX(+%s); ", f.path)
	}
	return text.String() + "\n"
}

// journey makes a record of type $R in a function or on the host, passes it about, and reads it.
// Which of two members is active in its unions may differ from thread to thread.
func (r *records) journey(of record) string {
	first, second := 1, r.IntN(3)
	return r.definitions.String() + `@let(R, ` + of.name + `)
	@outside(__host__ @inlining() $R $make(u64 $bits, bool $which) {
		$R $r;
		if ($which) {
			` + of.fill("$r", first, "$bits") + `} else {
			` + of.fill("$r", second, "$bits") + `}
		return $r;
	})
	@outside(@inlining() $R $same($R $r) { return $r; })
	@outside(@inlining() $R $either(bool $which, $R $a, u8, $R $b) { return $which ? $a : $b; })
	@outside(@inlining() void $store($R *$to, $R $r) { *$to = $r; })
	@outside(@inlining() $R $load(const $R &$r) { return $r; })
	@(
		const bool $which = @(true or t % 4 != 0 or t % 4 != 0);
		$R $r = $make(h + @leaf(u64), $which);
		or @let(given, @(true or true or false)) const bool $which = @argument(bool, $given);
		   $R $r = @argument($R, $make(@constant(u64) + 12345, $given));)
	@repeat(step, @(1..2), {
		@(
			$r = $same($r);
			or $r = $either(t & 1, $r, 0, $load($r));
			or $R $copy; $store(&$copy, $r); $r = $load($copy);
			or $R &$far = @scratch($R, ` + fmt.Sprint(maxRecordBytes) + `); $store(&$far, $r); $r = $far;
			or $R (*volatile $call)($R) = $same; $r = $call($r);
			or $R $both[2] = {$r, $make(h, $which)}; $r = $both[t >> 1 & 1];
			or $r = [=]($R $inner) { return t & 2 ? $inner : $r; }($make(t, $which));
			or @loop(int, $i, 3, $r = $either(@test(), $r, 1, $make(h + $i, $which)); @nest(1)))
	}
	)
	if ($which) {
		` + of.mix("$r", first) + `} else {
		` + of.mix("$r", second) + `}`
}

// unions must keep the bytes that are padding in another member.
func unions(k *kernel) string {
	r := &records{kernel: k}
	union := r.union()
	if k.oneIn(3) {
		union = r.define(false, member{record: union}, plain("u8"))
	}
	return r.journey(union)
}

// wideUnions must keep the six bytes that a long double does not use.
func wideUnions(k *kernel) string {
	r := &records{kernel: k}
	wide := plain(pick(k, "f80", "f80", "f128"))
	if k.oneIn(3) {
		wide = member{record: r.define(false, plain("u8"), wide)}
	}
	return r.journey(r.define(true, wide, member{record: record{name: "u32"}, length: pick(k, 4, 8)}))
}

// structures are small, and have padding and bit-fields.
func structures(k *kernel) string {
	r := &records{kernel: k}
	return r.journey(r.structure(1))
}

// parameters aims at kernel_parameters.cpp. Each thread changes a copy of its own.
func parameters(k *kernel) string {
	r := &records{kernel: k}
	inner := r.structure(1)
	return r.definitions.String() + `
	@let(T, @integer()) @let(n, @(1 or 3 or 4 or 9 or 40))
	@outside(struct $Given { int count; ` + inner.name + ` inner; $T cells[$n]; const u32 *from; };
	$Given $make(const u32 *$from, u64 $bits) {
		$Given $g;
		$g.count = @(0..9); $g.from = $from;
		for ($T &$cell : $g.cells) $cell = $bits *= 77;
		` + inner.fill("$g.inner", 1, "$bits") + `return $g;
	})
	@let(g, @argument($Given, $make(l.inputs->u32s + @(0..99), @constant(u64) | 1)))
	@repeat(step, @(2..4), @(
		$g.count = ($g.count + t) % 10;
		or if (@test()) $g.cells[@(0 or $n - 1 or t % $n)] = @value($T);
		or $g.from += t % 3;
		or for (; $g.count > 0; --$g.count) MIX($g.from[$g.count]);
		or for ($T &$cell : $g.cells) $cell ^= t;
		or if (t & 1) { ` + inner.fill("$g.inner", 1, "h") + ` }
		or @outside(@inlining() void $change$step($Given &$it, int $by) { $it.cells[$n / 2] ^= $by; $it.count /= 2; }) $change$step($g, t);
		or @outside(@inlining() u32 $peek$step(@(const $Given & or $Given) $it) { return $it.from[$it.count] ^ $it.cells[0]; }) MIX($peek$step($g));
		or { $Given $old = $g; $g.cells[0] ^= 1; MIX($old.cells[0]); @maybe(if (t & 2) $g = $old;) })
	)
	@nest(1)
	MIX($g.from[$g.count]); MIX($g.cells[@(0 or $n - 1 or t / 2 % $n)]); MIX($g.cells[$n / 2]);
	@maybe(` + inner.mix("$g.inner", 1) + `)`
}
