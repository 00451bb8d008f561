package generator

import (
	"slices"
	"testing"
)

// A failure is reproduced from its seed and its number alone.
func TestKernelDependsOnlyOnSeedAndNumber(t *testing.T) {
	short, long, other := Generate(3, 50), Generate(3, 200), Generate(13, 50)
	for i, kernel := range short.Kernels {
		if kernel.source != long.Kernels[i].source {
			t.Errorf("kernel %d differs in a longer program", i)
		}
		if kernel.source == other.Kernels[i].source {
			t.Errorf("kernel %d is the same for another seed", i)
		}
	}
}

func TestQuickProgramsHaveEveryFamily(t *testing.T) {
	missing := families()
	for _, program := range Quick() {
		for _, kernel := range program.Kernels {
			missing = slices.DeleteFunc(missing, func(f family) bool { return f.name == kernel.Families[0] })
		}
	}
	for _, f := range missing {
		t.Errorf("no kernel of %s", f.name)
	}
}
