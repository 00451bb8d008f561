package cache

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestFieldsDoNotRunTogether(t *testing.T) {
	keys := []Key{
		NewKey("k").Add("a", "bc").Key(),
		NewKey("k").Add("ab", "c").Key(),
		NewKey("k").Add("a", "b", "c").Key(),
		NewKey("k").Add("a").Add("b", "c").Key(),
	}
	slices.Sort(keys)
	if len(slices.Compact(keys)) != 4 {
		t.Errorf("some keys are equal: %q", keys)
	}
}

func TestDamageReadsAsAMiss(t *testing.T) {
	entry := Open(t.TempDir(), DefaultLimit).Entry("key")
	entry.Write("record", []byte("contents"))
	if data, ok := entry.Read("record"); !ok || string(data) != "contents" {
		t.Fatalf("read %q, %v", data, ok)
	}
	whole, _ := os.ReadFile(entry.Path("record"))
	for _, damaged := range [][]byte{nil, whole[:len(whole)-1], append(slices.Clone(whole[:len(whole)-1]), 'X')} {
		if err := os.WriteFile(entry.Path("record"), damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		if data, ok := entry.Read("record"); ok {
			t.Errorf("read %q", data)
		}
	}
}

func TestTrimKeepsWhatIsRecentOrBeingWritten(t *testing.T) {
	root := t.TempDir()
	store := Open(root, 250_000)
	keys := []Key{"locked", "read", "old", "new"}
	for _, key := range keys {
		Open(root, DefaultLimit).Entry(key).Write("record", make([]byte, 100_000))
	}
	unlock, err := store.Entry("locked").Lock(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	for i, key := range keys {
		used := time.Unix(int64(1e9+i), 0)
		if err := os.Chtimes(store.Entry(key).dir, used, used); err != nil {
			t.Fatal(err)
		}
	}
	store.Entry("read").Read("record")
	store.Trim()
	for _, key := range keys {
		if _, kept := store.Entry(key).Read("record"); kept != (key != "old") {
			t.Errorf("%s: kept is %v", key, kept)
		}
	}
}

func TestClearSparesTheUsersFiles(t *testing.T) {
	root := t.TempDir()
	own := filepath.Join(root, "notes.txt")
	if err := os.WriteFile(own, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	store := Open(root, DefaultLimit)
	store.Entry("key").Write("record", nil)
	if err := store.Clear(); err != nil {
		t.Fatal(err)
	}
	if entries, _ := store.List(); len(entries) > 0 || !StampOf(own).Exists() {
		t.Errorf("%d entries are left; the user's file exists: %v", len(entries), StampOf(own).Exists())
	}
}
