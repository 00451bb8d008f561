package lower

import (
	"strings"

	"warpcc/internal/format/ir"
)

// allowFusion marks every sum and product as fit for fusing. From source Clang tells its back end
// that once and for all, but for IR it has no such option, and libdevice's functions would round
// differently in a module that takes the detour.
func allowFusion(module *ir.Module) {
	for function := range module.All(ir.Definition) {
		for i, line := range function.Body {
			result, rest, _ := strings.Cut(line, " = ")
			opcode, operands, _ := strings.Cut(rest, " ")
			if (opcode == "fadd" || opcode == "fsub" || opcode == "fmul") && !strings.Contains(operands, "contract ") {
				function.Body[i] = result + " = " + opcode + " contract " + operands
			}
		}
	}
}
