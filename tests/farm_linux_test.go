package tests

import (
	"bytes"
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	re "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"github.com/rogpeppe/go-internal/txtar"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"warpcc/tests/farm"
)

// farmTests share a server whose workers see neither the toolchain nor the checkouts.
type farmTests struct {
	server    *farm.Server
	checkouts string
}

func TestFarm(t *testing.T) {
	t.Parallel()
	f := farmTests{checkouts: t.TempDir()}
	f.server = farm.Start(t, f.checkouts, os.Getenv("WARPCC_HOME"), "/usr/include")
	t.Run("group", func(t *testing.T) {
		for name, test := range map[string]func(*testing.T){
			"executes": f.executes, "pieces": f.executesPieces, "shares": f.shares, "environment": f.heedsEnvironment,
			"faults": f.survivesFaults, "outage": f.remembersOutage, "interrupt": f.stopsAtInterrupt,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				test(t)
			})
		}
	})
	t.Run("killed", f.survivesKill)
}

// checkout is a directory of sources, and its user's settings.
type checkout struct {
	t        *testing.T
	dir      string
	env      []string
	mustFail bool
}

// checkout takes the files as a txtar. One whose text is "-> TARGET" is a link.
func (f farmTests) checkout(t *testing.T, name, files string, env ...string) checkout {
	t.Helper()
	c := checkout{t: t, dir: filepath.Join(f.checkouts, rand.Text(), name), env: append([]string{"WARPCC_REMOTE=grpc://" + f.server.Address, "WARPCC_REMOTE_TIMEOUT=2m"}, env...)}
	for _, file := range txtar.Parse([]byte(files)).Files {
		path := filepath.Join(c.dir, file.Name)
		_, _ = os.MkdirAll(filepath.Dir(path), 0o777), os.Remove(path)
		var err error
		if target, isLink := strings.CutPrefix(string(file.Data), "-> "); isLink {
			err = os.Symlink(strings.TrimSpace(target), path)
		} else {
			err = os.WriteFile(path, file.Data, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return c
}

// alone gives the user an empty cache.
func (c checkout) alone() checkout { return c.with("WARPCC_CACHE=" + c.t.TempDir()) }

func (c checkout) with(env ...string) checkout {
	c.env = slices.Concat(c.env, env)
	return c
}

// command takes $DIR for the checkout.
func (c checkout) command(line string) *exec.Cmd {
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "$DIR", c.dir)
	}
	command := exec.CommandContext(c.t.Context(), "warpcc", args...)
	command.Dir, command.Env = c.dir, append(os.Environ(), c.env...)
	return command
}

// compile compares the output, the depfile, the messages and the status with those of a compile without the farm. It
// gives the farm's warnings, and then the time report.
func (c checkout) compile(line string) (report string) {
	c.t.Helper()
	run := func(user checkout, more string) (printed string, results []string) {
		command := user.command(line + " -o out -MD -MF out.d" + more)
		said, _ := command.CombinedOutput()
		for _, name := range []string{"out", "out.d"} {
			data, _ := os.ReadFile(filepath.Join(c.dir, name))
			_ = os.Remove(filepath.Join(c.dir, name))
			results = append(results, string(data))
		}
		return string(said), append(results, command.ProcessState.String())
	}
	printed, got := run(c, " --time-report")
	farms := regexp.MustCompile(`(?m)^warpcc: warning: build farm.*\n|^step  +start(?s:.*)`)
	local, want := run(c.with("WARPCC_REMOTE=", "WARPCC_CACHE="+filepath.Join(os.Getenv("WARPCC_CACHE"), "without-farm")), "")
	if messages := farms.ReplaceAllString(printed, ""); messages != local {
		c.t.Errorf("through the farm it prints\n%s\nand without it\n%s", messages, local)
	}
	if failed := want[0] == ""; failed != c.mustFail {
		c.t.Errorf("the local compile ends with %s:\n%s", want[2], local)
	}
	for i, name := range []string{"output", "depfile", "status"} {
		if got[i] != want[i] {
			c.t.Errorf("the %s differs from a local compile's\n%s", name, printed)
		}
	}
	return strings.Join(farms.FindAllString(printed, -1), "")
}

func wantMatches(t *testing.T, report string, count int, pattern string) {
	t.Helper()
	if got := len(regexp.MustCompile("(?m)"+pattern).FindAllString(report, -1)); got != count {
		t.Errorf("%d matches of %q, want %d, in\n%s", got, pattern, count, report)
	}
}

const farmProject = `
-- src/k.cu --
#include "../linked/../twice.h"
#include <twice.h>
#include <copy.h>
int unused() { int never; return 1 / 0; }
__global__ void k(float* p) { *p = sinf(*p) * factor; }
void launch(float* p) { k<<<1, 1>>>(p); }
-- linked --
-> include/deep
-- include/deep/private.h --
a file that no compile reads
-- include/twice.h --
#pragma once
constexpr int factor = 2;
-- include/copy.h --
#if __has_include(<absent.h>) || __has_include("../twice.h")
#error
#endif
`

func (f farmTests) executes(t *testing.T) {
	const line = "-c $DIR/src/k.cu -I$DIR/include -arch=sm_80"
	report := f.checkout(t, "first", farmProject).alone().compile(line)
	wantMatches(t, report, 3, `^(clang|ptxas) .* on a worker, sent`)
	if f.server.Evict("a file that no compile reads") > 0 {
		t.Error("a file was sent in vain")
	}
	home := filepath.Join(t.TempDir(), "colleague")
	if err := os.Symlink(os.Getenv("WARPCC_HOME"), home); err != nil {
		t.Fatal(err)
	}
	report = f.checkout(t, "the sécond", farmProject, "WARPCC_HOME="+home, "WARPCC_REMOTE_MODE=read-only").alone().compile(line)
	wantMatches(t, report, 3, `^(clang|ptxas) .* farm hit, sent 0 B`)

	debugged := f.checkout(t, "third", "-- k.cu --\n__global__ void k(int* p) { *p = 1; }")
	wantMatches(t, debugged.compile("-cubin -G k.cu"), 2, `^(clang|ptxas) .* on a worker, sent [\d.]+ k?B`)

	linked := f.checkout(t, "fourth", "-- k.ptx --\n"+ptxHeader+".visible .entry k() {\n.loc 1 1 1\nret;\n}\n.file 1 \"k.ptx\"\n")
	wantMatches(t, linked.alone().compile(assemble+" -rdc=true -lineinfo"), 1, `^ptxas .* on this machine, sent`)
	wantMatches(t, linked.alone().compile(assemble+" -rdc=true -lineinfo"), 1, `^ptxas .* farm hit`)

	said, err := debugged.command("doctor").CombinedOutput()
	if wantMatches(t, string(said), 1, `^ok +farm +grpc://.* runs steps and shares`); err != nil {
		t.Error(err)
	}
}

func (f farmTests) executesPieces(t *testing.T) {
	needLong(t)
	large, err := filepath.Abs("testdata/cases/results/kernels_in_pieces.cu")
	if err != nil {
		t.Fatal(err)
	}
	report := f.checkout(t, "pieces", "-- k.cu --\n#include \""+large+`"`).alone().compile("-cubin k.cu")
	wantMatches(t, report, 2, `^(clang|ptxas) .* on a worker \d+ times`)
}

// shares compiles in one checkout, and then in another that differs in the given files.
func (f farmTests) shares(t *testing.T) {
	const (
		kernel = "\n__global__ void k(long* p) { *p = (long)(VALUE); }\n"
		header = "#include <value.h>" + kernel + "-- late/value.h --\n#define VALUE 1\n"
		once   = "#include <a.h>\n#include <b.h>" + kernel + "-- late/a.h --\n#pragma once\n#ifdef VALUE\n#undef VALUE\n#define VALUE 2\n#else\n#define VALUE 1\n#endif\n"
		file   = "#define VALUE __FILE__" + kernel
	)
	for _, c := range []struct {
		name, files, others, flags       string
		isShared, isLong, isUnfit, fails bool
	}{
		{name: "an edited header", files: header, others: "-- late/value.h --\n#define VALUE 2\n"},
		{name: "a header that hides another", files: header, others: "-- early/value.h --\n#define VALUE 2\n"},
		{name: "a copy in place of a link", isLong: true, files: once + "-- late/b.h --\n-> a.h\n", others: "-- late/b.h --\n" + strings.SplitAfter(once, "a.h --\n")[1]},
		{name: "a path in the code", files: file},
		{name: "a path that is mapped", isLong: true, files: file, flags: "-lineinfo -Xcompiler -ffile-prefix-map=$DIR=.", isShared: true},
		{name: "a path's length", isLong: true, files: "#define VALUE sizeof(__FILE__)" + kernel},
		{name: "a path that is computed with", isLong: true, files: "enum { VALUE = __builtin_strlen(__builtin_FILE()) };" + kernel},
		{name: "a path on the other side", isLong: true, files: "#include <cassert>\n#define VALUE 1\nvoid f(int x) { assert(x); }" + kernel, isShared: true},
		{name: "a repair", isLong: true, files: "#define VALUE 1\ntemplate <class T> void f() { T::type x; }" + kernel, isShared: true},
		{name: "the time", isLong: true, files: "#define VALUE sizeof(__TIME__)" + kernel, isUnfit: true},
		{name: "a file's date", isLong: true, files: "#pragma GCC dependency <value.h>\n" + header, isUnfit: true},
		{name: "an error", files: kernel, fails: true},
		{name: "line numbers", files: header, flags: "-lineinfo", isLong: true},
		{name: "a lambda's name", files: "template <class T> constexpr long n(T) { return sizeof(__PRETTY_FUNCTION__); }\n#define VALUE n([] {})" + kernel, isLong: true},
		{name: "a deduced length", files: "template <int n> char (&f(const char (&)[n]))[n];\n#define VALUE sizeof(f(__FILE__))" + kernel, isLong: true},
		{name: "a literal's operator", files: "template <class C, C... c> constexpr int operator\"\"_n() { return sizeof...(c); }\nenum { VALUE = __FILE__ \"\"_n };" + kernel, isLong: true},
		{name: "relocatable code", files: header, flags: "-rdc=true", isLong: true},
		{name: "a macro", files: kernel, flags: `-DVALUE=sizeof("$DIR")`, isLong: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.isLong {
				needLong(t)
			}
			files, line := "-- k.cu --\n// "+c.name+"\n"+c.files, "-ptx $DIR/k.cu -I$DIR/early -I$DIR/late "+c.flags
			first, second := f.checkout(t, "first", files, "WARPCC_REMOTE_MODE=cache"), f.checkout(t, "the-second", files+c.others, "WARPCC_REMOTE_MODE=read-only")
			first.mustFail, second.mustFail = c.fails, c.fails
			if report := first.compile(line); strings.Contains(report, ", sent ") == (c.fails || c.isUnfit) {
				t.Errorf("the result should be stored unless it fails or is unfit:\n%s", report)
			}
			report := second.compile(line)
			if isShared := !strings.Contains(report, "on this machine"); isShared != c.isShared {
				t.Errorf("shared is %v:\n%s", isShared, report)
			}
		})
	}
}

