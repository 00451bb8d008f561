package ptx

import (
	"fmt"
	"strings"
)

// maxCount bounds arrays and alignments, so that no size overflows.
const maxCount = 1 << 36

type parser struct {
	usedBytes uint64 // for the next instruction
	scanner
	depth int // of the operand that is being read
}

// Parse reads a module. It leaves out debugging information and most pragmas.
func Parse(source string) (*Module, error) {
	p := parser{scanner: scanner{source: source, line: 1}}
	module := &Module{Aliases: map[string]string{}}
	for p.next(); p.kind != endToken; {
		if !p.skipDirective() {
			p.declaration(module)
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return module, nil
}

// skipDirective passes over a directive that has no bearing on what the code does.
func (p *parser) skipDirective() bool {
	switch p.text {
	case ".version":
		p.next()
		p.next()
	case ".address_size":
		p.next()
		p.expect("64")
	case ".target":
		for p.next(); p.name() != "" && p.accept(","); {
			continue
		}
	case ".file":
		p.skipPast("\n")
		p.next()
	case ".loc":
		p.skipLocation()
	case ".section":
		p.skipPast("}")
		p.next()
	case ".pragma":
		start := p.start
		p.skipThrough(";")
		_, _ = fmt.Sscanf(p.source[start:p.start], `.pragma "used_bytes_mask 0x%x`, &p.usedBytes)
	default:
		return false
	}
	return true
}

func (p *parser) skipLocation() {
	for p.next(); p.kind == numberToken || p.text == ","; {
		if p.next() != "," {
			continue
		}
		if p.name() == "function_name" {
			p.next()
			p.accept("+")
		}
	}
}

func (p *parser) declaration(module *Module) {
	linkage := p.linkage()
	switch p.text {
	case ".entry", ".func":
		module.Functions = append(module.Functions, p.function(linkage))
	case ".alias":
		p.next()
		alias := p.name()
		p.expect(",")
		module.Aliases[alias] = p.name()
		p.expect(";")
	default:
		module.Variables = append(module.Variables, p.variables(linkage)...)
	}
}

func (p *parser) linkage() Linkage {
	switch p.text {
	case ".extern", ".visible", ".weak", ".common":
		return Linkage(p.next()[1:])
	}
	return Private
}

func (p *parser) function(linkage Linkage) *Function {
	f := &Function{Linkage: linkage, IsKernel: p.next() == ".entry", Directives: map[string][]int{}}
	f.Results = p.parameters()
	f.Name = p.name()
	f.Params = p.parameters()
	for p.kind == dottedToken {
		if p.skipDirective() {
			continue
		}
		directive, values := p.next()[1:], []int{}
		for p.kind == numberToken {
			values = append(values, p.count())
			p.accept(",")
		}
		f.Directives[directive] = values
	}
	if !p.accept(";") {
		f.IsDefined, f.Body = true, p.body()
	}
	return f
}

func (p *parser) parameters() (list []*Variable) {
	if !p.accept("(") || p.accept(")") {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		list = append(list, p.declarator(p.variableHead(Private)))
	}
	p.expect(")")
	return list
}

func (p *parser) variables(linkage Linkage) (list []*Variable) {
	head := p.variableHead(linkage)
	for more := true; more; more = p.accept(",") {
		list = append(list, p.declarator(head))
	}
	p.expect(";")
	return list
}

// variableHead reads all that comes before a variable's name.
func (p *parser) variableHead(linkage Linkage) Variable {
	v := Variable{Linkage: linkage, Count: 1}
	pointee := false // after .ptr, a space and an alignment describe what is pointed to
	for p.kind == dottedToken {
		switch word := p.next()[1:]; word {
		case "reg", "global", "const", "shared", "local", "param":
			if !pointee {
				v.Space = Space(word)
			}
		case "align":
			if align := p.count(); !pointee {
				v.Align = align
			}
		case "ptr":
			pointee = true
		case "v2", "v4":
			v.Count = int(word[1] - '0')
		case "attribute":
			p.expect("(")
			v.Managed = p.text == ".managed"
			p.skipThrough(")")
		default:
			v.Type = TypeNamed(word)
		}
	}
	if v.Space == Generic || v.Type.Bits == 0 || v.Align&(v.Align-1) != 0 {
		p.fail("expected a state space, an alignment and a type before %q", p.text)
	}
	if v.Align == 0 {
		v.Align = v.Size()
	}
	return v
}

func (p *parser) declarator(v Variable) *Variable {
	v.Name = p.name()
	if p.accept("<") {
		v.Range = p.count()
		p.expect(">")
	}
	for p.accept("[") {
		length := 0
		if p.text != "]" {
			length = p.count()
		}
		if length > 0 && v.Count > maxCount/length {
			p.fail("%s is too large", v.Name)
		}
		v.Count *= length
		p.expect("]")
	}
	if p.accept("=") {
		p.initializer(&v)
	}
	return &v
}

func (p *parser) initializer(v *Variable) {
	v.Initial = []Operand{p.operand()}
	if v.Initial[0].Shape == Vector {
		v.Initial = v.Initial[0].Elements
	}
	if v.Count == 0 {
		v.Count = len(v.Initial)
	}
	if len(v.Initial) > v.Count {
		p.fail("%s has too many values", v.Name)
	}
}

func (p *parser) count() int {
	value := p.primary()
	if value.Shape != Integer || value.Bits > maxCount {
		p.fail("expected a size")
		return 0
	}
	return int(value.Bits)
}

func (p *parser) body() (body []Statement) {
	p.expect("{")
	for depth := 0; p.kind != endToken && (depth > 0 || p.text != "}"); {
		switch {
		case p.accept("{"):
			depth++
			body = append(body, Brace{Opens: true})
		case p.accept("}"):
			depth--
			body = append(body, Brace{})
		case p.accept(";") || p.skipDirective():
		case p.kind == dottedToken:
			for _, v := range p.variables(p.linkage()) {
				body = append(body, v)
			}
		default:
			body = append(body, p.statement())
		}
	}
	p.expect("}")
	return body
}

func (p *parser) statement() Statement {
	start, in := p.start, &Instruction{Line: p.line, UsedBytes: p.usedBytes}
	p.usedBytes = 0
	if p.accept("@") {
		in.Guard = &Operand{Negated: p.accept("!")}
		in.Guard.Name = p.name()
	}
	in.Opcode = p.name()
	if p.accept(":") {
		return p.labelled(in.Opcode)
	}
	for p.kind == dottedToken {
		in.Modifiers = append(in.Modifiers, p.next()[1:])
	}
	for more := p.text != ";"; more; more = p.accept(",") {
		if in.Opcode == "call" && p.accept("(") {
			in.Operands = append(in.Operands, p.group(List, ")"))
		} else {
			in.Operands = append(in.Operands, p.operand())
		}
	}
	in.Text = strings.TrimSpace(p.source[start:p.start])
	p.expect(";")
	return in
}

func (p *parser) labelled(name string) Statement {
	switch {
	case p.accept(".branchtargets"):
		targets := Targets{Name: name}
		for _, label := range p.group(List, ";").Elements {
			targets.Labels = append(targets.Labels, label.Name)
		}
		return targets
	case p.text == ".callprototype" || p.text == ".calltargets":
		p.skipThrough(";")
	}
	return Label(name)
}
