package remote

import (
	"os"
	"path/filepath"
	"testing"

	"warpcc/internal/remote/wire"
)

func TestAResultLeavesNoOutputOfAnEarlierTry(t *testing.T) {
	dir, j := t.TempDir(), &job{}
	pieces, main := j.addOutput(filepath.Join(dir, "pieces"), "file", false), j.addOutput(filepath.Join(dir, "main"), "file", false)
	for _, files := range []map[string][]byte{{pieces: nil, main: nil}, {main: nil}} {
		err := j.deliver(&wire.Result{Files: files})
		if left, _ := os.ReadDir(dir); err != nil || len(left) != len(files) {
			t.Errorf("%q leave %v, %v", files, left, err)
		}
	}
}
