package pass

import (
	"strings"
	"testing"

	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
)

func TestRefusedWideTypeNamesThePackageOnce(t *testing.T) {
	const refusal = ": error: 'x' requires 128 bit size 'long double' type support, but target 'nvptx64-nvidia-cuda' does not support it\n"
	messages := diag.Parse("k.cu:1:1: error: expected ';'\nk.cu:2:3" + refusal + "k.cu:4:5" + refusal)
	explainStorageOnly(plan.Pass{Lowering: plan.Lowering{Always: true}}, messages)
	for i, want := range []bool{false, true, false} {
		if strings.Contains(messages[i].Rendered, "libclang-N-dev") != want {
			t.Errorf("message %d: %s", i, messages[i].Rendered)
		}
	}
}
