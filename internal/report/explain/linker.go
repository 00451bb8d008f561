package explain

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"warpcc/internal/format/archive"
	"warpcc/internal/format/fatbin"
	"warpcc/internal/format/ir"
	"warpcc/internal/format/object"
	"warpcc/internal/report/check"
	"warpcc/internal/report/diag"
	"warpcc/internal/report/inspect"
	"warpcc/internal/target"
)

// Link is one run of nvlink.
type Link struct {
	GPU      target.Arch
	Inputs   []string
	Sources  map[string]Source // by object, for those that this command compiled
	IsJoined bool              // whether -dlto has put several objects' code into one of them
}

// Explain replaces nvlink's errors, and keeps the rest of what it printed.
func (l Link) Explain(printed []diag.Message) []diag.Message {
	var r reports
	for _, message := range printed {
		line, failed := failure(message)
		if !failed {
			r.keep(message)
		} else if !r.isFull() && (len(r.messages) == 0 || !strings.HasPrefix(line.Text, "merge_elf failed")) {
			l.explain(&r, strings.TrimSuffix(line.Text, " (target: "+l.GPU.Real()+")"))
		}
	}
	return r.messages
}

func (l Link) explain(r *reports, text string) {
	if o, ok := parseOverflow(text); ok {
		r.keep(l.explainOverflow(o))
	} else if match := captures(`^Undefined reference to '([^']*)' in '(.*)'`, text); match != nil {
		l.explainUndefined(r, match[0], match[1])
	} else if match := captures(`^Multiple definition of '([^']*)' in '(.*)', first defined in '(.*)'`, text); match != nil {
		r.keep(diag.Errorf(l.definition(match[0], match[1]), "'%s' is defined more than once in device code", diag.Demangle(match[0])).With(
			diag.Notef(l.definition(match[0], match[2]), "the first definition is here"),
			advise("define it in one file only, or make it static or inline")))
	} else if match := captures(`^Size doesn't match for '([^']*)' in '(.*)', first specified in '(.*)'`, text); match != nil {
		r.keep(diag.Errorf(l.definition(match[0], match[1]), "device variable '%s' has different sizes in two files", diag.Demangle(match[0])).With(
			diag.Notef(l.definition(match[0], match[2]), "the other size comes from here"),
			advise("declare it in a header that both files include")))
	} else {
		for object, source := range l.Sources {
			text = strings.ReplaceAll(text, "'"+object+"'", "'"+source.Path+"'")
		}
		r.add(nil, "nvlink: "+readable(text))
	}
}

func (l Link) definition(symbol, object string) diag.Place {
	source, compiled := l.Sources[object]
	if !compiled {
		return diag.Place{File: object}
	}
	trace := source.Trace()
	return cmp.Or(trace.definition(trace.entry(symbol)), diag.Place{File: source.Path})
}

func (l Link) explainUndefined(r *reports, symbol, object string) {
	if l.IsJoined {
		object = cmp.Or(l.userOf(symbol), object)
	}
	advice := adviseUndefined(symbol, "add the file that defines it to the device link, and compile that file with -rdc=true too")
	if source, compiled := l.Sources[object]; compiled {
		trace := source.Trace()
		entry := trace.entry(symbol)
		trace.reportUses(r, symbol, undefined(symbol, entry != nil && entry.Kind == ir.Variable), advice)
		placed(r.messages, source.Path)
		return
	}
	reference, recorded := recordedReference(object, symbol)
	if !recorded {
		r.keep(diag.Errorf(diag.Place{File: object}, "the device code in %s uses '%s', which is never defined", object, diag.Demangle(symbol)).With(advice))
		return
	}
	var uses chain
	for _, use := range reference.Uses {
		uses = append(uses, frame{diag.DemangleName(use.By), use.Kernel, use.Place, use.Place.File == ""})
	}
	r.add(uses, undefined(symbol, reference.Variable), advise("that code is in %s", object), advice)
	placed(r.messages, object)
}

// userOf names the first object whose own device code uses a symbol of another file.
func (l Link) userOf(symbol string) (user string) {
	for _, input := range l.Inputs {
		_ = archive.Walk(input, func(part archive.Member) error { // without a record, the error names what nvlink does
			if _, recorded := referenceIn(part, symbol); recorded && user == "" {
				user = strings.TrimSuffix(input+":"+part.Name, ":")
			}
			return nil
		})
	}
	return user
}

// recordedReference reads what the compile of an object left for this purpose. nvlink names a member
// of an archive as ARCHIVE:MEMBER.
func recordedReference(name, symbol string) (found check.Reference, recorded bool) {
	path, member := name, ""
	if _, err := os.Stat(path); err != nil && strings.Contains(name, ":") {
		colon := strings.LastIndex(name, ":")
		path, member = name[:colon], name[colon+1:]
	}
	_ = archive.Walk(path, func(part archive.Member) error { // without the record, the error just has no line
		if part.Name == member && !recorded {
			found, recorded = referenceIn(part, symbol)
		}
		return nil
	})
	return found, recorded
}

func referenceIn(part archive.Member, symbol string) (check.Reference, bool) {
	var references []check.Reference
	if json.Unmarshal(object.References(part.Data), &references) == nil {
		if i := slices.IndexFunc(references, func(r check.Reference) bool { return r.Symbol == symbol }); i >= 0 {
			return references[i], true
		}
	}
	return check.Reference{}, false
}

// explainOverflow has places only for the sources of this command. Of other files it reads the cubins.
func (l Link) explainOverflow(o overflow) diag.Message {
	var (
		kernel diag.Place
		users  []user
	)
	for _, input := range l.Inputs {
		source, compiled := l.Sources[input]
		if !compiled {
			users = append(users, l.storedUsers(o, input)...)
			continue
		}
		trace := source.Trace()
		kernel = cmp.Or(kernel, trace.definition(trace.entry(o.kernel)))
		text, _ := os.ReadFile(source.PTX)
		users = append(users, trace.users(o, strings.Split(string(text), "\n"))...)
	}
	if o.kernel != "" {
		known := 0
		for _, user := range users {
			known += user.size
		}
		if known < o.used {
			users = append(users, user{name: "the code that it calls in other files", size: o.used - known})
		}
	}
	return o.report(kernel, users)
}

func (l Link) storedUsers(o overflow, path string) (users []user) {
	_ = archive.Walk(path, func(part archive.Member) error { // what cannot be read goes unnamed
		code, _ := inspect.Read(part)
		i := slices.IndexFunc(code, func(image inspect.Image) bool { return image.Kind == fatbin.Cubin && image.Arch.Number == l.GPU.Number })
		if i < 0 {
			return nil
		}
		for _, variable := range code[i].Constants {
			if o.space == "const" {
				users = append(users, user{"'" + diag.Demangle(variable.Symbol) + "'", variable.Size, diag.Place{File: path}})
			}
		}
		for _, kernel := range code[i].Kernels {
			if o.space == "shared" && kernel.Symbol == o.kernel && kernel.Shared > 0 {
				users = append(users, user{"the kernel itself", kernel.Shared, diag.Place{File: path}})
			}
		}
		return nil
	})
	return users
}
