package tests

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"warpcc/internal/sys/cache"
)

// project is a small tree of headers that is edited at random.
type project struct {
	dir    string
	random *rand.Rand
	macro  int
}

func (p *project) pick(choices ...string) string { return choices[p.random.IntN(len(choices))] }

// write keeps the file's date, as a careless tool would.
func (p *project) write(name, text string) error {
	path, date := filepath.Join(p.dir, name), time.Unix(1e9, 0)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666), os.Chtimes(path, date, date))
}

func (p *project) header(name string) string {
	return fmt.Sprintf("#pragma once\n#undef %[1]s\n#define %[1]s (%[2]d + BEFORE)\n", strings.ToUpper(name), p.random.IntN(10)) +
		p.pick("", "", "#warning "+name+"\n", "static_assert(__COUNTER__ >= 0);\n") +
		p.pick("", "#if __has_include(<c.h>)\n#include <c.h>\n#endif\n")
}

func (p *project) source() string {
	return p.pick("", "// A comment.\n") + fmt.Sprintf("#define BEFORE %d\n", p.random.IntN(2)) +
		p.pick("#include <a.h>\n", "#include \"a.h\"\n") +
		p.pick("#include <b.h>\n", "#if FLAG\n#include <b.h>\n#else\n#define B 0\n#endif\n") +
		fmt.Sprintf("#ifndef C\n#define C -1\n#endif\n__device__ int values[] = {A, B, C, FLAG, __COUNTER__, __LINE__, %d};\n", p.random.IntN(10))
}

func (p *project) edit() (string, error) {
	name := p.pick("a", "b", "c")
	path := filepath.Join(p.pick(".", "early", "late"), name+".h")
	switch roll := p.random.IntN(10); {
	case roll < 4:
		return "write " + path, p.write(path, p.header(name))
	case roll < 6 && (name == "c" || filepath.Dir(path) != "late"):
		return "remove " + path, os.RemoveAll(filepath.Join(p.dir, path))
	case roll < 7:
		p.macro = 1 - p.macro
		return "change a macro", nil
	default:
		return "write k.cu", p.write("k.cu", p.source())
	}
}

// compile gives all that a user can see of a compile.
func (p *project) compile(t *testing.T, flags ...string) string {
	t.Helper()
	printed := mustWarpcc(t, p.dir, append(flags, "-arch=sm_90", "-ptx", "k.cu", "-MMD", "-Iearly", "-Ilate", fmt.Sprint("-DFLAG=", p.macro))...)
	for _, name := range []string{"k.ptx", "k.d"} {
		text, err := os.ReadFile(filepath.Join(p.dir, name))
		if err != nil {
			t.Fatal(err)
		}
		printed += string(text)
	}
	return printed
}

func TestRandomEditsAreNeverStale(t *testing.T) {
	t.Parallel()
	edits := 12
	if os.Getenv("WARPCC_LONG") != "" {
		edits = 150
	}
	p := &project{dir: t.TempDir(), random: rand.New(rand.NewPCG(1, 2)), macro: 1}
	if err := errors.Join(p.write("late/a.h", p.header("a")), p.write("late/b.h", p.header("b")), p.write("k.cu", p.source())); err != nil {
		t.Fatal(err)
	}
	for range edits {
		edit, err := p.edit()
		if err != nil {
			t.Fatal(err)
		}
		t.Log(edit)
		want := p.compile(t, "--no-cache")
		// These meet a stale header, build a new one and use it.
		for range 3 {
			if got := p.compile(t); got != want {
				t.Fatalf("with the cache:\n%s\nwithout:\n%s", got, want)
			}
		}
	}
}

func TestManyCompilesShareASmallCacheWhileSomeAreKilled(t *testing.T) {
	t.Parallel()
	const (
		compiles = 32
		limit    = 20_000_000
	)
	dir, store := t.TempDir(), t.TempDir()
	compile := func(i int) *exec.Cmd {
		command := exec.CommandContext(t.Context(), "warpcc", "-ptx", fmt.Sprint("k", i, ".cu"), fmt.Sprint("-D_VARIANT=", i%3))
		command.Dir = dir
		command.Env = append(os.Environ(), "WARPCC_CACHE="+store, fmt.Sprint("WARPCC_CACHE_SIZE=", limit), "TMPDIR="+dir)
		return command
	}
	mustCompile := func(i int) {
		printed, err := compile(i).CombinedOutput()
		ptx, _ := os.ReadFile(filepath.Join(dir, fmt.Sprint("k", i, ".ptx")))
		if err != nil || len(printed) > 0 || !bytes.Contains(ptx, fmt.Appendf(nil, "value = %d;", 1000+10*i+i%3)) {
			t.Errorf("compile %d: %v\n%s%s", i, err, printed, ptx)
		}
	}
	var group sync.WaitGroup
	for i := range compiles {
		source := fmt.Appendf(nil, "#include <cstdint>\n__device__ std::int32_t value = %d + _VARIANT;\n", 1000+10*i)
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint("k", i, ".cu")), source, 0o666); err != nil {
			t.Fatal(err)
		}
		if i%4 != 0 {
			group.Go(func() { mustCompile(i) })
			continue
		}
		victim := compile(i)
		if err := victim.Start(); err != nil {
			t.Fatal(err)
		}
		group.Go(func() {
			time.Sleep(time.Duration(i+1) * 100 * time.Millisecond)
			_ = victim.Process.Kill()
			_ = victim.Wait()
		})
	}
	group.Wait()
	mustCompile(0)
	shared := cache.Open(store, limit)
	shared.Trim()
	entries, err := shared.List()
	var total int64
	for _, entry := range entries {
		total += entry.Bytes
	}
	if err != nil || total > limit {
		t.Errorf("the cache holds %d bytes, %v", total, err)
	}
}
