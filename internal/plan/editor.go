package plan

import (
	"slices"
	"strings"

	"warpcc/internal/options"
)

// EditorCommand gives the command with which clangd and clang-tidy read a source as its host pass
// does. They load no plugin and write no object.
func EditorCommand(request options.Request, setting Setting, source options.Input) []string {
	setting.Plugin, setting.Color, request.Dependencies = "", false, options.Dependencies{}
	b := &builder{Request: request, Setting: setting, stems: map[string]int{}}
	u := b.newUnit(source)
	switch {
	case !u.isSource():
		return nil
	case u.Kind != options.KindCUDA:
		return b.hostCompiler(u).With("-c", u.Path).Args
	}
	pass := b.hostPass(u)
	pass.Job, pass.Output = nil, b.result(u.stem+".o")
	return slices.DeleteFunc(pass.Command().Args, func(word string) bool {
		return word == "-fcolor-diagnostics" || strings.HasPrefix(word, "-fplugin-arg-")
	})
}
