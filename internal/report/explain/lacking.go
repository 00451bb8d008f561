package explain

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/report/diag"
	"warpcc/internal/target"
)

func lacking(what, gpu, least string) string {
	return fmt.Sprintf("%s is not available on %s; the least architecture that has it is %s", what, gpu, least)
}

func adviseArchitecture(least string) diag.Message {
	return advise("compile with -arch=%s, or keep this code from other architectures with #if __CUDA_ARCH__", least)
}

// lackingInLibrary reads the name of the function that libcu++ calls, and never defines, in place of
// an instruction that the GPU lacks.
func lackingInLibrary(symbol string) (what, least string, ok bool) {
	match := captures(`^__cuda_(?:ptx_)?(\w+?)_is_(?:not_supported_before|only_supported_on)_SM_(\d+[af]?)_`, symbol)
	if match == nil {
		return "", "", false
	}
	return "'" + match[0] + "'", "sm_" + match[1], true
}

// Reword mends those errors of Clang's front end that hide that the GPU is too old, or that name an
// option of Clang's.
func Reword(message diag.Message, gpu target.Arch, toolkitHeaders string) diag.Message {
	if !message.IsError() || message.Rendered == "" {
		return message
	}
	text, name := message.Text, message.Argument(0)
	switch message.ID {
	case "err_cuda_device_kernel_launch_require_rdc":
		text = "a launch from device code requires relocatable device code (-rdc=true)"
	case "err_builtin_needs_feature":
		if least := leastOfFeatures(message.Argument(1), gpu); least != "" {
			text = lacking("'"+name+"'", gpu.Real(), least)
		}
	case "err_undeclared_var_use", "err_undeclared_var_use_suggest":
		if !strings.HasPrefix(name, "__") || gpu.Number == 0 {
			break
		}
		if least := leastDeclaring(name, toolkitHeaders); least.Number > gpu.Number {
			text = lacking("'"+name+"'", gpu.Real(), least.Real())
		}
	default:
	}
	message.Text, message.Rendered = text, strings.Replace(message.Rendered, message.Text, text, 1)
	return message
}

// leastOfFeatures reads Clang's list of all the GPUs and PTX versions that have a builtin.
func leastOfFeatures(features string, gpu target.Arch) string {
	var gpus []target.Arch
	for feature := range strings.FieldsFuncSeq(features, func(r rune) bool { return strings.ContainsRune("(|),", r) }) {
		if arch, err := target.ParseArch(feature); err == nil {
			gpus = append(gpus, arch)
		}
	}
	if len(gpus) == 0 || slices.Contains(gpus, gpu) {
		return ""
	}
	return slices.MinFunc(gpus, byAge).Real()
}

// leastDeclaring finds an intrinsic among the toolkit's headers, which are named for the GPU that they need.
func leastDeclaring(name, toolkitHeaders string) (least target.Arch) {
	dir := filepath.Join(toolkitHeaders, "crt")
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		arch, err := target.ParseArch(strings.TrimSuffix(entry.Name(), "_rt.h"))
		if err != nil || least.Number > 0 && least.Number < arch.Number {
			continue
		}
		if text, _ := os.ReadFile(filepath.Join(dir, entry.Name())); bytes.Contains(text, []byte(" "+name+"(")) {
			least = arch
		}
	}
	return least
}

// byAge puts the more portable variant of a GPU first.
func byAge(a, b target.Arch) int {
	variants := []target.Variant{target.Portable, target.Family, target.Specific}
	return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(slices.Index(variants, a.Variant), slices.Index(variants, b.Variant)))
}
