// Package devicelib builds the layered library in device/lib for a target, and applies users'
// overrides to it.
package devicelib

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"warpcc/device"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
	"warpcc/internal/toolchain/resource"
)

const (
	resourceKind = "devicelib"
	sourcesKind  = "devicelib-sources"
	bitcodeFile  = "libwarpcc.bc"
	buildVersion = "2" // changes with Symbol, and with what is done to a compiled source
	symbolsFile  = "libwarpcc.json"
)

// Spec says which library is wanted.
type Spec struct {
	Clang  toolchain.Clang
	Triple target.DeviceTriple
	Parts  []Part

	// Ahead is the Path of a library whose functions replace those of Parts. It may be empty.
	Ahead string

	Overrides     []string // users' sources or bitcode
	OverrideFlags []string // such as -D and -I, for those sources

	// CompileCUDA serves overrides that are written in CUDA, which are refused without it.
	CompileCUDA func(ctx context.Context, file, includeDir string) (Compiled, error)
}

// Compiled is a user's file as unoptimised textual IR.
type Compiled struct {
	Text     string
	Headers  []string
	Messages []diag.Message
}

// Library is one bitcode file for -mlink-builtin-bitcode. It has to be one: of two files, Clang
// silently takes a function from the first that is asked for it.
type Library struct {
	Path     string // changes whenever the content does
	Symbols  []Symbol
	Inputs   []string       // the users' files that went into it, with their headers
	Idle     []string       // those of Spec.Overrides that define nothing for this target
	Messages []diag.Message // what Clang said of them; set even if the build fails
}

// Defines reports whether the library exports a function.
func (l Library) Defines(name string) bool {
	return slices.ContainsFunc(l.Symbols, func(symbol Symbol) bool { return symbol.Name == name })
}

// Install copies the library into a Clang resource directory and returns the path of the copy.
func (l Library) Install(root string, triple target.DeviceTriple) (string, error) {
	bitcode, err := os.ReadFile(l.Path)
	if err != nil {
		return "", err
	}
	dir := tripleDir(root, triple)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	path := filepath.Join(dir, bitcodeFile)
	return path, output.WriteBytes(path, bitcode)
}

// Build returns the library, and first builds whatever of it is missing.
func Build(ctx context.Context, spec Spec) (Library, error) {
	tree, err := fs.Sub(device.Files(), "lib")
	if err != nil {
		return Library{}, err
	}
	return builder{Spec: spec, tree: tree}.build(ctx)
}

// BuildPart gives the bitcode of one part, without overrides.
func BuildPart(ctx context.Context, clang toolchain.Clang, triple target.DeviceTriple, part Part) (string, error) {
	library, err := Build(ctx, Spec{Clang: clang, Triple: triple, Parts: []Part{part}})
	return library.Path, err
}

type builder struct {
	Spec
	tree fs.FS
}

func (b builder) compiler() compiler { return compiler{path: b.Clang.Path, triple: b.Triple} }

func (b builder) build(ctx context.Context) (Library, error) {
	var library Library
	overrides, err := b.readOverrides(ctx)
	if err == nil {
		library, err = b.buildParts(ctx)
	}
	if err == nil && slices.ContainsFunc(overrides, override.definesAny) {
		library, err = b.applyOverrides(ctx, library, overrides)
	}
	for _, read := range overrides {
		library.Inputs = slices.Concat(library.Inputs, []string{read.file}, read.Headers)
		library.Messages = append(library.Messages, read.Messages...)
		if !read.definesAny() {
			library.Idle = append(library.Idle, read.file)
		}
	}
	return library, err
}

func (b builder) buildParts(ctx context.Context) (Library, error) {
	var libraries []Library
	if b.Ahead != "" {
		library, err := open(filepath.Dir(b.Ahead))
		if err != nil {
			return Library{}, err
		}
		libraries = append(libraries, library)
	}
	for _, part := range b.Parts {
		library, err := b.buildPart(ctx, part)
		if err != nil {
			return Library{}, fmt.Errorf("cannot build the device library for %s: %w", b.Triple, err)
		}
		libraries = append(libraries, library)
	}
	return b.join(ctx, libraries)
}

