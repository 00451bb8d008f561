package devicelib

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/sys/cache"
	"warpcc/internal/toolchain/resource"
)

// UserLayer is the Layer of a symbol that a user's file supplies.
const UserLayer = "user"

// overridable lists the functions that users' files may define. A CUDA compile links the wide types
// later and apart, but takes one list of overrides for both.
func (b builder) overridable(ctx context.Context, base Library, units []unit) ([]Symbol, error) {
	namesMore := slices.ContainsFunc(units, func(u unit) bool {
		return slices.ContainsFunc(u.symbols, func(symbol Symbol) bool { return !base.Defines(symbol.Name) })
	})
	if !namesMore || !slices.Equal(b.Parts, []Part{CUDA}) {
		return base.Symbols, nil
	}
	wide, err := b.buildPart(ctx, Wide)
	return slices.Concat(base.Symbols, wide.Symbols), err
}

// applyOverrides links users' files ahead of a library.
func (b builder) applyOverrides(ctx context.Context, base Library, overrides []override) (Library, error) {
	key := cache.NewKey(resourceKind).Add("base", base.Path)
	var modules []string
	var units []unit
	for _, read := range overrides {
		module := base.redirectPublicNames(read.Text, overrides)
		key.Add(read.file, module)
		modules = append(modules, module)
		units = append(units, unit{layer: layer{name: UserLayer, overrides: true}, source: read.file, symbols: exportedFunctions(module)})
	}
	symbols, err := b.overridable(ctx, base, units)
	if err != nil {
		return Library{}, err
	}
	if symbols, err = resolve(symbols, units); err != nil {
		return Library{}, err
	}
	symbols = slices.DeleteFunc(symbols, func(symbol Symbol) bool { return symbol.Layer != UserLayer && !base.Defines(symbol.Name) })
	return b.ensure(ctx, key.Key(), func(scratch string) ([]string, []Symbol, error) {
		vectors, err := b.restoreVectors(ctx, symbols)
		if err != nil {
			return nil, nil, err
		}
		var files []string
		for i, module := range slices.Concat(modules, vectors) {
			file, err := b.compiler().assemble(ctx, module, filepath.Join(scratch, strconv.Itoa(i)))
			if err != nil {
				return nil, nil, err
			}
			files = append(files, file)
		}
		return append(files, base.Path), symbols, nil
	})
}

// redirectPublicNames makes a definition of OpenCL's ldexp(float, int) one of __warpcc_ldexp_f32,
// for which that name stands, so that it also serves the vector forms and scalbn. A user who names
// the internal function as well means the two to differ.
func (l Library) redirectPublicNames(module string, all []override) string {
	for _, public := range exportedFunctions(module) {
		i := slices.IndexFunc(l.Symbols, public.forwardsTo)
		if i < 0 || !l.Defines(public.Name) {
			continue
		}
		internal := "@" + l.Symbols[i].Name + "("
		if !slices.ContainsFunc(all, func(o override) bool { return strings.Contains(o.Text, internal) }) {
			module = strings.ReplaceAll(module, "@"+public.Name+"(", internal)
		}
	}
	return module
}

func (s Symbol) forwardsTo(internal Symbol) bool {
	if s.Signature != internal.Signature || !strings.HasPrefix(internal.Name, InternalPrefix) {
		return false
	}
	function, parameters := s.Describe()
	first, _, _ := strings.Cut(parameters, ",")
	internalFunction, internalType := internal.Describe()
	return function == internalFunction && first == internalType
}

// restoreVectors brings back core's vector forms of the scalar functions that the user overrides,
// since a target's own vector forms would not call them. It updates symbols and returns modules.
func (b builder) restoreVectors(ctx context.Context, symbols []Symbol) ([]string, error) {
	var modules []string
	for _, scalar := range symbols {
		if scalar.Layer != UserLayer {
			continue
		}
		var source string
		var names []string
		for i, vector := range symbols {
			if strings.HasPrefix(vector.Name, scalar.Name+"x") && vector.Layer == backEndOf(b.Triple).layer {
				source, names = vector.Replaced, append(names, vector.Name)
				symbols[i] = Symbol{Name: vector.Name, Signature: vector.Signature, Layer: coreLayer, Source: source}
			}
		}
		if len(names) == 0 {
			continue
		}
		sources, err := resource.Unpack(ctx, sourcesKind, b.tree)
		if err != nil {
			return nil, err
		}
		output, err := capture(ctx, b.compiler().compile(filepath.Join(sources, source), sources).With("-S", "-o", "-"))
		if err != nil {
			return nil, err
		}
		modules = append(modules, exportOnly(string(output.Stdout), names))
	}
	return modules, nil
}

// exportOnly makes a module's other functions give way to any definition.
func exportOnly(module string, names []string) string {
	var result strings.Builder
	for line := range strings.Lines(module) {
		if defined := exportedFunctions(line); len(defined) == 1 && !slices.Contains(names, defined[0].Name) {
			line = strings.Replace(line, "define weak ", "define available_externally ", 1)
		}
		result.WriteString(line)
	}
	return result.String()
}
