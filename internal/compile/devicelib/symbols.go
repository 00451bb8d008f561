package devicelib

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// Symbol is a function that the library exports.
type Symbol struct {
	Name      string
	Signature string // in LLVM's types: "float (float, i32)"
	Layer     string
	Source    string
	Replaced  string // the source of the definition that this one overrides, if any
}

// unit is a compiled source.
type unit struct {
	layer   layer
	source  string
	bitcode string
	symbols []Symbol
}

// resolve applies units, given from the lowest priority to the highest, to a table of symbols.
func resolve(base []Symbol, units []unit) ([]Symbol, error) {
	symbols := slices.Clone(base)
	index := make(map[string]int)
	for i, symbol := range symbols {
		index[symbol.Name] = i
	}
	var faults []error
	for _, unit := range units {
		for _, symbol := range unit.symbols {
			symbol.Layer, symbol.Source = unit.layer.name, unit.source
			i, found := index[symbol.Name]
			switch {
			case !found && !unit.layer.overrides:
				index[symbol.Name] = len(symbols)
				symbols = append(symbols, symbol)
			case !found:
				faults = append(faults, unmatched(symbol, index))
			case !unit.layer.overrides || symbols[i].Layer == symbol.Layer:
				faults = append(faults, fmt.Errorf("%s: '%s' is already defined in %s", symbol.Source, symbol.readable(), symbols[i].Source))
			case symbols[i].Signature != symbol.Signature:
				faults = append(faults, fmt.Errorf("%s: the override of '%s' has the signature '%s', but its definition in %s has '%s'",
					symbol.Source, symbol.readable(), symbol.Signature, symbols[i].Source, symbols[i].Signature))
			default:
				symbol.Replaced = symbols[i].Source
				symbols[i] = symbol
			}
		}
	}
	return symbols, errors.Join(faults...)
}

func unmatched(symbol Symbol, index map[string]int) error {
	advice := "make it static if it is a helper; 'warpcc runtime list' shows what can be overridden"
	if _, found := index[demangle.Filter(symbol.Name, demangle.NoParams)]; found {
		advice = `declare it extern "C"`
	}
	return fmt.Errorf("%s: '%s' overrides no weak definition in the device library; %s", symbol.Source, symbol.readable(), advice)
}

func (s Symbol) readable() string { return demangle.Filter(s.Name) }

// InternalPrefix starts the name of every function in core/.
const InternalPrefix = "__warpcc_"

// Describe gives a symbol's function and type in OpenCL C's words: "ldexp" and "float4". For an
// overload it gives the types of all parameters. The type is empty if the name does not tell it.
func (s Symbol) Describe() (function, types string) {
	if name, parameters, isMangled := strings.Cut(s.readable(), "("); isMangled {
		parameters = strings.ReplaceAll(strings.TrimSuffix(parameters, ")"), "unsigned ", "u")
		return name, strings.NewReplacer(" __vector(", "", ")", "").Replace(parameters)
	}
	name, isInternal := strings.CutPrefix(s.Name, InternalPrefix)
	if i := strings.LastIndexByte(name, '_'); isInternal && i > 0 {
		element, lanes, _ := strings.Cut(name[i+1:], "x")
		if spelled, known := typeNames()[element]; known {
			return name[:i], spelled + lanes
		}
	}
	return name, ""
}

func typeNames() map[string]string {
	return map[string]string{
		"f16": "half", "f32": "float", "f64": "double", "f80": "long double", "f128": "__float128",
		"i8": "char", "i16": "short", "i32": "int", "i64": "long", "i128": "__int128",
		"u8": "uchar", "u16": "ushort", "u32": "uint", "u64": "ulong", "u128": "unsigned __int128",
	}
}
