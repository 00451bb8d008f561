package tests

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestMessageIDsAreClangs finds a repair or an explanation that waits for a message which Clang has renamed.
func TestMessageIDsAreClangs(t *testing.T) {
	t.Parallel()
	tables, _ := filepath.Glob(filepath.Join(filepath.Dir(findToolchain(t).Clang.Path), "../include/clang/Basic/Diagnostic*Kinds.inc"))
	var known strings.Builder
	for _, table := range tables {
		text, err := os.ReadFile(table)
		if err != nil {
			t.Fatal(err)
		}
		known.Write(text)
	}
	ids, count := regexp.MustCompile(`"((?:err|warn|ext|note)_\w+)"`), 0
	err := filepath.WalkDir("../internal", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range ids.FindAllSubmatch(text, -1) {
			if count++; !strings.Contains(known.String(), "DIAG("+string(match[1])+",") {
				t.Errorf("%s: Clang has no message %s", path, match[1])
			}
		}
		return err
	})
	if err != nil || count == 0 {
		t.Errorf("%d IDs found: %v", count, err)
	}
}
