package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// files fills a new working directory. "NAME -> TARGET" is a link, and "NAME: TEXT" a file.
func files(t *testing.T, lines ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	err := os.MkdirAll("a/b", 0o777)
	for _, line := range lines {
		if name, target, isLink := strings.Cut(line, " -> "); isLink {
			err = errors.Join(err, os.Symlink(target, name))
		} else {
			name, text, _ := strings.Cut(line, ": ")
			err = errors.Join(err, os.WriteFile(name, []byte(text), 0o600))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestWriteIsWholeOrNothing(t *testing.T) {
	for _, path := range []string{"a/file", "link", "chain", "dir/../file", "dir/up"} {
		files(t, "a/file: old", "link -> a/file", "chain -> link", "dir -> a/b", "a/b/up -> ../file")
		err := Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, "ha")
			return errors.Join(err, io.ErrShortWrite)
		})
		if !errors.Is(err, io.ErrShortWrite) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", path, err)
		}
		wantText(t, "a/file", "old")
		if err := WriteBytes(path, []byte("new")); err != nil {
			t.Fatal(err)
		}
		wantText(t, "a/file", "new")
		entries, _ := os.ReadDir("a")
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || len(entries) != 2 {
			t.Errorf("%s: left %v with %v, %v", path, entries, info, err)
		}
	}
}

func TestWriteThroughOddLinks(t *testing.T) {
	files(t, "dangling -> a/new", "loop -> loop")
	if err := WriteBytes("dangling", []byte("new")); err != nil {
		t.Error(err)
	}
	wantText(t, "a/new", "new")
	if err := WriteBytes("loop", nil); err == nil {
		t.Error("a loop of links was written")
	}
}

func TestOpenFilesStayOpen(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this needs /dev/fd")
	}
	files(t, "log: one ")
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	err = WriteBytes(fmt.Sprintf("/dev/fd/%d", log.Fd()), []byte("two "))
	_, later := log.WriteString("three")
	if err := errors.Join(err, later, log.Close()); err != nil {
		t.Fatal(err)
	}
	wantText(t, "log", "one two three")
}

func TestTableGetsOneHeading(t *testing.T) {
	files(t)
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := Extend("table", []byte("heading\n"), []byte("row\n")); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	wantText(t, "table", "heading\n"+strings.Repeat("row\n", 20))
}

func TestGuard(t *testing.T) {
	files(t, "input: x", "alias -> input", "k.cu: int a;", "trace -> k.cu", "k.o: x", "empty.cu: ", "made.cu: # 1 \"k.cu\"", "lost -> absent/file")
	guard := NewGuard("input", "absent")
	for _, c := range []struct {
		path    string
		kind    Kind
		refusal string
	}{
		{"input", Source, "also an input"},
		{"alias", Product, "also an input"},
		{"k.cu", Product, "holds source code"},
		{"trace", Report, "holds source code"},
		{"k.o", Report, "holds compiled code"},
		{"a", Product, "is a directory"},
		{"lost", Product, "no such file"},
		{"k.o", Product, ""},
		{"k.cu", Source, ""},
		{"new.cu", Product, ""},
		{"empty.cu", Product, ""},
		{"made.cu", Product, ""},
		{os.DevNull, Report, ""},
	} {
		if err := guard.Check(c.path, c.kind); (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}
