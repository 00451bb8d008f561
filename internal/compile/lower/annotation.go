package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/format/ir"
)

const (
	annotationPrefix = "warpcc."
	annotationList   = "@llvm.global.annotations"
)

// annotation is __attribute__((annotate("warpcc.NAME", ARGUMENTS...))) on a function or a variable.
type annotation struct {
	name      string      // without the prefix
	symbol    string      // "@kernel"
	arguments []ir.Tokens // constants with their types, such as "i32 64"
	place     ir.Location
}

// annotations lists those of warpcc's own. Run removes them once the passes are done.
func annotations(module *ir.Module) (found []annotation) {
	list, items := annotationItems(module)
	if list == nil {
		return nil
	}
	index := module.Index()
	for _, item := range items {
		if a, ours := parseAnnotation(index, item); ours {
			found = append(found, a)
		}
	}
	return found
}

// dropAnnotations lets the optimiser remove functions and variables that only the list refers to.
func dropAnnotations(module *ir.Module) {
	list, items := annotationItems(module)
	if list == nil {
		return
	}
	index := module.Index()
	var kept []string
	for _, item := range items {
		if _, ours := parseAnnotation(index, item); !ours {
			kept = append(kept, item.Text())
		}
	}
	if len(kept) == 0 {
		module.Remove(func(entry *ir.Entry) bool { return entry == list })
		return
	}
	typ, _ := items[0].CutType()
	list.Head = fmt.Sprintf(`%s = appending global [%d x %s] [%s], section "llvm.metadata"`, list.Name, len(kept), typ.Text(), strings.Join(kept, ", "))
}

func annotationItems(module *ir.Module) (*ir.Entry, []ir.Tokens) {
	for entry := range module.All(ir.Variable) {
		if entry.Name == annotationList {
			return entry, elementsOf(entry)
		}
	}
	return nil, nil
}

// elementsOf splits the initializer of an array or a struct.
func elementsOf(variable *ir.Entry) []ir.Tokens {
	tokens := ir.Tokenize(variable.Head)
	typ := slices.IndexFunc(tokens, func(token ir.Token) bool { return token.Text == "[" || token.Text == "{" })
	if typ < 0 {
		return nil
	}
	if value := tokens.Skip(typ); tokens.At(value) != "zeroinitializer" {
		return tokens.Inside(value).Split(",")
	}
	var zeros []ir.Tokens
	for _, field := range tokens.Inside(typ).Split(",") {
		zeros = append(zeros, ir.Tokenize(field.Text()+" 0"))
	}
	return zeros
}

// parseAnnotation reads { the symbol, the text, the file, the line, the arguments }.
func parseAnnotation(index ir.Index, item ir.Tokens) (a annotation, ours bool) {
	fields := item.Inside(item.Skip(0)).Split(",")
	if len(fields) < 5 {
		return a, false
	}
	a.name, ours = strings.CutPrefix(textOf(index[firstGlobal(fields[1])]), annotationPrefix)
	a.symbol, a.place.File = firstGlobal(fields[0]), textOf(index[firstGlobal(fields[2])])
	a.place.Line, _ = strconv.Atoi(fields[3].At(1))
	if arguments := index[firstGlobal(fields[4])]; arguments != nil {
		a.arguments = elementsOf(arguments)
	}
	return a, ours
}

func firstGlobal(tokens ir.Tokens) string {
	return tokens.At(slices.IndexFunc(tokens, func(token ir.Token) bool { return token.Kind == ir.Global }))
}

// textOf reads a string constant.
func textOf(variable *ir.Entry) string {
	if variable == nil {
		return ""
	}
	tokens := ir.Tokenize(variable.Head)
	if i := tokens.Index("c"); i >= 0 && i+1 < len(tokens) {
		return strings.TrimSuffix(tokens[i+1].Value(), "\x00")
	}
	return ""
}
