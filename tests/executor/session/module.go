package session

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"warpcc/internal/format/fatbin"
	"warpcc/tests/executor/machine"
	"warpcc/tests/executor/ptx"
)

// preferredArch is the GPU that the executor stands for.
const preferredArch = 90

// module is a registered fatbin, or PTX that the program has loaded. It is loaded when it is first used.
type module struct {
	text   string
	fatbin []byte
	parts  [][]byte // if it came from a device link: the fatbins that went in, which have the PTX

	program       *machine.Program
	needs         map[string]fatbin.Kernel
	virtual, real int // architectures
}

type name struct {
	module *module
	symbol string
}

func (s *Session) addFatbin(handle uint64, isPart bool, data []byte) {
	if m := s.modules[handle]; isPart && m != nil {
		m.parts = append(m.parts, data)
	} else {
		s.modules[handle] = &module{fatbin: data}
	}
}

// addName keeps the first of several modules that name one address, as the runtime does.
func (s *Session) addName(handle, address uint64, symbol string) {
	if _, taken := s.names[address]; !taken && s.modules[handle] != nil {
		s.names[address] = name{s.modules[handle], symbol}
	}
}

// choose gives the newest image of a kind that the preferred GPU could run, or else the oldest.
func choose(data []byte, kind fatbin.Kind) (code []byte, arch int, err error) {
	rank := func(arch int) int {
		if arch > preferredArch {
			return -arch
		}
		return arch
	}
	var best *fatbin.Image
	for image, err := range fatbin.Images(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))) {
		if err != nil {
			return nil, 0, err
		}
		if image.Kind == kind && (best == nil || rank(image.Arch.Number) >= rank(best.Arch.Number)) {
			best = &image
		}
	}
	if best == nil {
		return nil, 0, nil
	}
	code, err = best.Code()
	return code, best.Arch.Number, err
}

func (m *module) load(gpu *machine.Machine) error {
	if m.program != nil {
		return nil
	}
	sources, err := m.parse()
	if err == nil {
		err = m.readNeeds()
	}
	if err == nil {
		m.program, err = gpu.Link(sources...)
	}
	return err
}

func (m *module) parse() (sources []*ptx.Module, err error) {
	if m.fatbin == nil {
		source, err := parse(m.text)
		m.virtual = preferredArch
		return []*ptx.Module{source}, err
	}
	parts := m.parts
	if parts == nil {
		parts = [][]byte{m.fatbin}
	}
	for _, part := range parts {
		code, arch, err := choose(part, fatbin.PTX)
		if err != nil {
			return nil, err
		}
		text := strings.TrimRight(string(code), "\x00")
		if code == nil || isDeviceRuntime(text) {
			continue
		}
		source, err := parse(text)
		if err != nil {
			return nil, err
		}
		sources, m.virtual = append(sources, source), arch
	}
	if sources == nil {
		return nil, &machine.UnsupportedError{What: "the means to run a fatbin without PTX"}
	}
	return sources, nil
}

func parse(text string) (*ptx.Module, error) {
	source, err := ptx.Parse(text)
	if err != nil {
		return nil, &machine.UnsupportedError{What: fmt.Sprintf("the syntax of this PTX: %v", err)}
	}
	return source, nil
}

// isDeviceRuntime recognises libcudadevrt, which works through the driver. The machine has its own.
func isDeviceRuntime(ptx string) bool { return strings.Contains(ptx, "__cuda_syscall_cnp") }

func (m *module) readNeeds() error {
	code, arch, err := choose(m.fatbin, fatbin.Cubin)
	if code == nil {
		m.real = preferredArch
		return err
	}
	cubin, err := fatbin.ReadCubin(code)
	m.real, m.needs = arch, map[string]fatbin.Kernel{}
	for _, k := range cubin.Kernels {
		m.needs[k.Symbol] = k
	}
	return err
}

// variable replies with an address and a size.
func (s *Session) variable(address uint64) (reply, error) {
	// The host names a managed variable by its address.
	if region := s.machine.Nearest(address); s.machine.Mapped.Covers(address) && region.Start == address {
		return words(address, uint64(len(region.Data))), nil
	}
	if n, known := s.names[address]; known {
		if err := n.module.load(s.machine); err != nil {
			return reply{}, err
		}
		if region := n.module.program.Variable(n.symbol); region != nil {
			return words(region.Start, uint64(len(region.Data))), nil
		}
	}
	return reply{status: machine.InvalidSymbol}, nil
}

type kernel struct {
	*machine.Kernel
	module *module
	needs  fatbin.Kernel
}

// kernel gives nil for a kernel that a GPU would not find.
func (s *Session) kernel(address uint64) (*kernel, error) {
	n, known := s.names[address]
	if !known {
		return nil, nil
	}
	if err := n.module.load(s.machine); err != nil {
		return nil, err
	}
	k := n.module.program.Kernel(n.symbol)
	needs, assembled := n.module.needs[n.symbol]
	switch {
	case k == nil && assembled:
		return nil, &machine.UnsupportedError{What: "the means to run a kernel without PTX"}
	case k == nil || !assembled && n.module.needs != nil:
		return nil, nil
	}
	k.Registers, k.StaticShared = uint64(needs.Registers), uint64(needs.Shared)
	return &kernel{k, n.module, needs}, nil
}

func (k *kernel) answer(verb string, w [12]uint64) (answer reply) {
	switch verb {
	case "parameters":
		for _, param := range k.Params {
			answer.bytes = binary.LittleEndian.AppendUint16(answer.bytes, uint16(param.Size))
		}
	case "attributes":
		cluster := k.Directive("reqnctapercluster")
		return words(k.Registers, k.StaticShared, uint64(max(k.needs.Stack, 0)), k.MaxThreads(), k.DynamicSharedLimit(),
			uint64(k.module.virtual), uint64(k.module.real), uint64(cluster[0]), uint64(cluster[1]), uint64(cluster[2]))
	case "occupancy":
		return words(k.Occupancy(w[1], w[2]))
	case "allow shared":
		if answer.status = validIf(w[1] <= machine.MaxShared-k.StaticShared); answer.status == machine.Success {
			k.MaxDynamicShared = &w[1]
		}
	case "allow clusters":
		k.LargeClusters = w[1] != 0
	}
	return answer
}