func (f farmTests) heedsEnvironment(t *testing.T) {
	needLong(t)
	c := f.checkout(t, "variables", "-- k.cu --\n#include <value.h>\n__global__ void k(int* p) { *p = value; }\n"+
		"-- a/value.h --\nenum { value = 1 };\n-- b/value.h --\nenum { value = 2 };\n", "WARPCC_REMOTE_MODE=cache")
	for _, dir := range []string{"a", "b"} {
		wantMatches(t, c.with("CPATH="+dir).compile("-ptx k.cu"), 1, `^clang .* on this machine, sent`)
	}
}

// assembly is the cheapest work for a farm, and new each time.
func (f farmTests) assembly(t *testing.T, meddle farm.Meddler) (c checkout, kernel string) {
	t.Helper()
	kernel = "k" + rand.Text()
	return f.checkout(t, "ptx", "-- k.ptx --\n"+ptxHeader+".visible .entry "+kernel+"() { ret; }\n",
		"WARPCC_REMOTE=grpc://"+f.server.Proxy(t, meddle).Address), kernel
}

const (
	assemble  = "-cubin k.ptx"
	ptxHeader = ".version 8.0\n.target sm_75\n.address_size 64\n"
)

func (f farmTests) survivesFaults(t *testing.T) {
	c, _ := f.assembly(t, func(_ context.Context, message proto.Message) error {
		if part, is := message.(*bytestream.ReadResponse); is {
			part.Data[0]++
		}
		return nil
	})
	wantMatches(t, c.compile(assemble), 1, `^warpcc: warning: build farm: .* does not match its digest`)

	c, kernel := f.assembly(t, nil)
	c = c.with("WARPCC_REMOTE_MODE=cache")
	if c.alone().compile(assemble); f.server.Evict(kernel) != 1 {
		t.Error("the cubin was not stored")
	}
	wantMatches(t, c.alone().compile(assemble), 1, `^warpcc: warning: build farm: .* lost a file`)

	// Buildbarn gives this status for a step that was killed, and Bazel for one that cannot start.
	var ended atomic.Int32
	c, _ = f.assembly(t, func(_ context.Context, message proto.Message) (err error) {
		if operation, is := message.(*longrunningpb.Operation); is && operation.Done && ended.Add(1) == 1 {
			err = operation.GetResponse().MarshalFrom(&re.ExecuteResponse{Result: &re.ActionResult{ExitCode: -1}})
		}
		return err
	})
	wantMatches(t, c.compile(assemble), 1, `^warpcc: warning: build farm: a step failed on a worker with status -1`)

	// bazel-remote says this to those who may only read.
	c, _ = f.assembly(t, func(_ context.Context, message proto.Message) error {
		if _, is := message.(*re.UpdateActionResultRequest); is {
			return status.Error(codes.Unauthenticated, "only workers may store "+rand.Text())
		}
		return nil
	})
	report := c.compile(assemble) + c.compile(assemble+" -Xptxas -O1")
	wantMatches(t, report, 1, `^warpcc: warning: build farm: .*only workers may`)
	wantMatches(t, report, 2, `^ptxas .* on a worker`)

	var outside string
	c, _ = f.assembly(t, func(_ context.Context, message proto.Message) error {
		if stored, is := message.(*re.UpdateActionResultRequest); is {
			result := stored.ActionResult
			for _, path := range []string{outside, "../outside", "outside"} {
				result.OutputFiles = append(result.OutputFiles, &re.OutputFile{Path: path, Digest: result.OutputFiles[0].Digest})
			}
		}
		return nil
	})
	outside = filepath.Join(c.dir, "outside")
	c = c.with("WARPCC_REMOTE_MODE=cache", "TMPDIR="+c.dir)
	c.alone().compile(assemble)
	wantMatches(t, c.alone().compile(assemble), 1, `farm hit`)
	for _, path := range []string{outside, filepath.Join(c.dir, "..", "outside")} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("the server has written %s", path)
		}
	}
}

