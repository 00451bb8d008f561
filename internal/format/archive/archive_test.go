package archive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type file struct{ name, data string }

func record(name, data string) string {
	return fmt.Sprintf("%s%*s%-10d`\n%s%s", name, 48-len(name), "", len(data), data, strings.Repeat("\n", len(data)%2))
}

// gnu writes an archive in whose index each member defines one symbol.
func gnu(files []file) string {
	var longNames string
	var records []string
	for _, f := range files {
		name := f.name + "/"
		if len(name) > 16 {
			name, longNames = fmt.Sprintf("/%d", len(longNames)), longNames+name+"\n"
		}
		records = append(records, record(name, f.data))
	}
	symbols, table := strings.Repeat("f\x00", len(files)), record("//", longNames)
	index := binary.BigEndian.AppendUint32(nil, uint32(len(files)))
	at := len(magic) + headerSize + 4*(len(files)+1) + len(symbols) + len(table)
	for _, text := range records {
		index, at = binary.BigEndian.AppendUint32(index, uint32(at)), at+len(text)
	}
	return magic + record("/", string(index)+symbols) + table + strings.Join(records, "")
}

func bsd(files []file) string {
	archive := magic + record("#1/12", "__.SYMDEF\x00\x00\x00")
	for _, f := range files {
		archive += record(fmt.Sprintf("#1/%d", len(f.name)+1), f.name+"\x00"+f.data)
	}
	return archive
}

func someFiles() *rapid.Generator[[]file] {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) file {
		return file{rapid.StringMatching(`[a-z]([a-z. é]{0,30}o)?`).Draw(t, "name"), rapid.String().Draw(t, "data")}
	}), 1, 6)
}

func read(path, contents string) (files []file, err error) {
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		return nil, err
	}
	err = Walk(path, func(member Member) error {
		data, err := io.ReadAll(member.Data)
		files = append(files, file{member.Name, string(data)})
		return err
	})
	return files, err
}

func TestMembersComeBack(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lib.a")
	rapid.Check(t, func(t *rapid.T) {
		want := someFiles().Draw(t, "files")
		for _, archive := range []string{gnu(want), bsd(want)} {
			if got, err := read(path, archive); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%q gave %q, %v", archive, got, err)
			}
		}
	})
}

func TestEveryCutIsRefused(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lib.a")
	rapid.Check(t, func(t *rapid.T) {
		files := someFiles().Draw(t, "files")
		whole, last := gnu(files), files[len(files)-1].data
		// The last byte may be padding, and the magic alone is an empty archive.
		for _, length := range []int{rapid.IntRange(1, len(whole)-2).Draw(t, "length"), len(whole) - len(record("", last))} {
			if got, err := read(path, whole[:length]); length != len(magic) && (!errors.Is(err, errDamaged) || got != nil) {
				t.Fatalf("%q gave %q, %v", whole[:length], got, err)
			}
		}
	})
}

func TestWrongBytesGiveNoMoreThanTheFileHolds(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "lib.a")
	rapid.Check(t, func(t *rapid.T) {
		write := rapid.SampledFrom([]func([]file) string{gnu, bsd}).Draw(t, "format")
		archive := []byte(write(someFiles().Draw(t, "files")))
		for _, at := range rapid.SliceOfN(rapid.IntRange(len(magic), len(archive)-1), 1, 8).Draw(t, "places") {
			archive[at] = rapid.SampledFrom([]byte("\x00\xff-/:#09 ")).Draw(t, "byte")
		}
		got, err := read(path, string(archive))
		if err != nil && !errors.Is(err, errDamaged) {
			t.Fatal(err)
		}
		for _, member := range got {
			if member.name == "" || !strings.Contains(string(archive), member.data) {
				t.Fatalf("%q gave %q", archive, member)
			}
		}
	})
}

func TestThinArchivesNameOtherFiles(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	err := errors.Join(
		os.MkdirAll(filepath.Join(dir, "real", "lib"), 0o777),
		os.Symlink(filepath.Join("real", "lib"), filepath.Join(dir, "link")),
		os.WriteFile(filepath.Join(dir, "real", "a.o"), []byte("alone"), 0o666),
		os.WriteFile(filepath.Join(dir, "real", "b.a"), []byte(magic+record("b.o/", "within")), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, "link", "thin.a")
	thin := thinMagic + record("//", "../a.o/\n../b.a/\n") + record("/0", "alone")[:headerSize] + record("/8:8", "within")[:headerSize]
	if got, err := read(path, thin); err != nil || !slices.Equal(got, []file{{"../a.o", "alone"}, {"../b.a", "within"}}) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := read(path, strings.Replace(thin, "a.o", "c.o", 1)); !errors.Is(err, os.ErrNotExist) || !strings.HasPrefix(err.Error(), "../c.o: ") {
		t.Errorf("a missing member gave %v", err)
	}
}

func TestOtherFilesAreVisitedWhole(t *testing.T) {
	t.Parallel()
	for _, contents := range []string{"", "GROUP(a.o)"} {
		if got, err := read(filepath.Join(t.TempDir(), "lib.a"), contents); err != nil || !slices.Equal(got, []file{{"", contents}}) {
			t.Errorf("%q gave %q, %v", contents, got, err)
		}
	}
}
