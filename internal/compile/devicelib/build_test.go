package devicelib

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"warpcc/internal/sys/cache"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

const weak = `extern "C" __attribute__((weak)) `

// buildTree builds a library whose core defines f and g, and whose AMDGPU layer has one source.
func buildTree(t *testing.T, override string) (Library, error) {
	t.Helper()
	clang, err := toolchain.FindClang(t.Context(), cache.Store{})
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("WARPCC_CLANG", clang.Path)
	t.Setenv("WARPCC_HOME", t.TempDir())
	return builder{
		Spec: Spec{Clang: clang, Triple: target.AMDGPU, Parts: []Part{OpenCL}},
		tree: fstest.MapFS{
			"core/base.cpp":   {Data: []byte(weak + "int f(int x) { return x; }\n" + weak + "int g(int x) { return f(x); }")},
			"amdgpu/mine.cpp": {Data: []byte(override)},
			"nvptx/other.cpp": {Data: []byte("#error not this target's")},
		},
	}.build(t.Context())
}

func TestATargetReplacesOneFunctionAndInheritsTheRest(t *testing.T) {
	library, err := buildTree(t, weak+"int f(int x) { return x + 12345; }")
	if err != nil {
		t.Fatal(err)
	}
	want := []Symbol{
		{Name: "f", Signature: "i32 (i32)", Layer: "amdgpu", Source: "amdgpu/mine.cpp", Replaced: "core/base.cpp"},
		{Name: "g", Signature: "i32 (i32)", Layer: "core", Source: "core/base.cpp"},
	}
	if !slices.Equal(library.Symbols, want) {
		t.Errorf("got %+v", library.Symbols)
	}
}

func TestABadOverrideFailsTheBuild(t *testing.T) {
	for override, want := range map[string]string{
		weak + "int h(int x) { return x; }":  "amdgpu/mine.cpp: 'h' overrides no weak definition",
		weak + "long f(int x) { return x; }": "has the signature 'i64 (i32)', but its definition in core/base.cpp has 'i32 (i32)'",
		"int f(int x) { return x; }":         `declare it extern "C"`,
	} {
		if _, err := buildTree(t, override); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", override, err, want)
		}
	}
}

func TestSymbolsAreDescribedInOpenCLsWords(t *testing.T) {
	for name, want := range map[string][2]string{
		"__warpcc_ldexp_f32x4":     {"ldexp", "float4"},
		"__warpcc_complex_mul_f80": {"complex_mul", "long double"},
		"_Z5ldexpDv4_fi":           {"ldexp", "float4, int"},
		"_Z3clzDv16_h":             {"clz", "uchar16"},
		"__nv_ldexpf":              {"__nv_ldexpf", ""},
	} {
		if function, types := (Symbol{Name: name}).Describe(); [2]string{function, types} != want {
			t.Errorf("%s: got %q, %q", name, function, types)
		}
	}
}