func (f farmTests) remembersOutage(t *testing.T) {
	const secret = "open-sesame"
	var calls atomic.Int32
	c, _ := f.assembly(t, func(context.Context, proto.Message) error {
		calls.Add(1)
		return status.Error(codes.Unauthenticated, "no user has the key "+secret)
	})
	cache := t.TempDir()
	c = c.with("WARPCC_CACHE="+cache, "WARPCC_REMOTE_HEADERS=x-key="+secret, "GRPC_GO_LOG_SEVERITY_LEVEL=info", "GODEBUG=http2debug=2")
	first, second := c.compile(assemble), c.compile(assemble+" -Xptxas -O1")
	wantMatches(t, first+second, 1, `^warpcc: warning: build farm: .*no user has the key \*\*\*.*; compiling on this machine`)
	if wantMatches(t, second, 1, `^ptxas .* on this machine \(grpc://`); calls.Load() != 1 {
		t.Errorf("the server was tried %d times", calls.Load())
	}
	said, err := c.command("doctor").CombinedOutput()
	if wantMatches(t, string(said), 1, `^problem +farm `); err == nil || bytes.Contains(said, []byte(secret)) {
		t.Errorf("doctor gives %v:\n%s", err, said)
	}
	if found, _ := exec.CommandContext(t.Context(), "grep", "-rl", secret, cache).Output(); len(found) > 0 {
		t.Errorf("the credential is in %s", found)
	}
	wantMatches(t, c.with("WARPCC_REMOTE=grpc://"+farm.FreeAddress(t)).compile(assemble+" -Xptxas -O2"), 1, `^warpcc: warning: build farm: .*refused`)
}

