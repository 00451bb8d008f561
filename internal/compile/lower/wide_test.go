package lower

import (
	"fmt"
	"math/big"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"warpcc/internal/format/ir"
)

func parseModule(t *testing.T, text string) *ir.Module {
	t.Helper()
	module, err := ir.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

// TestWideGolden rewrites its expected files when WARPCC_UPDATE is set.
func TestWideGolden(t *testing.T) {
	input, err := os.ReadFile("testdata/wide.ll")
	if err != nil {
		t.Fatal(err)
	}
	for golden, fast := range map[string]bool{"testdata/wide.exact.ll": false, "testdata/wide.fast.ll": true} {
		module := parseModule(t, string(input))
		outcome := Run(module, Options{LongDoubleBits: 80, FastLongDouble: fast})
		if outcome.Unfinished != fast || outcome.CallsWide == fast || outcome.CallsMath || len(outcome.Findings) != 1 {
			t.Errorf("%s: %+v", golden, outcome)
		}
		if os.Getenv("WARPCC_UPDATE") != "" {
			if err := os.WriteFile(golden, module.Bytes(), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		want, _ := os.ReadFile(golden) // a missing file shows as a difference
		if diff := cmp.Diff(string(want), string(module.Bytes())); diff != "" {
			t.Errorf("%s:\n%s", golden, diff)
		}
	}
}

func TestStorageNeedsNoLibrary(t *testing.T) {
	module := parseModule(t, "@v = global fp128 0xL00000000000000003FFF000000000000\n")
	if outcome := Run(module, Options{}); outcome.CallsWide {
		t.Error("the library is wanted")
	}
	if got := string(module.Bytes()); got != "@v = global i128 u0x3fff0000000000000000000000000000\n" {
		t.Error(got)
	}
}

func TestOnlyOurAnnotationsAreTaken(t *testing.T) {
	const (
		item   = "{ ptr, ptr, ptr, i32, ptr } "
		theirs = item + "{ ptr @f, ptr @theirs, ptr @file, i32 4, ptr null }"
		ours   = item + "{ ptr addrspacecast (ptr addrspace(1) @v to ptr), ptr @ours, ptr @file, i32 7, ptr @args }"
	)
	module := parseModule(t, `@ours = constant [9 x i8] c"warpcc.x\00"
@theirs = constant [2 x i8] c"x\00"
@file = constant [5 x i8] c"k.cu\00"
@args = constant { i32, i32 } zeroinitializer
@llvm.global.annotations = appending global [2 x { ptr, ptr, ptr, i32, ptr }] [`+theirs+", "+ours+"]\n")
	found := annotations(module)
	if len(found) != 1 || found[0].name != "x" || found[0].symbol != "@v" || found[0].place != (ir.Location{File: "k.cu", Line: 7}) ||
		len(found[0].arguments) != 2 || found[0].arguments[1].Text() != "i32 0" {
		t.Fatalf("%+v", found)
	}
	dropAnnotations(module)
	if _, items := annotationItems(module); !slices.EqualFunc(items, []string{theirs}, func(got ir.Tokens, want string) bool { return got.Text() == want }) {
		t.Errorf("left %v", items)
	}
}

// LLVM 23 prints a constant in decimal where that reads back as the same bits.
func TestDecimalConstantsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom([]format{x87, binary128}).Draw(t, "format")
		field := rapid.OneOf(rapid.IntRange(0, 2), rapid.IntRange(0, infiniteExponent-1)).Draw(t, "field")
		significand := new(big.Int).SetBytes(rapid.SliceOfN(rapid.Byte(), 16, 16).Draw(t, "significand"))
		significand.Rsh(significand, uint(129-f.precision())).SetBit(significand, f.precision()-1, uint(min(field, 1)))
		number := new(big.Float).SetInt(significand)
		text := fmt.Sprintf("-%.40e", number.SetMantExp(number, max(field, 1)-exponentBias-f.precision()+1))
		if got, want := f.parseConstant(text), f.pack(true, field, significand); got.Cmp(want) != 0 {
			t.Fatalf("%s is %x, not %x", text, got, want)
		}
	})
}
