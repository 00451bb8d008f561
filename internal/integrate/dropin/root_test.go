package dropin

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"warpcc/internal/toolchain"
)

func TestFlatToolkitGetsATargetDirectory(t *testing.T) {
	root := t.TempDir()
	cuda := toolchain.CUDA{Root: root, IncludeDir: filepath.Join(root, "include"), LibraryDir: filepath.Join(root, "lib64")}
	if err := os.Mkdir(cuda.LibraryDir, 0o777); err != nil {
		t.Fatal(err)
	}
	links := rootLinks("warpcc", cuda)
	if !slices.ContainsFunc(links, func(l link) bool {
		inTargets, _ := filepath.Match("targets/*-linux/lib", l.name)
		return inTargets && l.target == cuda.LibraryDir
	}) {
		t.Errorf("no library directory under targets: %v", links)
	}
}