// stopsAtInterrupt also shows that steps wait for the farm side by side, though one thread is allowed.
func (f farmTests) stopsAtInterrupt(t *testing.T) {
	waiting, cancelled := make(chan bool, 2), make(chan bool, 2)
	c, _ := f.assembly(t, func(ctx context.Context, message proto.Message) error {
		if _, is := message.(*re.ExecuteRequest); is {
			waiting <- true
			<-ctx.Done()
			cancelled <- true
		}
		return ctx.Err()
	})
	command := c.with("TMPDIR=" + c.dir).command("-fatbin k.ptx --threads 1 -gencode arch=compute_75,code=[sm_75,sm_80]")
	var said bytes.Buffer
	command.Stderr = &said
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for range 2 {
		select {
		case <-waiting:
		case err := <-ended:
			t.Fatalf("it ended first: %v\n%s", err, &said)
		}
	}
	_ = command.Process.Signal(os.Interrupt)
	_, _ = <-cancelled, <-cancelled
	err := <-ended
	if left, _ := os.ReadDir(c.dir); err == nil || len(left) != 1 || strings.Contains(said.String(), "farm") {
		t.Errorf("got %v, and the files %v\n%s", err, left, &said)
	}
}

func (f farmTests) survivesKill(t *testing.T) {
	proxy := f.server.Proxy(t, func(_ context.Context, message proto.Message) error {
		if message.ProtoReflect().Descriptor().Name() == "Operation" {
			f.server.Kill()
		}
		return nil
	})
	c := f.checkout(t, "killed", "-- k.cu --\n__global__ void killed() {}", "WARPCC_REMOTE=grpc://"+proxy.Address)
	report := c.compile("-c k.cu")
	wantMatches(t, report, 1, `^warpcc: warning: build farm: .*; compiling on this machine`)
	wantMatches(t, report, 3, `^(clang|ptxas) .* on this machine`)
}
