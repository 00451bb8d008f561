// Package generator writes seeded CUDA kernels whose behaviour is defined, for tests only. A kernel is
// compiled twice, for the GPU and as plain C++, and the harness compares what the two leave in memory.
//
// A family is a template of C++ that aims at one of warpcc's optimisations or rewrites, and at the near
// misses of its conditions. template.go describes the notation.
package generator

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// The sources that Write leaves to be compiled. They link into one program.
const (
	DeviceSource    = "device.cu"
	ReferenceSource = "reference.cpp"
)

// ReferenceOnly makes a whole program of ReferenceSource. It compares two orders of the threads, and so finds races.
const ReferenceOnly = "-DREFERENCE_ONLY"

// KernelsInLongProgram is enough for several of each family.
const KernelsInLongProgram = 256

//go:embed harness
var harness embed.FS

// mode is a way to compile, and what the kernels may then hold.
type mode struct {
	flags    string
	fastMath bool // no floating-point arithmetic is exact
	unfused  bool // a product is rounded wherever it stands
}

func modeOf(seed int) mode {
	modes := []mode{
		{},
		{flags: "-G -rdc=true"},
		{flags: "-O3"},
		{flags: "-rdc=true --default-stream=per-thread"},
		{flags: "-rdc=true"},
		{flags: "--use_fast_math", fastMath: true},
		{flags: "-G"},
		{flags: "-O3 --fmad=false", unfused: true},
		{flags: "-lineinfo"},
		{flags: "-rdc=true -O2"},
	}
	return modes[seed%len(modes)]
}

// Program is a set of kernels that are compiled together.
type Program struct {
	Seed    int
	Flags   []string // for the CUDA compiler
	Kernels []Kernel
}

// Kernel depends only on the program's seed and its own number, so any of them can be left out.
type Kernel struct {
	Number   int
	Families []string // the first was chosen for it, and the others are nested there
	needs    string   // a macro of the harness, without which the kernel is left out
	source   string
	launch   launch
}

// Generate gives the first kernels of a program. The families take turns.
func Generate(seed, kernels int) Program {
	mode := modeOf(seed)
	program := Program{Seed: seed, Flags: strings.Fields(mode.flags)}
	leads := familiesFor(mode)
	for number := range kernels {
		program.Kernels = append(program.Kernels, newKernel(seed, number, mode).write(leads[number%len(leads)]))
	}
	return program
}

// Quick gives programs that have a kernel of every family between them.
func Quick() []Program {
	return []Program{Generate(0, len(familiesFor(modeOf(0)))), Generate(1, familiesForDebugging)}
}

// Long gives over 5,000 kernels, in two programs for each way to compile.
func Long() (programs []Program) {
	for seed := range 20 {
		programs = append(programs, Generate(seed, KernelsInLongProgram))
	}
	return programs
}

// Only keeps the kernels whose number or first family is in a list with commas. An empty list keeps all.
func (p Program) Only(list string) Program {
	wanted := strings.Split(list, ",")
	p.Kernels = slices.DeleteFunc(slices.Clone(p.Kernels), func(kernel Kernel) bool {
		return list != "" && !slices.Contains(wanted, strconv.Itoa(kernel.Number)) && !slices.Contains(wanted, kernel.Families[0])
	})
	return p
}

// Write puts the program's sources in a directory.
func (p Program) Write(dir string) error {
	if len(p.Kernels) == 0 {
		return errors.New("the program has no such kernel")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	files, err := fs.ReadDir(harness, "harness")
	for _, file := range files {
		text, readErr := harness.ReadFile("harness/" + file.Name())
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(dir, file.Name()), text, 0o666))
	}
	return errors.Join(err,
		os.WriteFile(filepath.Join(dir, "kernels.inc"), []byte(p.sources()), 0o666),
		os.WriteFile(filepath.Join(dir, "descriptions.inc"), []byte(p.descriptions()), 0o666))
}

func (p Program) sources() string {
	var text, launches strings.Builder
	for _, kernel := range p.Kernels {
		source := kernel.source
		if kernel.needs != "" {
			source = "#ifdef " + kernel.needs + "\n" + source + "#else\nconstexpr Launcher launch = nullptr;\n#endif\n"
		}
		fmt.Fprintf(&text, "namespace k%d {\n%s}\n\n", kernel.Number, source)
		fmt.Fprintf(&launches, "  k%d::launch,\n", kernel.Number)
	}
	return text.String() + "extern const Launcher launchers[] = {\n" + launches.String() + "};\n"
}

func (p Program) descriptions() string {
	var regions, kernels strings.Builder
	for _, kernel := range p.Kernels {
		fmt.Fprintf(&regions, "const Region regions%d[] = {", kernel.Number)
		for _, region := range kernel.launch.regions {
			fmt.Fprintf(&regions, "{%q, %s, %d, %d}, ", region.name, region.comparison, region.elementBytes, region.bytes)
		}
		regions.WriteString("{}};\n")
		fmt.Fprintf(&kernels, "{%d, %q, {%s, %s}, %t, regions%[1]d},\n", kernel.Number,
			strings.Join(kernel.Families, " + "), kernel.launch.grid, kernel.launch.block, kernel.launch.cooperative)
	}
	return fmt.Sprintf("const int seed = %d;\nconst char flags[] = %q;\n%sconst Description descriptions[] = {\n%s};\n",
		p.Seed, strings.Join(p.Flags, " "), &regions, &kernels)
}
