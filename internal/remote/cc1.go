package remote

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// role is what a word of Clang's command means by the path in it.
type role int

const (
	noPath     role = iota
	directory       // of headers
	source          // a file that Clang reads through its file system
	scratch         // the same, whose name reaches no output
	macroMap        // the start of paths, as __FILE__ is to replace it
	debugMap        // the same for debug information
	debugDir        // which the plugin looks for in debug information
	currentDir      // which debug information records
)

// word is an argument of the compiler proper, in parts.
type word struct {
	flag                []string // the argument before it, if that is its option
	before, path, after string
	role                role
}

func (w word) with(path string) []string { return append(slices.Clip(w.flag), w.before+path+w.after) }

// cc1 is a command of "clang -cc1". Clang's driver has put into it all that it learnt from this machine and the
// environment, so it means the same on a worker.
type cc1 []word

func (c cc1) args() (args []string) {
	for _, w := range c {
		args = append(args, w.with(w.path)...)
	}
	return args
}

func (c cc1) has(prefixes ...string) bool {
	return slices.ContainsFunc(c, func(w word) bool {
		return len(w.flag) == 0 && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(w.before, prefix) })
	})
}

func (c cc1) hasDebugInfo() bool { return c.has("-debug-info-kind=") }

const pluginFlag = "-fplugin-arg-warpcc-"

// describeClang fills in the files that Clang and the plugin open by themselves, and asks the driver for the rest.
func (f *Farm) describeClang(ctx context.Context, j *job) (cc1, error) {
	var args []string
	for i, arg := range j.local.Args[1:] {
		var err error
		option, path, _ := strings.Cut(arg, "=")
		switch option {
		case "-fplugin", pluginFlag + "library", pluginFlag + "load":
			path, err = f.addInput(ctx, j, path, "file")
			arg = option + "=" + path
		case pluginFlag + "summary", pluginFlag + "reads":
			arg = option + "=" + j.addOutput(path, "text", true)
		case pluginFlag + "save", pluginFlag + "digest", pluginFlag + "pieces":
			arg = option + "=" + j.addOutput(path, "file", false)
		case pluginFlag + "known": // what this machine's cache has is no part of a shared result
			continue
		}
		if err != nil {
			return nil, err
		}
		if j.local.Args[i] == "-o" && i == len(j.local.Args)-2 {
			arg = j.addOutput(j.local.Args[i+1], "file", false)
		}
		args = append(args, arg)
	}
	words, err := f.askDriver(ctx, j.local.Args[0], args)
	if err != nil {
		return nil, err
	}
	return parseCC1(words)
}

func parseCC1(args []string) (line cc1, err error) {
	if err := checkText(args); err != nil { // the driver adds the current directory, and those of the environment
		return nil, err
	}
	last := len(args) - 1
	for i := 0; i < last; i++ {
		var w word
		switch args[i] {
		case "-I", "-isystem", "-iquote", "-idirafter", "-c-isystem", "-cxx-isystem", "-internal-isystem", "-internal-externc-isystem", "-resource-dir", "-isysroot":
			w, i = word{flag: args[i : i+1], path: args[i+1], role: directory}, i+1
		case "-include", "-imacros", "-mlink-builtin-bitcode", "-fcuda-include-gpubinary":
			w, i = word{flag: args[i : i+1], path: args[i+1], role: source}, i+1
		case "-plugin-arg-warpcc":
			w, i = parsePluginArgument(args[i+1]), i+1
			if strings.Contains(w.before, "/") && !strings.Contains(w.before, "=warpcc-") {
				return nil, fmt.Errorf("%s may name a file", w.before)
			}
		case "-D", "-U", "-main-file-name", "-x", "-o", "-load":
			w, i = word{flag: args[i : i+1], before: args[i+1]}, i+1
			if w.flag[0] == "-load" && !strings.HasPrefix(w.before, inputPrefix) {
				return nil, fmt.Errorf("it loads %s", w.before)
			}
		default:
			if w, err = parseJoined(args[i]); err != nil {
				return nil, err
			}
		}
		line = append(line, w)
	}
	line = append(line, word{path: args[last], role: source})
	if !line.hasDebugInfo() {
		line = slices.DeleteFunc(line, func(w word) bool { return w.role == currentDir || w.role == debugMap })
	}
	if line.has("-emit-llvm", "-flto") || !line.has("-emit-obj") && !slices.Contains(args, "-S") {
		return nil, errors.New("its output is neither an object nor PTX")
	}
	return line, nil
}

func parsePluginArgument(text string) word {
	w := word{flag: []string{"-plugin-arg-warpcc"}, before: text}
	switch name, path, _ := strings.Cut(text, "="); name {
	case "original":
		w.before, w.path, w.role = name+"=", path, source
	case "own-headers":
		w.before, w.path, w.role = name+"=", path, debugDir
	case "copy":
		w.before, w.path, w.role = name+"=", path, scratch
	}
	return w
}

func parseJoined(arg string) (word, error) {
	option, value, _ := strings.Cut(arg, "=")
	old, replacement, _ := strings.Cut(value, "=")
	switch {
	case strings.HasPrefix(arg, "-D"), strings.HasPrefix(arg, "-U"):
	case strings.HasPrefix(arg, "-I"):
		return word{before: "-I", path: arg[len("-I"):], role: directory}, nil
	case option == "--system-header-prefix":
		return word{before: option + "=", path: value, role: directory}, nil
	case option == "-fmacro-prefix-map":
		return word{before: option + "=", path: old, after: "=" + replacement, role: macroMap}, nil
	case option == "-fdebug-prefix-map", option == "-fcoverage-prefix-map":
		return word{before: option + "=", path: old, after: "=" + replacement, role: debugMap}, nil
	case option == "-fdebug-compilation-dir", option == "-fcoverage-compilation-dir":
		return word{before: option + "=", path: value, role: currentDir}, nil
	case strings.Contains(arg, "/"), isFile(arg), isFile(value), mayTouchFiles(arg):
		return word{}, fmt.Errorf("%s may name a file", arg)
	}
	return word{before: arg}, nil
}

// mayTouchFiles knows the options with which Clang reads or writes more than its arguments show.
func mayTouchFiles(arg string) bool {
	return slices.ContainsFunc([]string{
		"-fmodule", "-fimplicit-module", "-dependency-file", "-header-include-file", "-serialize-diagnostic", "-opt-record", "-split-dwarf",
		"-stack-usage", "-stats-file", "-ftime-", "-coverage-", "-fprofile", "-fcoverage-mapping", "-fsanitize=", "-object-file-name",
	}, func(prefix string) bool { return strings.HasPrefix(arg, prefix) })
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// withoutSearch is for a back end, whose source is empty.
func (c cc1) withoutSearch() ([]string, error) {
	if slices.ContainsFunc(c, func(w word) bool { return (w.role == source || w.role == scratch) && w.path != os.DevNull }) {
		return nil, errors.New("its flags name a header")
	}
	return slices.DeleteFunc(slices.Clone(c), func(w word) bool { return w.role == directory || w.role == macroMap }).args(), nil
}
