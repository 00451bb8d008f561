package ir

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const sample = `; ModuleID = 'k.cu'
%"struct.a b" = type { i32, fp128 }
@"caf\C3\A9" = global [2 x i8] c"};"

define internal noundef { fp128, i32 } @f(ptr addrspace(1) byval(%"struct.a b") %0, <2 x float> %1) #0 !dbg !2 {
  %3 = tail call contract float @g(ptr @"caf\C3\A9", { i8, i8 } { i8 1, i8 2 }) #1, !dbg !3, !range !4
  ret void

4:                                                ; preds = %2
}
declare align 8 dereferenceable(4) ptr addrspace(3) @g(ptr, ...)
attributes #0 = { nounwind }
!1 = !DIFile(filename: "k \22x\22.cu", directory: "src")
!2 = distinct !DISubprogram(name: "f", scope: !1, file: !1, line: 4)
!3 = !DILocation(line: 7, column: 12, scope: !2, inlinedAt: !9)
`

func parseSample(t *testing.T) *Module {
	t.Helper()
	module, err := Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func texts(parts []Tokens) (all []string) {
	for _, part := range parts {
		all = append(all, part.Text())
	}
	return all
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestModulePrintsAsItWasRead(t *testing.T) {
	expect(t, string(parseSample(t).Bytes()), sample)
	crlf, err := Parse(strings.ReplaceAll(sample, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, string(crlf.Bytes()), sample)
}

func TestTruncatedModuleIsRefused(t *testing.T) {
	truncated, _, _ := strings.Cut(sample, "ret void")
	if _, err := Parse(truncated); err == nil {
		t.Error("no error")
	}
}

func TestEntriesAreNamed(t *testing.T) {
	kinds := map[string]EntryKind{}
	for name, entry := range parseSample(t).Index() {
		kinds[name] = entry.Kind
	}
	expect(t, kinds, map[string]EntryKind{`%"struct.a b"`: Type, `@"caf\C3\A9"`: Variable, "@f": Definition,
		"@g": Declaration, "#0": Attributes, "!1": Node, "!2": Node, "!3": Node})
}

func TestSignature(t *testing.T) {
	index := parseSample(t).Index()
	result, parameters := index["@f"].Signature()
	expect(t, result.Text(), "{ fp128, i32 }")
	expect(t, texts(parameters), []string{`ptr addrspace(1) byval(%"struct.a b") %0`, "<2 x float> %1"})
	typ, _ := parameters[0].CutType()
	expect(t, typ.Text(), "ptr addrspace(1)")
	result, _ = index["@g"].Signature()
	expect(t, result.Text(), "ptr addrspace(3)")
}

func TestInstructionAndItsLocation(t *testing.T) {
	index := parseSample(t).Index()
	body := index["@f"].Body
	call := ParseInstruction(body[0])
	expect(t, call.String(), strings.Replace(body[0], "tail ", "", 1))
	callee, arguments := call.Callee()
	expect(t, append(texts(arguments), callee), []string{`ptr @"caf\C3\A9"`, "{ i8, i8 } { i8 1, i8 2 }", "@g"})
	where := index.Locate(call.Attachment("!dbg"))
	where.File = strings.ReplaceAll(where.File, `\`, "/")
	expect(t, where, Location{File: `src/k "x".cu`, Line: 7, Column: 12, InlinedAt: "!9"})
	expect(t, index.Locate(ParseInstruction(body[1]).Attachment("!dbg")), Location{})
	expect(t, ParseInstruction(body[3]).Opcode, "")
}

func TestAnyLineSurvivesTokenizing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.StringOf(rapid.RuneFrom([]rune(`%@!#$"\;:,=<>()[]{} a1.+-é`))).Draw(t, "line")
		tokens := Tokenize(line)
		if strings.TrimRight(tokens.String(), " ") != strings.TrimRight(line, " ") {
			t.Fatalf("came back as %q", tokens.String())
		}
		for i, token := range tokens {
			token.Value()
			tokens.Inside(i).CutType()
		}
		ParseInstruction("call " + line).Callee()
	})
}

func TestQuotedTextComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := string(rapid.SliceOf(rapid.Byte()).Draw(t, "text"))
		if tokens := Tokenize("@" + Quote(text)); len(tokens) != 1 || tokens[0].Value() != text {
			t.Fatalf("came back as %v", tokens)
		}
	})
}
