package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/report/diag"
)

// Warning is a check's name, as in -Wno-NAME.
type Warning string

// The checks.
const (
	ArgumentLayout Warning = "argument-layout"
	PointeeLayout  Warning = "pointee-layout"
	CaptureLayout  Warning = "capture-layout"
	VariableLayout Warning = "variable-layout"
	MissingKernel  Warning = "missing-kernel"
)

// Warnings lists the checks.
func Warnings() []Warning {
	return []Warning{ArgumentLayout, PointeeLayout, CaptureLayout, VariableLayout, MissingKernel}
}

// Policy says which checks speak, and how gravely.
type Policy struct {
	On        []Warning
	AreErrors bool
}

// Device is one GPU's side of a source.
type Device struct {
	GPU string // such as "sm_90"
	Summary
}

type checker struct {
	Policy
	source   diag.Place // for what has no place outside system headers
	said     map[string]bool
	messages []diag.Message
}

// Compare reports each cause of disagreement once, however many kernels and GPUs it touches.
func Compare(source string, host Summary, devices []Device, policy Policy) []diag.Message {
	c := &checker{Policy: policy, source: diag.Place{File: source}, said: map[string]bool{}}
	for _, device := range devices {
		types := &layouts{host: host.Types, device: device.Types, gpu: device.GPU, known: map[pair]*difference{}}
		c.compareKernels(host, device, types)
		c.compareVariables(host, device, types)
	}
	return c.messages
}

func (c *checker) warn(warning Warning, cause string, place diag.Place, text string, notes ...diag.Message) {
	if cause = string(warning) + " " + cause; !slices.Contains(c.On, warning) || c.said[cause] {
		return
	}
	c.said[cause] = true
	message := diag.Message{Severity: diag.Warning, Place: cmp.Or(place, c.source), Text: fmt.Sprintf("%s [-W%s]", text, warning)}
	if c.AreErrors {
		message.Severity, message.Text = diag.Error, fmt.Sprintf("%s [-Werror,-W%s]", text, warning)
	}
	c.messages = append(c.messages, message.With(notes...))
}

func (c *checker) compareKernels(host Summary, device Device, types *layouts) {
	emitted := map[string]Kernel{}
	for _, kernel := range device.Kernels {
		emitted[kernel.Symbol] = kernel
	}
	for _, kernel := range host.Kernels {
		switch twin, found := emitted[kernel.Symbol]; {
		case !found && kernel.Launched:
			c.reportMissing(kernel, host, device)
		case !found:
		case len(kernel.Parameters) != len(twin.Parameters): // extern "C"
			c.warn(ArgumentLayout, kernel.Symbol, kernel.Place, fmt.Sprintf("the parameters of kernel '%s' number %d on the host but %d on %s",
				diag.DemangleName(kernel.Symbol), len(kernel.Parameters), len(twin.Parameters), device.GPU))
		default:
			c.compareParameters(kernel, twin, types)
		}
	}
}

func (c *checker) reportMissing(kernel Kernel, host Summary, device Device) {
	place := cmp.Or(kernel.Launch, kernel.Place)
	var notes []diag.Message
	if kernel.Place != place && kernel.Place.File != "" {
		notes = append(notes, diag.Notef(kernel.Place, "the kernel is defined here"))
	}
	if i := slices.IndexFunc(device.Kernels, func(other Kernel) bool {
		return other.Place == kernel.Place && other.Place.File != "" &&
			!slices.ContainsFunc(host.Kernels, func(own Kernel) bool { return own.Symbol == other.Symbol })
	}); i >= 0 {
		notes = append(notes, diag.Notef(diag.Place{}, "%s has '%s' instead", device.GPU, signature(device.Kernels[i].Symbol)))
	}
	c.warn(MissingKernel, kernel.Symbol, place,
		fmt.Sprintf("the host launches kernel '%s', which was not compiled for %s", signature(kernel.Symbol), device.GPU),
		append(notes, diag.Notef(diag.Place{}, "a kernel's definition, signature and instantiation must not depend on __CUDA_ARCH__; test it inside the kernel's body"))...)
}

func signature(symbol string) string { return strings.TrimPrefix(diag.Demangle(symbol), "void ") }

// value is something that crosses from the host to the GPU.
type value struct {
	warning  Warning
	describe func() string // demangling is too slow to do for every kernel
	place    diag.Place
	launch   diag.Place
}

