package resource

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"warpcc/internal/sys/cache"
)

func TestUnpackedFilesAreOlderThanTheNextCompile(t *testing.T) {
	home := t.TempDir()
	t.Setenv("WARPCC_HOME", home)
	dir, err := Unpack(t.Context(), "include", fstest.MapFS{"prelude.h": {Data: []byte("#pragma once\n")}})
	if err != nil {
		t.Fatal(err)
	}
	start := filepath.Join(home, "start")
	if err := os.WriteFile(start, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	header, started := cache.StampOf(filepath.Join(dir, "prelude.h")), cache.StampOf(start)
	if !header.Exists() || header.Changed >= started.Changed {
		t.Errorf("the header has the stamp %v, and the start %v", header, started)
	}
}
