package opencl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"warpcc/internal/format/ir"
	"warpcc/internal/report/diag"
	"warpcc/internal/target"
)

// Linked says what a module has been linked with.
type Linked struct {
	Triple       target.DeviceTriple
	ClangMajor   int
	HasLibclc    bool
	HasLibdevice bool
}

// Resolve readies a linked, unoptimised module for the back end. It returns an error for each call
// in the user's code that leads to a function which nothing defines.
func Resolve(module *ir.Module, linked Linked) []diag.Message {
	inlineKernelBodies(module)
	keepInlineFunctions(module)
	if linked.Triple == target.SPIRV {
		inlineLibrary(module)
		// The consumer supplies the builtins, and may link other modules.
		return nil
	}
	graph := callGraph{index: module.Index(), missing: map[string]string{}}
	var messages []diag.Message
	for function := range module.All(ir.Definition) {
		for _, call := range callsIn(function) {
			if call.node == "" || graph.isUsers(call.callee) {
				continue
			}
			if missing := graph.missingBehind(call.callee); missing != "" {
				messages = append(messages, linked.explain(graph.index.Locate(call.node), call.callee, missing))
			}
		}
	}
	slices.SortStableFunc(messages, func(a, b diag.Message) int {
		return cmp.Or(cmp.Compare(a.Place.File, b.Place.File), a.Place.Line-b.Place.Line, a.Place.Column-b.Place.Column)
	})
	return messages
}

type call struct {
	callee string
	node   string // its place; only the user's code has places
}

func callsIn(function *ir.Entry) []call {
	var calls []call
	for _, line := range function.Body {
		if strings.Contains(line, "call ") {
			instruction := ir.ParseInstruction(line)
			if callee, _ := instruction.Callee(); callee != "" {
				calls = append(calls, call{callee, instruction.Attachment("!dbg")})
			}
		}
	}
	return calls
}

type callGraph struct {
	index   ir.Index
	missing map[string]string
}

func (g callGraph) isUsers(name string) bool {
	entry := g.index[name]
	return entry != nil && entry.Kind == ir.Definition && hasPlace(entry)
}

// hasPlace tells the user's functions from the libraries'.
func hasPlace(function *ir.Entry) bool { return strings.Contains(function.Head, " !dbg ") }

// missingBehind names an undefined function that a call to this one reaches, if there is one.
func (g callGraph) missingBehind(name string) string {
	if missing, visited := g.missing[name]; visited {
		return missing
	}
	g.missing[name] = ""
	entry := g.index[name]
	switch {
	case entry == nil || strings.HasPrefix(name, "@llvm.") || strings.HasPrefix(name, "@__nvvm_reflect"):
	case entry.Kind == ir.Declaration:
		g.missing[name] = name
	default:
		for _, call := range callsIn(entry) {
			g.missing[name] = cmp.Or(g.missing[name], g.missingBehind(call.callee))
		}
	}
	return g.missing[name]
}

func (l Linked) explain(at ir.Location, callee, missing string) diag.Message {
	subject := fmt.Sprintf("'%s'", readable(callee))
	if missing != callee {
		subject += fmt.Sprintf(" calls '%s', which", readable(missing))
	}
	// Of the functions that OpenCL C declares, only overloaded builtins have mangled names.
	isBuiltin := strings.HasPrefix(missing, "@_Z")
	var fault string
	switch {
	case missing == "@printf":
		fault = fmt.Sprintf("is not available for %s", l.Triple)
	case missing == "@__translate_sampler_initializer":
		subject, fault = "a constant sampler", fmt.Sprintf("is not available for %s", l.Triple)
	case strings.HasPrefix(missing, "@__nv_") && !l.HasLibdevice:
		fault = "is in the CUDA toolkit's libdevice; install a toolkit with 'warpcc setup', or set WARPCC_CUDA"
	case isBuiltin && !l.HasLibclc:
		fault = fmt.Sprintf("needs libclc for %s; %s", l.Triple, libclcAdvice(l.ClangMajor))
	case isBuiltin:
		fault = fmt.Sprintf("is defined neither in this file nor in libclc for %s", l.Triple)
	default:
		fault = "is declared but never defined"
	}
	place := diag.Place{File: at.File, Line: at.Line, Column: at.Column}
	text := subject + " " + fault
	return diag.Message{Severity: diag.Error, Place: place, Text: text,
		Rendered: fmt.Sprintf("%s:%d:%d: error: %s\n", place.File, place.Line, place.Column, text)}
}

func readable(global string) string {
	return demangle.Filter(ir.Tokenize(global)[0].Value(), demangle.NoParams)
}
