package target

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Selection is the GPU code that a command line asks for, before the toolkit is known.
type Selection struct {
	Arch     string   // -arch, as written
	Codes    []string // -code
	Gencodes []Gencode
}

// Gencode is one -gencode option.
type Gencode struct {
	Arch  string
	Codes []string
}

// Toolkit is what resolving a Selection needs to know about the toolkit and the machine.
type Toolkit struct {
	GPUs    []Arch // all that the toolkit compiles for, variants included
	Default Arch
	Native  []Arch // the GPUs in this machine; read only if NeedsNative
}

// The values of -arch that stand for several architectures.
const (
	archNative   = "native"
	archAll      = "all"
	archAllMajor = "all-major"
)

// NeedsNative reports whether Resolve reads Toolkit.Native, which is slow to find out.
func (s Selection) NeedsNative() bool { return s.Arch == archNative }

// NamesLTO reports whether any target is an lto_NN one.
func (s Selection) NamesLTO() bool {
	names := append([]string{s.Arch}, s.Codes...)
	for _, gencode := range s.Gencodes {
		names = append(names, gencode.Codes...)
	}
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, ltoPrefix) })
}

// Resolve gives the device passes, one for each virtual architecture, and any warnings.
// Those of -arch come first, then those of each -gencode. An lto_NN target stands for the cubin sm_NN.
func (s Selection) Resolve(toolkit Toolkit) ([]Code, []string, error) {
	r := resolver{Toolkit: toolkit}
	if err := r.addArch(s); err != nil {
		return nil, nil, err
	}
	for _, gencode := range s.Gencodes {
		if err := r.addGencode(gencode); err != nil {
			return nil, nil, err
		}
	}
	return r.codes, r.warnings, nil
}

type resolver struct {
	Toolkit
	codes    []Code
	warnings []string
}

// addArch adds what -arch and -code ask for.
func (r *resolver) addArch(s Selection) error {
	switch {
	case s.Arch == "" && len(s.Codes) > 0:
		return errors.New("-code needs -arch to name the virtual architecture, as in -arch=compute_90 -code=sm_90")
	case len(s.Codes) > 0:
		return r.addGencode(Gencode{Arch: s.Arch, Codes: s.Codes})
	case s.Arch == "" && len(s.Gencodes) > 0:
		return nil
	case s.Arch == "":
		return r.addShorthand(r.Default.Real())
	case s.Arch == archNative:
		return r.addNative()
	case s.Arch == archAll || s.Arch == archAllMajor:
		r.addAll(s.Arch == archAllMajor)
		return nil
	}
	return r.addShorthand(s.Arch)
}

// addShorthand adds an architecture that -arch names alone.
func (r *resolver) addShorthand(name string) error {
	arch, err := r.find(name)
	if err != nil {
		return err
	}
	code := Code{Virtual: arch, EmbedPTX: !strings.HasPrefix(name, ltoPrefix)}
	if !strings.HasPrefix(name, virtualPrefix) {
		code.Cubins = []Arch{arch}
	}
	r.add(code)
	if arch.Variant != Portable {
		r.add(Code{Virtual: arch.Base(), EmbedPTX: true, Implied: true})
	}
	return nil
}

func (r *resolver) addNative() error {
	if len(r.Native) == 0 {
		r.warnings = append(r.warnings, "-arch=native found no GPU; compiling for the default, "+r.Default.Real())
		return r.addShorthand(r.Default.Real())
	}
	for _, gpu := range r.Native {
		if _, err := r.find(gpu.Real()); err != nil {
			return fmt.Errorf("-arch=native: %w", err)
		}
		r.add(Code{Virtual: gpu, Cubins: []Arch{gpu}})
	}
	return nil
}

// addAll adds a cubin for each GPU, and PTX for the first GPU of the newest major version.
func (r *resolver) addAll(majorOnly bool) {
	gpus := slices.DeleteFunc(r.sorted(), func(gpu Arch) bool { return gpu.Variant != Portable })
	for i, gpu := range gpus {
		startsMajor := i == 0 || gpus[i-1].major() != gpu.major()
		if startsMajor || !majorOnly {
			r.add(Code{Virtual: gpu, Cubins: []Arch{gpu}, EmbedPTX: startsMajor && gpu.major() == gpus[len(gpus)-1].major()})
		}
	}
}

func (r *resolver) addGencode(gencode Gencode) error {
	if !strings.HasPrefix(gencode.Arch, virtualPrefix) && !strings.HasPrefix(gencode.Arch, ltoPrefix) {
		return fmt.Errorf("with a list of codes the architecture must be a virtual one (compute_NN), not %q", gencode.Arch)
	}
	virtual, err := r.find(gencode.Arch)
	if err != nil {
		return err
	}
	code := Code{Virtual: virtual}
	for _, name := range gencode.Codes {
		gpu, err := r.find(name)
		if err != nil {
			return err
		}
		isPTX := strings.HasPrefix(name, virtualPrefix)
		switch {
		case isPTX && gpu != virtual:
			return fmt.Errorf("incompatible targets: arch=%s gives PTX for itself only, not for code=%s", gencode.Arch, name)
		case isPTX:
			code.EmbedPTX = true
		case !virtual.AssemblesFor(gpu):
			return fmt.Errorf("incompatible targets: code=%s cannot be made from arch=%s", name, gencode.Arch)
		default:
			// Machine code made from family PTX is family code, whether or not its name says so.
			gpu.Variant = cmp.Or(gpu.Variant, virtual.Variant)
			code.Cubins = append(code.Cubins, gpu)
		}
	}
	r.add(code)
	return nil
}

// add merges code into the pass for its virtual architecture.
func (r *resolver) add(code Code) {
	i := slices.IndexFunc(r.codes, func(known Code) bool { return known.Virtual == code.Virtual })
	if i < 0 {
		i = len(r.codes)
		r.codes = append(r.codes, Code{Virtual: code.Virtual, Implied: true})
	}
	pass := &r.codes[i]
	pass.EmbedPTX = pass.EmbedPTX || code.EmbedPTX
	pass.Implied = pass.Implied && code.Implied
	for _, cubin := range code.Cubins {
		if !slices.Contains(pass.Cubins, cubin) {
			pass.Cubins = append(pass.Cubins, cubin)
		}
	}
}

// find parses name and checks that the toolkit has it.
func (r *resolver) find(name string) (Arch, error) {
	arch, err := ParseArch(name)
	if err != nil || slices.Contains(r.GPUs, arch) {
		return arch, err
	}
	var known []string
	for _, gpu := range r.sorted() {
		known = append(known, gpu.Real())
	}
	return Arch{}, fmt.Errorf("unsupported GPU architecture %q: this CUDA toolkit has %s", name, strings.Join(known, ", "))
}

func (r *resolver) sorted() []Arch {
	return slices.SortedFunc(slices.Values(r.GPUs), func(a, b Arch) int {
		return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.Variant, b.Variant))
	})
}
