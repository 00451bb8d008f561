package target

import (
	"fmt"
	"strings"
)

// DeviceTriple is a GPU target in its one normal spelling.
type DeviceTriple string

// The supported targets.
const (
	NVPTX  DeviceTriple = "nvptx64-nvidia-cuda"
	AMDGPU DeviceTriple = "amdgcn-amd-amdhsa"
	SPIRV  DeviceTriple = "spirv64"
)

// DeviceTriples lists the supported targets.
func DeviceTriples() []DeviceTriple { return []DeviceTriple{NVPTX, AMDGPU, SPIRV} }

// ParseDeviceTriple accepts any spelling of a supported target. The vendor may be left empty or
// out, since it selects nothing on these targets; the system may not, since it selects the ABI.
func ParseDeviceTriple(text string) (DeviceTriple, error) {
	var names []string
	for _, triple := range DeviceTriples() {
		if triple.isSpelled(text) {
			return triple, nil
		}
		names = append(names, string(triple))
	}
	reason := ""
	for _, triple := range DeviceTriples() {
		if splitTriple(text).arch == splitTriple(string(triple)).arch {
			reason = fmt.Sprintf(", whose ABI is not that of %s", triple)
		}
	}
	return "", fmt.Errorf("unsupported device triple '%s'%s; the supported triples are %s", text, reason, strings.Join(names, ", "))
}

// DefaultAMDGPU is the GPU that AMDGPU code is compiled for without -arch.
const DefaultAMDGPU = "gfx90a"

// ChooseDeviceTriple reads --device-triple and -arch, either or both of which may be empty.
func ChooseDeviceTriple(text, gpu string) (DeviceTriple, error) {
	ofGPU := NVPTX
	if strings.HasPrefix(gpu, "gfx") {
		ofGPU = AMDGPU
	}
	if text == "" {
		return ofGPU, nil
	}
	triple, err := ParseDeviceTriple(text)
	switch {
	case err != nil || gpu == "" || triple == ofGPU:
		return triple, err
	case triple == SPIRV:
		return "", fmt.Errorf("%s code is for no one GPU; leave out -arch=%s", triple, gpu)
	case triple == AMDGPU:
		return "", fmt.Errorf("-arch=%s is not a GPU of %s; their names look like %s", gpu, triple, DefaultAMDGPU)
	default:
		return "", fmt.Errorf("-arch=%s is not a GPU of %s; their names look like sm_90", gpu, triple)
	}
}

func (t DeviceTriple) isSpelled(text string) bool {
	want, got := splitTriple(string(t)), splitTriple(text)
	if got.vendor == want.system && got.system == "" {
		got.vendor, got.system = "", got.vendor // amdgcn-amdhsa
	}
	if got.vendor == "" {
		got.vendor = want.vendor
	}
	return got == want
}

// tripleFields holds a triple's parts, each empty where it is missing or "unknown".
type tripleFields struct{ arch, vendor, system, environment string }

func splitTriple(text string) tripleFields {
	var fields [4]string
	for i, field := range strings.SplitN(text, "-", len(fields)) {
		if field != "unknown" {
			fields[i] = field
		}
	}
	return tripleFields{fields[0], fields[1], fields[2], fields[3]}
}