func (c *checker) compareParameters(kernel, twin Kernel, types *layouts) {
	for i, parameter := range kernel.Parameters {
		name := "'" + parameter.Name + "'"
		if parameter.Name == "" {
			name = fmt.Sprint(i + 1)
		}
		c.compareValue(types, pair{parameter.Type, twin.Parameters[i].Type}, value{
			warning:  ArgumentLayout,
			describe: func() string { return "parameter " + name + " of kernel '" + diag.DemangleName(kernel.Symbol) + "'" },
			place:    parameter.Place,
			launch:   kernel.Launch,
		})
	}
}

func (c *checker) compareVariables(host Summary, device Device, types *layouts) {
	emitted := map[string]Variable{}
	for _, variable := range device.Variables {
		emitted[diag.HostSymbol(variable.Symbol)] = variable
	}
	for _, variable := range host.Variables {
		if twin, found := emitted[variable.Symbol]; found {
			c.compareValue(types, pair{variable.Type, twin.Type}, value{
				warning:  VariableLayout,
				describe: func() string { return "device variable '" + diag.Demangle(variable.Symbol) + "'" },
				place:    variable.Place,
			})
		}
	}
}

// compareValue compares a value, and all that its pointers lead to.
func (c *checker) compareValue(l *layouts, types pair, v value) {
	if found := l.compare(types); found != nil {
		c.reportLayout(l, types, v, v.describe()+" has type", *found)
	}
	v.warning = PointeeLayout
	for len(l.pointees) > 0 {
		next := l.pointees[0]
		l.pointees = l.pointees[1:]
		found := l.follow(next)
		if found == nil {
			continue
		}
		lead := v.describe() + " points to"
		if next.path != "" {
			lead = fmt.Sprintf("%s points, through '%s', to", v.describe(), strings.TrimPrefix(next.path, "."))
		}
		c.reportLayout(l, next.types, v, lead, *found)
	}
}

// describe gives both sizes and the first difference.
func (l *layouts) describe(types pair, found difference) string {
	host, device := l.host[types.host], l.device[types.device]
	text := fmt.Sprintf("'%s', which is %s on the host but %s on %s", host.Name, bytes(host.Size), bytes(device.Size), l.gpu)
	if host.Name != device.Name {
		text = fmt.Sprintf("'%s' (%s) on the host but '%s' (%s) on %s", host.Name, bytes(host.Size), device.Name, bytes(device.Size), l.gpu)
	} else if host.Size == device.Size {
		text = fmt.Sprintf("'%s', which is %s on the host and %s on %s but is laid out differently", host.Name, bytes(host.Size), bytes(device.Size), l.gpu)
	}
	switch member := strings.TrimPrefix(found.path, "."); {
	case found.owner.Kind == Lambda:
		return fmt.Sprintf("%s: capture '%s' %s", text, member, found.fact)
	case host.Name != device.Name && !strings.Contains(found.path, "."): // an array's name says it all
		return text
	case member != "":
		return fmt.Sprintf("%s: member '%s' %s", text, member, found.fact)
	case host.hasMembers():
		return text + ": its members agree, so its alignment or its virtual functions differ"
	case host.Size == device.Size:
		return text + ": it " + found.fact
	default:
		return text
	}
}

func (c *checker) reportLayout(l *layouts, types pair, v value, lead string, found difference) {
	host, text := l.host[types.host], lead+" "+l.describe(types, found)
	advice := "a type that host and device share must not depend on __CUDA_ARCH__"
	if found.captured {
		v.warning, advice = CaptureLayout, "list the captures in the lambda's brackets, and keep their types the same on both sides"
	}
	origin := cmp.Or(found.member, found.owner.Place, host.Place)
	place := cmp.Or(v.place, v.launch, origin)
	var notes []diag.Message
	if origin != place && origin.File != "" {
		notes = append(notes, diag.Notef(origin, "the first difference is here"))
	}
	if v.launch != place && v.launch.File != "" {
		notes = append(notes, diag.Notef(v.launch, "the kernel is launched here"))
	}
	cause := origin.String()
	if cause == "" {
		cause = place.String() + host.Name
	}
	// A template's member is one place, whatever type each use gives it.
	c.warn(v.warning, cause+found.retyped, place, text, append(notes, diag.Notef(diag.Place{}, "%s", advice))...)
}
