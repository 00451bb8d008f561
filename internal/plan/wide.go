package plan

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"warpcc/plugin"
)

const longDoubleFlag = "-mlong-double-"

// longDoubleBits names the host's format of long double: 80 for x87's, 128 for binary128, 64 for double's.
func (b *builder) longDoubleBits() int {
	for _, flag := range slices.Backward(b.Host.Flags) {
		if digits, ok := strings.CutPrefix(flag, longDoubleFlag); ok {
			if bits, err := strconv.Atoi(digits); err == nil {
				return bits
			}
		}
	}
	switch triple := b.Toolchain.Host.Triple; {
	case strings.Contains(triple, "msvc"):
		return 64
	case strings.HasPrefix(triple, "x86_64"):
		return 80
	case strings.HasPrefix(triple, "aarch64") && strings.Contains(triple, "linux"):
		return 128
	default:
		return 64
	}
}

// wideTypeFlags give the GPU the host's long double. Left alone, Clang makes it a double there.
func (b *builder) wideTypeFlags() []string {
	var lowering plugin.Options
	if b.Device.FastLongDouble {
		lowering.FastLongDouble = b.longDoubleBits()
	}
	return append(frontEnd(longDoubleFlag+strconv.Itoa(b.longDoubleBits())), lowering.Flags()...)
}

// wideTypeMacros lead overlay/quadmath.h to GCC's header.
func (b *builder) wideTypeMacros() (flags []string) {
	for _, flag := range b.Toolchain.Host.ClangFlags {
		if dir, ok := strings.CutPrefix(flag, "--gcc-install-dir="); ok {
			flags = append(flags, "-D__WARPCC_GCC_QUADMATH_H="+strconv.Quote(filepath.Join(dir, "include", "quadmath.h")))
		}
	}
	return flags
}
