package target

import (
	"strings"
	"testing"
)

func TestSpellingsOfATriple(t *testing.T) {
	for want, spellings := range map[DeviceTriple][]string{
		AMDGPU: {"amdgcn-amd-amdhsa", "amdgcn--amdhsa", "amdgcn-unknown-amdhsa", "amdgcn-amdhsa", "amdgcn-amd-amdhsa-"},
		NVPTX:  {"nvptx64-nvidia-cuda", "nvptx64--cuda"},
		SPIRV:  {"spirv64", "spirv64--", "spirv64-unknown-unknown"},
	} {
		for _, text := range spellings {
			if got, err := ParseDeviceTriple(text); got != want || err != nil {
				t.Errorf("%s: got %q, %v; want %s", text, got, err, want)
			}
		}
	}
}

func TestOtherTriplesAreRefusedByName(t *testing.T) {
	for _, text := range []string{
		"", "amdgcn", "amdgcn--", "amdgcn-mesa-mesa3d", "amdgcn-amd-amdpal", "nvptx64--nvidiacl", "nvptx-nvidia-cuda",
		"spirv32", "spirv64-amd-amdhsa", "spirv64-unknown-vulkan", "x86_64-linux-gnu", "amdgcn-amd-amdhsa-a-b",
	} {
		_, err := ParseDeviceTriple(text)
		if err == nil || !strings.Contains(err.Error(), "'"+text+"'") || !strings.HasSuffix(err.Error(), "nvptx64-nvidia-cuda, amdgcn-amd-amdhsa, spirv64") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestTheGPUChoosesOrMustFitTheTriple(t *testing.T) {
	for _, c := range []struct {
		triple, gpu string
		want        DeviceTriple // empty for an error
	}{
		{"", "", NVPTX}, {"", "sm_90", NVPTX}, {"", "gfx90a:xnack-", AMDGPU}, {"spirv64", "", SPIRV}, {"amdgcn--amdhsa", "gfx1100", AMDGPU},
		{"spirv64", "gfx90a", ""}, {"amdgcn--amdhsa", "sm_90", ""}, {"nvptx64-nvidia-cuda", "gfx90a", ""}, {"amdgcn--", "gfx90a", ""},
	} {
		if got, err := ChooseDeviceTriple(c.triple, c.gpu); got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}
