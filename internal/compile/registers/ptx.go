package registers

import (
	"bytes"
	"fmt"
	"maps"
	"strings"

	"warpcc/plugin"
)

// Module is PTX that the plugin has written.
type Module struct {
	text    []byte
	kernels []kernel // those whose registers the source leaves open, in the order of the text
}

type kernel struct {
	symbol string
	body   int // where its opening brace is
	blocks plugin.Blocks
}

func hasOwnLimit(head []byte) bool {
	return bytes.Contains(head, []byte(".maxntid")) || bytes.Contains(head, []byte(".reqntid")) || bytes.Contains(head, []byte(".maxnreg"))
}

// Fixed is PTX whose kernels get no limits.
func Fixed(ptx []byte) Module { return Module{text: ptx} }

// Parse finds the kernels. In relocatable code it leaves out those with calls: the device link
// refuses a limit that a function from another file exceeds.
func Parse(ptx []byte, relocatable bool) Module {
	const entry, open, end = ".entry ", "\n{", "\n}"
	module, noted := Module{text: ptx}, maps.Collect(plugin.BlocksIn(ptx))
	next := 0
	for line := range bytes.Lines(ptx) {
		start := next
		next += len(line)
		before, rest, isEntry := bytes.Cut(line, []byte(entry))
		if !isEntry || len(before) > 0 && before[0] != '.' {
			continue
		}
		head, body, _ := bytes.Cut(ptx[start:], []byte(open))
		body, _, isWhole := bytes.Cut(body, []byte(end))
		isDeclaration := bytes.ContainsRune(head, ';')
		if !isWhole || isDeclaration || hasOwnLimit(head) || relocatable && bytes.Contains(body, []byte("\tcall")) {
			continue
		}
		symbol, _, _ := strings.Cut(string(rest), "(")
		module.kernels = append(module.kernels, kernel{symbol, start + len(head) + 1, noted[symbol]})
	}
	return module
}

// With gives the PTX with limits. Its lines keep their numbers.
func (m Module) With(limits Limits) []byte {
	if len(limits) == 0 {
		return m.text
	}
	var text []byte
	done := 0
	for _, kernel := range m.kernels {
		if limit, found := limits[kernel.symbol]; found {
			text = fmt.Appendf(append(text, m.text[done:kernel.body]...), ".maxnreg %d ", limit)
			done = kernel.body
		}
	}
	return append(text, m.text[done:]...)
}
