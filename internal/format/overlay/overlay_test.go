package overlay

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"warpcc/internal/sys/cache"
	"warpcc/internal/toolchain"
)

func TestClangReadsAnyBytesInAPath(t *testing.T) {
	clang, err := toolchain.FindClang(t.Context(), cache.Store{})
	if err != nil {
		t.Fatal(err)
	}
	var name []byte
	for c := range 256 {
		if c != 0 && c != '/' {
			name = append(name, byte(c))
		}
	}
	seen, contents, overlay := filepath.Join(t.TempDir(), string(name)), filepath.Join(t.TempDir(), string(name)), filepath.Join(t.TempDir(), "overlay")
	for order, want := range map[Order]string{OverlayFirst: "from_overlay", DiskFirst: "from_disk"} {
		for path, text := range map[string][]byte{seen: []byte("from_disk"), contents: []byte("from_overlay"), overlay: Text(order, File{seen, contents})} {
			if err := os.WriteFile(path, text, 0o666); err != nil {
				t.Fatal(err)
			}
		}
		printed, err := exec.Command(clang.Path, "-cc1", "-E", "-P", "-ivfsoverlay", overlay, seen).CombinedOutput()
		if err != nil || strings.TrimSpace(string(printed)) != want {
			t.Errorf("%s: %v: %q", order, err, printed)
		}
	}
}
