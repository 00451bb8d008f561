package preamble

import (
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/format/lex"
)

// survey collects from the text of headers what their meaning depends on, besides that text. It
// reads inactive branches too, and so errs towards a rebuild.
type survey struct {
	lookups  map[lookup]bool
	computed []string       // directories of headers with an include whose name comes from a macro
	balance  map[string]int // +1 for a header that only pushes state, -1 for one that only pops it
	words    map[string]bool
	probers  []string // macros that stand for __has_include
	tests    []sourced
	defines  []sourced
	refusal  refusal

	// earlier gives the definitions in the headers that these extend. Few surveys need them.
	earlier func() []sourced
}

// lookup is a header's name that the search path is asked for.
type lookup struct {
	name string
	near string // the directory that a quoted name is tried in first
}

// sourced is the operand of a directive, and the file that has it.
type sourced struct{ text, file string }

// refusal says why headers must not be precompiled.
type refusal struct{ reason, file string }

// builtinProbers is how many of a survey's probers are Clang's own.
const builtinProbers = 3

func newSurvey(probers []string, earlier func() []sourced) *survey {
	return &survey{
		earlier: earlier,
		lookups: map[lookup]bool{},
		balance: map[string]int{},
		words:   map[string]bool{},
		probers: slices.Concat([]string{"__has_include", "__has_include_next", "__has_embed"}, probers),
	}
}

func (s *survey) refuse(reason, file string) {
	if s.refusal.reason == "" {
		s.refusal = refusal{reason, file}
	}
}

func (s *survey) read(file, text string, keepWords bool) {
	var pushes, pops int
	readPragma := func(pragma string) {
		switch pragma = strings.Join(strings.Fields(pragma), ""); {
		case hasAnyPrefix(pragma, "push_macro", "GCCvisibilitypush", "pack(push"):
			pushes++
		case hasAnyPrefix(pragma, "pop_macro", "GCCvisibilitypop", "pack(pop"):
			pops++
		case hasAnyPrefix(pragma, "redefine_extname", "clangsection"):
			s.refuse("Clang does not store one of its pragmas", file)
		}
	}
	visit := func(t lex.Token) {
		if t.Kind != lex.Word {
			return
		}
		word := t.Text
		switch word {
		case "_Pragma":
			operand, _, _ := strings.Cut(text[t.End:], ")")
			readPragma(strings.TrimLeft(operand, `( "`))
		case "__DATE__", "__TIME__", "__TIMESTAMP__", "__BASE_FILE__":
			s.refuse("it uses "+word, file)
		}
		if keepWords && !s.words[word] {
			s.words[strings.Clone(word)] = true
		}
	}
	for d := range directives(text, visit) {
		switch d.name {
		case "include", "include_next", "import", "embed":
			if !s.addLookup(d.operand, file) {
				s.computed = append(s.computed, filepath.Dir(file))
			}
		case "if", "elif":
			s.tests = append(s.tests, sourced{d.operand, file})
		case "define":
			s.defines = append(s.defines, sourced{d.operand, file})
		case "pragma":
			readPragma(d.operand)
		}
	}
	if (pushes == 0) != (pops == 0) {
		s.balance[filepath.Clean(file)] = min(pushes, 1) - min(pops, 1)
	}
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// readFlags takes the macros and the forced headers of a command line.
func (s *survey) readFlags(args []string, keepWords bool) {
	for i, arg := range args[1:] {
		if args[i] == "-include" || args[i] == "-imacros" {
			s.lookups[lookup{arg, "."}] = true
		} else if macro, isGlued := strings.CutPrefix(arg, "-D"); isGlued || args[i] == "-D" {
			s.read("-D", "#define "+strings.Replace(macro, "=", " ", 1), keepWords)
		}
	}
}

func (s *survey) addLookup(operand, file string) bool {
	name, ok := parseHeaderName(operand)
	switch {
	case ok && name.quoted:
		s.lookups[lookup{name.path, filepath.Dir(file)}] = true
	case ok:
		s.lookups[lookup{name: name.path}] = true
	}
	return ok
}

// followProbes finds the names that __has_include is asked about, through any macros that wrap it.
func (s *survey) followProbes() {
	for i := 0; i < len(s.probers); i++ { //nolint:intrange // the list grows
		prober := s.probers[i]
		for _, test := range s.tests {
			s.followUses(prober, test, "", "")
		}
		for _, define := range s.defines {
			if strings.Contains(define.text, prober) {
				name, parameters, body := splitDefine(define.text)
				s.followUses(prober, sourced{body, define.file}, name, parameters)
			}
		}
	}
}

// followUses reads each use of prober in a condition, or in the body of the named macro.
func (s *survey) followUses(prober string, in sourced, macro, parameters string) {
	for _, after := range textAfterWord(in.text, prober) {
		operand, called := strings.CutPrefix(strings.TrimSpace(after), "(")
		operand = strings.TrimSpace(operand)
		word, rest := cutWord(operand)
		isWord := word != "" && strings.HasPrefix(strings.TrimSpace(rest), ")")
		switch {
		case !called, isWord && (word == "__VA_ARGS__" || textAfterWord(parameters, word) != nil):
			if macro != "" && !slices.Contains(s.probers, macro) {
				s.probers = append(s.probers, macro)
			}
		case isBuiltFrom(operand, parameters):
			s.refuse("it asks __has_include for a computed name", in.file)
		case s.addLookup(operand, in.file):
			if macro != "" && operand[0] == '"' {
				s.refuse("a macro of it asks __has_include for a quoted name", in.file)
			}
		case !isWord || !s.addLookupsOfMacro(word, in.file):
			s.refuse("it asks __has_include for a computed name", in.file)
		}
	}
}

// isBuiltFrom reports whether a macro's parameter stands within a <name>.
func isBuiltFrom(operand, parameters string) bool {
	name, _ := parseHeaderName(operand)
	return !name.quoted && slices.ContainsFunc(strings.Split(parameters, ","), func(parameter string) bool {
		word, _ := cutWord(strings.TrimLeft(parameter, "( \t"))
		return word != "" && textAfterWord(name.path, word) != nil
	})
}

// addLookupsOfMacro reports whether every definition of a macro is a header's name.
func (s *survey) addLookupsOfMacro(macro, file string) bool {
	for _, define := range slices.Concat(s.earlier(), s.defines) {
		if name, _, body := splitDefine(define.text); name == macro && !s.addLookup(body, file) {
			return false
		}
	}
	return true
}

func splitDefine(operand string) (name, parameters, body string) {
	name, body = cutWord(operand)
	if strings.HasPrefix(body, "(") {
		parameters, body, _ = strings.Cut(body, ")")
	}
	return name, parameters, strings.TrimSpace(body)
}

// textAfterWord gives what follows each use of an identifier.
func textAfterWord(text, word string) (rests []string) {
	for {
		before, after, found := strings.Cut(text, word)
		if !found {
			return rests
		}
		if (before == "" || !lex.IsWordByte(before[len(before)-1])) && (after == "" || !lex.IsWordByte(after[0])) {
			rests = append(rests, after)
		}
		text = after
	}
}
