package pass

import (
	"bytes"
	"fmt"
	"os"
	"regexp"

	"warpcc/internal/plan"
)

func editPTX(path string, edit func(ptx []byte) []byte) error {
	ptx, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, edit(ptx), 0o666)
}

// withHeader names the real target in PTX that Clang wrote for an older stand-in.
func withHeader(ptx []byte, header plan.PTXHeader) []byte {
	ptx = replaceOperand(ptx, ".version", fmt.Sprintf("%d.%d", header.Version/10, header.Version%10))
	return replaceOperand(ptx, ".target", header.Target.Real())
}

// withDebugSections adds the two that LLVM leaves out of a module with no code. Under -G ptxas
// would warn of them.
func withDebugSections(ptx []byte) []byte {
	if !bytes.Contains(ptx, []byte("\t.debug_macinfo")) || bytes.Contains(ptx, []byte("\t.debug_info")) {
		return ptx
	}
	return append(ptx, "\t.section\t.debug_abbrev\t{\t}\n\t.section\t.debug_info\t{\t}\n"...)
}

// replaceOperand changes the first operand of a directive's first use.
func replaceOperand(ptx []byte, directive, operand string) []byte {
	start := "\n" + directive + " "
	before, after, found := bytes.Cut(ptx, []byte(start))
	end := bytes.IndexAny(after, ",\r\n")
	if !found || end < 0 {
		return ptx
	}
	return bytes.Join([][]byte{before, after[end:]}, []byte(start+operand))
}

// withSharedDefined defines the shared variables of known size that a whole program only declares, as nvcc does. ptxas
// would do the same, with a warning.
func withSharedDefined(ptx []byte) []byte {
	const declared = ".extern .shared "
	if !bytes.Contains(ptx, []byte(declared)) {
		return ptx
	}
	defined := make([]byte, 0, len(ptx))
	for line := range bytes.Lines(ptx) {
		if bytes.HasPrefix(line, []byte(declared)) && !bytes.Contains(line, []byte("[]")) {
			line = line[len(".extern "):]
		}
		defined = append(defined, line...)
	}
	return defined
}

// withShortsWrapping does without neg.s16 and abs.s16. Where their result is widened, ptxas gives 32768 for -32768.
func withShortsWrapping(ptx []byte) []byte {
	if !bytes.Contains(ptx, []byte("neg.s16")) && !bytes.Contains(ptx, []byte("abs.s16")) {
		return ptx
	}
	const operands = `\.s16 \t(%rs\d+), (%rs\d+);` // as LLVM writes them
	ptx = regexp.MustCompile(`\tneg`+operands).ReplaceAll(ptx, []byte("\tmul.lo.s16 \t$1, $2, -1;"))
	return regexp.MustCompile(`\tabs`+operands).ReplaceAll(ptx,
		[]byte("\t{ .reg .b32 %wide; cvt.s32.s16 %wide, $2; abs.s32 %wide, %wide; cvt.u16.u32 $1, %wide; }"))
}
