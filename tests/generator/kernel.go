package generator

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	// inputLength is that of each table in the harness's Inputs.
	inputLength = 4096
	// A family is nested only where it runs at most maxTrips times.
	maxGuests, maxTrips = 2, 70
)

// comparison names the harness's ways to compare a region of the output.
type comparison string

const (
	exactly comparison = "Exactly"
	nearly  comparison = "Nearly"
	never   comparison = "Never"
)

// region is the part of the output to which one parameter points. Regions follow one another.
type region struct {
	name                string
	comparison          comparison
	elementBytes, bytes int
}

type extent struct{ x, y, z int }

func (e extent) size() int      { return e.x * e.y * e.z }
func (e extent) String() string { return fmt.Sprintf("{%d, %d, %d}", e.x, e.y, e.z) }

type launch struct {
	grid, block extent
	cooperative bool // a block's threads wait for one another
	regions     []region
}

type variable struct {
	name string
	typ  scalar
}

// frame is a function that is being written. Each has the thread's number in t, and a hash of its results in h.
type frame struct {
	declarations, names []string // of the kernel's parameters that it needs
	scopes              [][]variable
	isolated            bool // it has none of those, nor t and h
}

// kernel is one that is being written.
type kernel struct {
	*rand.Rand
	launch
	number     int
	mode       mode
	frames     []*frame // the kernel's own is first
	arguments  []string
	before     strings.Builder // types, variables and functions
	families   []string
	trips      int // how often the current statement may run
	expansions int
}

func newKernel(seed, number int, mode mode) *kernel {
	return &kernel{Rand: rand.New(rand.NewPCG(uint64(seed), uint64(number))), number: number, mode: mode, trips: 1,
		frames: []*frame{{scopes: [][]variable{nil}}}}
}

func pick[T any](k *kernel, choices ...T) T { return choices[k.IntN(len(choices))] }

func (k *kernel) oneIn(n int) bool          { return k.IntN(n) == 0 }
func (k *kernel) between(low, high int) int { return low + k.IntN(high-low+1) }
func (k *kernel) frame() *frame             { return k.frames[len(k.frames)-1] }
func (k *kernel) threads() int              { return k.grid.size() * k.block.size() }

const kernelBody = `
	u64 h = t;
	@repeat(v, @(2..4), @let(T, @integer()) const $T $x$v = @input($T, 256)[t]; @use($T, $x$v)
	)
	@let(result, @output(u64, @threads()))
	$lead
	$result[t] = h;`

// surroundings are the places in which a kernel's first family may stand.
const surroundings = `@(
	$lead or $lead or $lead or $lead
	or if (@test() || t % 4 != 0) $lead
	or @loop(int, $round, 3, $lead)
	or if (t % 8 == 5 && @test()) return;
	   $lead
	or @function(@inlining() u64 $part($context, u32 $y) { @use(u32, $y) $lead return h; })
	   h = $part($context, @value(u32));)`

func (k *kernel) write(lead family) Kernel {
	k.grid, k.block = extent{k.between(1, 3), 1, 1}, extent{pick(k, 7, 16, 32, 33), 1, 1}
	thread, place := "blockIdx.x * blockDim.x + threadIdx.x", surroundings
	switch {
	case lead.has(cooperative):
		k.grid.x, k.block.x, k.cooperative, place = k.between(1, 2), pick(k, 32, 64), true, "$lead"
	case lead.has(threeDimensional):
		k.grid, k.block = extent{k.between(1, 2), k.between(1, 3), k.between(1, 2)}, extent{k.between(2, 3), k.between(1, 3), 2}
		thread, place = "threadNumber()", "$lead"
	}
	place = strings.ReplaceAll(place, "$lead", "@family("+lead.name+")")
	body := k.expand(strings.ReplaceAll(kernelBody, "$lead", place))
	source := fmt.Sprintf("%s__global__ void %s kernel(%s) {\nconst int t = %s;\n%s\n}\nvoid launch(const Launch &l) { LAUNCH(kernel, l)(%s); }",
		&k.before, k.attribute(), strings.Join(k.frame().declarations, ", "), thread, body, strings.Join(k.arguments, ", "))
	return Kernel{k.number, k.families, lead.needs(), indent(source), k.launch}
}

