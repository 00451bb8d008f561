package remote

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/cache"
	"warpcc/plugin"
)

// roots are the outermost of the absolute directories that a command names: those of the checkout, of the toolchain
// and of the system. Keys name them by their numbers. One path lies below another only as a text, as it does for Clang.
type roots []string

func rootsOf(line cc1) (r roots) {
	for _, w := range line {
		dir := w.path
		if w.role == source || w.role == scratch {
			dir = dir[:max(strings.LastIndexByte(dir, '/'), 0)]
		}
		if dir = strings.TrimRight(dir, "/"); strings.HasPrefix(dir, "/") && r.above(dir) < 0 {
			r = append(slices.DeleteFunc(r, func(inner string) bool { return strings.HasPrefix(inner, dir) }), dir)
		}
	}
	return r
}

func (r roots) above(path string) int {
	return slices.IndexFunc(r, func(root string) bool { return strings.HasPrefix(path, root) })
}

// abstract gives "NUMBER:REST", or ":PATH" for a path that stays as it is.
func (r roots) abstract(path string) string {
	if at := r.above(path); at >= 0 {
		return strconv.Itoa(at) + ":" + path[len(r[at]):]
	}
	return ":" + path
}

func (r roots) concrete(abstract string) string {
	number, rest, _ := strings.Cut(abstract, ":")
	if at, err := strconv.Atoi(number); err == nil && at >= 0 && at < len(r) {
		return r[at] + rest
	}
	return rest
}

func (r roots) abstractArgs(line cc1) (args []string) {
	for _, w := range line {
		args = append(args, strconv.Itoa(int(w.role)))
		args = append(args, w.with(r.abstract(w.path))...)
	}
	return args
}

// withinCCCL tells for each root whether plugin/sema/host_identity.cpp takes all below it for a part of CCCL.
func (r roots) withinCCCL() (within []string) {
	signs := map[string]string{"cuda": "std/detail/__config", "nv": "target", "cub": "version.cuh", "thrust": "version.h"}
	for at, root := range r {
		dir := ""
		for folder := range strings.SplitSeq(root[1:], "/") {
			if dir += "/" + folder; signs[folder] != "" && cache.StampOf(dir+"/"+signs[folder]).Exists() {
				within = append(within, strconv.Itoa(at))
			}
		}
	}
	return within
}

// isOfCxxLibrary is what the same file makes of a header's whole path.
func isOfCxxLibrary(path string) bool {
	return strings.Contains(path, "/include/c++/") || strings.Contains(path, "/c++/v1/")
}

// pinned lists the roots that must be the same wherever a result is used. Any other is only in the result's texts, at
// the start of paths, where it can be replaced.
func (r roots) pinned(line cc1, trace plugin.Trace, result *wire.Result, main []byte) (pinned []int) {
	texts := slices.Clone(trace.Visible)
	for _, w := range line {
		texts = append(texts, w.before, w.after, w.path[min(len(w.path), 1):])
	}
	for _, answer := range trace.Answers {
		texts = append(texts, answer.Path[min(len(answer.Path), 1):])
	}
	contents := [][]byte{[]byte(strings.Join(texts, "\x00")), main}
	messages := slices.Concat(result.Stdout, result.Stderr)
	if bytes.Contains(messages, []byte("<scratch space>")) { // it may underline the value of __FILE__
		contents = append(contents, messages)
	}
	for _, answer := range trace.Answers {
		if answer.IsRead { // messages quote it, and #line may name a path
			text, _ := os.ReadFile(answer.Path)
			contents = append(contents, text)
		}
	}
	for at, root := range r {
		tidy := tidied(root)
		shows := func(text []byte) bool {
			return bytes.Contains(text, []byte(root)) || tidy != root && bytes.Contains(text, []byte(tidy))
		}
		if !isPlain(root) || line.mayRecord(root) || slices.ContainsFunc(contents, shows) {
			pinned = append(pinned, at)
		}
	}
	return pinned
}

// tidied gives a root as __FILE__ spells it once there is any map of prefixes.
func tidied(root string) string {
	return "/" + strings.Join(slices.DeleteFunc(strings.Split(root, "/"), func(name string) bool { return name == "" || name == "." }), "/")
}

// mayRecord reports whether the options let a root reach the output other than through a string of the program's.
func (c cc1) mayRecord(root string) bool {
	if !slices.ContainsFunc(c, func(w word) bool { return w.role != scratch && strings.HasPrefix(w.path, root) }) {
		return false
	}
	isCut := slices.ContainsFunc(c, func(w word) bool { return w.role == macroMap && w.path == "/" }) // so __FILE__ shows only its rest
	// Visual C++ names an unnamed namespace after the source's path.
	isHashed := strings.HasPrefix(c[len(c)-1].path, root) && slices.ContainsFunc(c, func(w word) bool { return strings.Contains(w.before, "-windows-msvc") })
	if isCut || isHashed || c.has("-fmessage-length=") { // where a message's lines break depends on its path
		return true
	}
	isMapped := slices.ContainsFunc(c, func(w word) bool { return w.before == "-fdebug-prefix-map=" && w.path == root })
	return c.hasDebugInfo() && !isMapped || slices.ContainsFunc(c, func(w word) bool { return strings.HasPrefix(w.before, "save=") }) ||
		c.has("-fgpu-rdc", "-fopenmp", "-funique-", "-fpseudo-probe", "-fembed", "-fxray", "-fmemory-profile", "-record-command-line", "-dwarf-debug-flags")
}

// isPlain reports whether a path reads the same in messages, their tags and JSON.
func isPlain(path string) bool {
	return !strings.ContainsFunc(path, func(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune(`%"\`, r) })
}

// mover replaces the roots under which a result was made, or is nil if it cannot.
func (r roots) mover(from roots) *strings.Replacer {
	if len(from) != len(r) {
		return nil
	}
	var pairs []string
	for at, root := range r {
		if root == from[at] {
			continue
		}
		if !isPlain(root) || from[at] == "" {
			return nil
		}
		pairs = append(pairs, from[at], root)
	}
	return strings.NewReplacer(pairs...)
}