func (b builder) buildPart(ctx context.Context, part Part) (Library, error) {
	key := cache.NewKey(resourceKind).Add("clang", b.Clang.Build).Add("part", string(part)).Add("version", buildVersion)
	var units []unit
	for _, layer := range part.layers(b.Triple) {
		files, err := part.files(b.tree, layer)
		if err != nil {
			return Library{}, err
		}
		for _, file := range files {
			text, err := fs.ReadFile(b.tree, file)
			if err != nil {
				return Library{}, err
			}
			key.Add(file, string(text))
			if isSource(file) {
				key.Add("command", b.compiler().compile(file, ".").Args[1:]...)
				units = append(units, unit{layer: layer, source: file})
			}
		}
	}
	if len(units) == 0 {
		return Library{}, fmt.Errorf("its part '%s' has no sources", part)
	}
	return b.ensure(ctx, key.Key(), func(scratch string) ([]string, []Symbol, error) {
		if err := b.compileUnits(ctx, units, scratch); err != nil {
			return nil, nil, err
		}
		var modules []string
		for _, unit := range slices.Backward(units) {
			modules = append(modules, unit.bitcode)
		}
		symbols, err := resolve(nil, units)
		return modules, symbols, err
	})
}

func (b builder) compileUnits(ctx context.Context, units []unit, scratch string) error {
	if err := os.CopyFS(scratch, b.tree); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range units {
		group.Go(func() error {
			unit := &units[i]
			// Relative names keep the scratch directory out of the bitcode and of messages.
			command := b.compiler().compile(unit.source, ".").With("-S", "-o", "-")
			command.Dir = scratch
			text, err := capture(ctx, command)
			if err != nil {
				return err
			}
			unit.symbols = exportedFunctions(string(text.Stdout))
			unit.bitcode, err = b.compiler().assemble(ctx, string(text.Stdout), filepath.Join(scratch, strconv.Itoa(i)))
			return err
		})
	}
	return group.Wait()
}

// join merges parts, which may share the functions of core/.
func (b builder) join(ctx context.Context, parts []Library) (Library, error) {
	if len(parts) == 1 {
		return parts[0], nil
	}
	var modules []string
	for _, part := range parts {
		modules = append(modules, part.Path)
	}
	return b.ensure(ctx, cache.NewKey(resourceKind).Add("parts", modules...).Key(), func(string) ([]string, []Symbol, error) {
		var whole Library
		for _, part := range parts {
			whole.Symbols = append(whole.Symbols, slices.DeleteFunc(part.Symbols, func(symbol Symbol) bool { return whole.Defines(symbol.Name) })...)
		}
		return modules, whole.Symbols, nil
	})
}

// recipe makes modules in a scratch directory, and lists them from the highest priority down.
type recipe func(scratch string) (modules []string, symbols []Symbol, err error)

// ensure returns the library that a key names. If there is none, it merges the recipe's modules.
func (b builder) ensure(ctx context.Context, key cache.Key, prepare recipe) (Library, error) {
	root, err := resource.Ensure(ctx, key, func(root string) error {
		dir, scratch := tripleDir(root, b.Triple), filepath.Join(root, "scratch")
		for _, path := range []string{dir, scratch} {
			if err := os.MkdirAll(path, 0o777); err != nil {
				return err
			}
		}
		modules, symbols, err := prepare(scratch)
		if err != nil {
			return err
		}
		if _, err := capture(ctx, b.compiler().merge(modules).With("-c", "-o", filepath.Join(dir, bitcodeFile))); err != nil {
			return err
		}
		table, err := json.Marshal(symbols)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, symbolsFile), table, 0o666); err != nil {
			return err
		}
		return os.RemoveAll(scratch)
	})
	if err != nil {
		return Library{}, err
	}
	return open(tripleDir(root, b.Triple))
}

func open(dir string) (Library, error) {
	table, err := os.ReadFile(filepath.Join(dir, symbolsFile))
	if err != nil {
		return Library{}, err
	}
	library := Library{Path: filepath.Join(dir, bitcodeFile)}
	return library, json.Unmarshal(table, &library.Symbols)
}

// tripleDir is where a Clang resource directory keeps a target's libraries.
func tripleDir(root string, triple target.DeviceTriple) string {
	return filepath.Join(root, "lib", string(triple))
}
