package generator

import (
	"fmt"
	"strconv"
)

// scalar is one of the harness's names for an arithmetic type.
type scalar string

const (
	i8   scalar = "i8"
	u8   scalar = "u8"
	i16  scalar = "i16"
	u16  scalar = "u16"
	i32  scalar = "i32"
	u32  scalar = "u32"
	i64  scalar = "i64"
	u64  scalar = "u64"
	i128 scalar = "i128"
	u128 scalar = "u128"
	f32  scalar = "f32"
	f64  scalar = "f64"
	f80  scalar = "f80"
	f128 scalar = "f128"
)

func (s scalar) bits() int {
	if s == "int" {
		return 32
	}
	return number(string(s[1:]))
}

func (s scalar) isFloat() bool    { return s[0] == 'f' }
func (s scalar) isInteger() bool  { return !s.isFloat() }
func (s scalar) isSigned() bool   { return s[0] == 'i' }
func (s scalar) unsigned() scalar { return scalar("u" + strconv.Itoa(s.bits())) }

// wrapping gives the type in which arithmetic on an integer cannot overflow, since it is not promoted to int.
func (s scalar) wrapping() scalar { return scalar("u" + strconv.Itoa(max(s.bits(), 32))) }

func (s scalar) largest() string {
	if s.isSigned() {
		return fmt.Sprintf("(%s)((%s)-1 >> 1)", s, s.unsigned())
	}
	return fmt.Sprintf("(%s)-1", s)
}

func (s scalar) suffix() string { return map[scalar]string{f32: "f", f80: "l", f128: "f128"}[s] }

func (k *kernel) integerType() scalar { return pick(k, i8, u8, i16, u16, i32, i32, u32, u32, i64, u64) }

func (k *kernel) value(typ scalar, depth int) string {
	if typ.isFloat() {
		return k.floatValue(typ, depth)
	}
	return k.integerValue(typ, depth)
}

// constant crowds around the values at which arithmetic changes its ways.
func (k *kernel) constant(typ scalar) string {
	if typ.isFloat() {
		return k.floatConstant(typ)
	}
	switch k.IntN(4) {
	case 0:
		return fmt.Sprintf("(%s)(((%s)1 << %d) + %d)", typ, typ.wrapping(), pick(k, typ.bits()-1, typ.bits()/2, k.IntN(typ.bits())), k.between(-1, 1))
	case 1:
		if typ.bits() > 64 {
			return fmt.Sprintf("(%s)((u128)%#xull << 64 | %#xull)", typ, k.Uint64(), k.Uint64())
		}
		return fmt.Sprintf("(%s)%#xull", typ, k.Uint64()>>(64-typ.bits()))
	}
	return fmt.Sprintf("(%s)%d", typ, k.between(-4, 12))
}
