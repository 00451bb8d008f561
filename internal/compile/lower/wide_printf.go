package lower

import (
	"fmt"
	"strings"

	"warpcc/internal/format/ir"
)

// narrowPrintf passes wide arguments to printf as doubles. The driver formats the text, knows no
// wider type, and would print garbage for that argument and all after it.
func narrowPrintf(module *ir.Module) (findings []Finding) {
	p := printfLowering{adapters: newAdapters(module), packs: map[string]bool{}}
	for typ := range module.All(ir.Type) {
		if strings.HasPrefix(typ.Name, "%printf_args") && mentionsWideType(typ.Head) {
			typ.Head = strings.NewReplacer(string(x87), "double", string(binary128), "double").Replace(typ.Head)
			p.packs[typ.Name] = true
		}
	}
	if len(p.packs) == 0 {
		return nil
	}
	p.index = module.Index()
	for function := range module.All(ir.Definition) {
		findings = append(findings, p.lowerBody(function.Body)...)
	}
	return findings
}

type printfLowering struct {
	*adapters
	index   ir.Index
	packs   map[string]bool // the structs of arguments that had a wide member
	formats int
}

func (p *printfLowering) lowerBody(lines []string) (findings []Finding) {
	inPack := map[string]bool{} // addresses of such structs and of their members
	for i, line := range lines {
		if !containsAny(line, "%printf_args", "@vprintf") && !mentionsWideType(line) {
			continue
		}
		in := ir.ParseInstruction(line)
		parts := in.Operands.Split(",")
		switch callee, arguments := in.Callee(); {
		case in.Opcode == "alloca", in.Opcode == "getelementptr":
			inPack[in.Result] = p.packs[lastWord(parts[0])]
		case in.Opcode == "store" && isWide(parts[0].At(0)) && inPack[lastWord(parts[1])]:
			op := operation{"store_double", valueType{element: "void"}, []valueType{{element: parts[0].At(0)}, {element: "ptr"}}}
			store := p.define(op, func(b *body) value {
				return b.emit("void", fmt.Sprintf("store %s, %s", b.cast("fptrunc", b.parameters[0], "double"), b.parameters[1]))
			})
			lines[i] = fmt.Sprintf("  call void %s(%s, %s)%s", store, parts[0].Text(), parts[1].Text(), in.Attachments)
		case callee == "@vprintf" && inPack[lastWord(arguments[1])]:
			format := textOf(p.index[firstGlobal(arguments[0])])
			if format == "" {
				findings = append(findings, errorAt(in, "printf in device code takes long double and __float128 only with a literal format; cast the value to double"))
				continue
			}
			lines[i] = fmt.Sprintf("  %s = call i32 @vprintf(ptr %s, %s)%s", in.Result, p.addFormat(format), arguments[1].Text(), in.Attachments)
			findings = append(findings, Finding{Text: "printf in device code prints this wide value rounded to double", Warning: "wide-printf", Node: in.Attachment("!dbg")})
		}
	}
	return findings
}

// addFormat adds a copy of a format in which %Lf and %Qf are %lf.
func (p *printfLowering) addFormat(format string) string {
	text, converting := []byte(format+"\x00"), false
	for i, c := range text {
		if converting && (c == 'L' || c == 'Q') {
			text[i] = 'l'
		}
		if converting {
			converting = strings.IndexByte("-+ #'.*0123456789", c) >= 0
		} else {
			converting = c == '%'
		}
	}
	p.formats++
	return p.module.Add(fmt.Sprintf("@warpcc.format.%d = private unnamed_addr constant [%d x i8] c%s", p.formats, len(text), ir.Quote(string(text)))).Name
}

func lastWord(tokens ir.Tokens) string { return tokens.At(len(tokens) - 1) }