// attribute may limit the kernel's registers. Functions that are linked later would not know of the limit.
func (k *kernel) attribute() string {
	if !k.oneIn(8) || strings.Contains(k.mode.flags, "-rdc") {
		return ""
	}
	return pick(k, "__maxnreg__(128)", "__launch_bounds__(64)", "__launch_bounds__(512)")
}

// statement writes a family as a block.
func (k *kernel) statement(f family) string {
	k.families = append(k.families, f.name)
	return k.expand("{\n// " + f.name + "\n" + f.template(k) + "\n}")
}

// guest gives another family's statement, or nothing, for a place that runs so many times.
func (k *kernel) guest(trips int) string {
	if len(k.families) > maxGuests || k.trips*trips > maxTrips || k.frame().isolated || !k.oneIn(3) {
		return ""
	}
	guests := slices.DeleteFunc(familiesFor(k.mode), func(f family) bool { return !f.nests() })
	return k.repeated(trips, func() string { return k.statement(pick(k, guests...)) })
}

func (k *kernel) repeated(trips int, write func() string) string {
	defer func(outer int) { k.trips = outer }(k.trips)
	k.trips *= max(trips, 1)
	return write()
}

// parameter adds one to the kernel, and to the functions that lead from there to the current one.
func (k *kernel) parameter(typ, stem, argument string) string {
	name := fmt.Sprint(stem, len(k.arguments))
	k.arguments = append(k.arguments, argument)
	for _, frame := range k.frames {
		frame.declarations, frame.names = append(frame.declarations, typ+" "+name), append(frame.names, name)
	}
	return name
}

func (k *kernel) pointerTo(element string) string {
	return element + " *" + pick(k, "", "__restrict__")
}

// input gives a parameter that points to so many seeded values.
func (k *kernel) input(typ scalar, count int) string {
	return k.parameter(k.pointerTo("const "+string(typ)), "in", fmt.Sprintf("l.inputs->%ss + %d", typ, k.IntN(inputLength-count+1)))
}

// reserve gives the launcher's address of a new region. It starts with seeded bytes, and has some to spare.
func (k *kernel) reserve(how comparison, elementBytes, count int) string {
	const alignment = 64
	offset := 0
	for _, earlier := range k.regions {
		offset += earlier.bytes
	}
	k.regions = append(k.regions, region{fmt.Sprint("out", len(k.arguments)), how, elementBytes, (elementBytes*count/alignment + 1) * alignment})
	return fmt.Sprintf("(l.output + %d)", offset)
}

func (k *kernel) output(typ string, how comparison, elementBytes, count int) string {
	return k.parameter(k.pointerTo(typ), "out", "("+typ+" *)"+k.reserve(how, elementBytes, count))
}

func (k *kernel) declare(v variable) {
	scopes := k.frame().scopes
	scopes[len(scopes)-1] = append(scopes[len(scopes)-1], v)
}

func (k *kernel) visible(wanted func(scalar) bool) []variable {
	return slices.DeleteFunc(slices.Concat(k.frame().scopes...), func(v variable) bool { return !wanted(v.typ) })
}

func indent(source string) string {
	var text strings.Builder
	depth := 0
	for line := range strings.Lines(source) {
		if line = strings.Join(strings.Fields(line), " "); line == "" {
			continue
		}
		closed := len(line) - len(strings.TrimLeft(line, "}"))
		text.WriteString(strings.Repeat("  ", depth-closed) + line + "\n")
		depth += strings.Count(line, "{") - strings.Count(line, "}")
	}
	return text.String()
}
