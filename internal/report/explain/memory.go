package explain

import (
	"cmp"
	"fmt"
	"slices"

	"warpcc/internal/report/diag"
)

// mostUsers is how many of the largest users of a memory are named, if each takes 1% or more.
const mostUsers = 5

// overflow is a tool's complaint of too much shared, constant or parameter memory.
type overflow struct {
	kernel      string // empty for constant memory, which a whole module shares
	space       string // as PTX names it
	used, limit int
}

func parseOverflow(text string) (overflow, bool) {
	match := captures(`^(?:Entry function '(.*)'|File) uses too much (shared|parameter|global constant) (?:data|space) \((\w+) bytes, (\w+) max\)`, text)
	if match == nil {
		return overflow{}, false
	}
	space := map[string]string{"shared": "shared", "parameter": "param", "global constant": "const"}[match[1]]
	return overflow{match[0], space, number(match[2]), number(match[3])}, true
}

// user is a variable or a parameter that takes some of the memory.
type user struct {
	name  string
	size  int
	place diag.Place
}

// report places the error at the kernel, or else at the largest user.
func (o overflow) report(kernel diag.Place, users []user) diag.Message {
	slices.SortStableFunc(users, func(a, b user) int { return cmp.Compare(b.size, a.size) })
	var text, advice string
	switch name := diag.DemangleName(o.kernel); o.space {
	case "shared":
		text = fmt.Sprintf("kernel '%s' uses %d bytes of static shared memory", name, o.used)
		advice = "to use more, declare it 'extern __shared__', give its size at the launch, and raise cudaFuncAttributeMaxDynamicSharedMemorySize"
	case "param":
		text = fmt.Sprintf("kernel '%s' uses %d bytes of parameter memory", name, o.used)
		advice = "put large arguments in device memory and pass pointers to them"
	default:
		text = fmt.Sprintf("the __constant__ variables use %d bytes of constant memory", o.used)
		advice = "declare large tables '__device__ const' instead"
	}
	if len(users) > 0 {
		kernel = cmp.Or(kernel, users[0].place)
	}
	message := diag.Errorf(kernel, "%s, but the limit is %d", text, o.limit)
	for i, user := range users[:min(len(users), mostUsers)] {
		if i == 0 || user.size*100 >= o.used {
			message = message.With(diag.Notef(user.place, "%s takes %d bytes", user.name, user.size))
		}
	}
	return message.With(advise("%s", advice))
}

// users lists what takes the memory in one module.
func (t *Trace) users(o overflow, code ptx) (users []user) {
	kernel := t.entry(o.kernel)
	for _, item := range code.declared(o.space) {
		if o.space == "param" {
			if position := captures(`^(.*)_param_(\d+)$`, item.symbol); position != nil && position[0] == o.kernel {
				users = append(users, t.parameterUser(o.kernel, number(position[1])+1, item.size))
			}
			continue
		}
		entry := t.entry(item.symbol)
		if o.kernel == "" || entry != nil && t.reaches(kernel, symbolOf(entry)) {
			name := cmp.Or(t.index.Field(t.node(entry), "name").Value(), diag.Demangle(item.symbol))
			users = append(users, user{"'" + name + "'", item.size, t.definition(entry)})
		}
	}
	return users
}

func (t *Trace) parameterUser(kernel string, position, size int) user {
	node := t.parameter(t.entry(kernel), position)
	if name := t.index.Field(node, "name").Value(); name != "" {
		return user{"parameter '" + name + "'", size, t.declaration(node)}
	}
	return user{fmt.Sprint("parameter ", position), size, t.declaration(node)}
}
