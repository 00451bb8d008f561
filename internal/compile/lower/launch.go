package lower

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

const (
	oldLaunch    = "@__cudaCDP2LaunchDevice"
	launchHelper = "@__launch_from_device"
)

// deviceLaunches moves <<<>>> in device code to the runtime's second interface, which nvcc uses.
// Clang uses the first, which refuses cudaStreamTailLaunch and cudaStreamFireAndForget, so those
// kernels would never run.
func deviceLaunches() Pass {
	return Pass{
		Symbols: []string{oldLaunch[1:]},
		Run: func(module *ir.Module) []Finding {
			for declaration := range module.All(ir.Declaration) {
				if streamKind, ok := strings.CutPrefix(declaration.Name, oldLaunch); ok { // "_ptsz" or nothing
					moveLaunches(module, oldLaunch+"V2"+strings.TrimPrefix(streamKind, "V2"))
					break
				}
			}
			return nil
		},
	}
}

func moveLaunches(module *ir.Module, newLaunch string) {
	found := false
	for function := range module.All(ir.Definition) {
		found = stageArguments(function) || found
	}
	if found {
		addLaunchHelper(module, newLaunch)
	}
}

// stageArguments has each launch gather its arguments on the stack. The second interface gives a
// buffer only once it knows the grid, which Clang evaluates last.
func stageArguments(function *ir.Entry) bool {
	type buffer struct {
		line int
		size string
	}
	buffers := map[string]buffer{}
	var slots []string
	for i, line := range function.Body {
		if !containsAny(line, "cudaGetParameterBuffer", "cudaLaunchDevice") {
			continue
		}
		in := ir.ParseInstruction(line)
		callee, arguments := in.Callee()
		value := func(n int) string { return arguments[n].At(len(arguments[n]) - 1) }
		switch {
		case strings.Contains(callee, "22cudaGetParameterBuffer") && len(arguments) == 2 && !strings.HasPrefix(value(1), "%"):
			buffers[in.Result] = buffer{i, value(1)}
		case strings.Contains(callee, "16cudaLaunchDevice") && len(arguments) == 6 && buffers[value(1)] != buffer{}:
			staged, slot := buffers[value(1)], fmt.Sprint("%launch.arguments.", len(slots))
			slots = append(slots, fmt.Sprintf("  %s = alloca [%s x i8], align 64", slot, staged.size))
			function.Body[staged.line] = fmt.Sprintf("  %s = getelementptr i8, ptr %s, i64 0", value(1), slot)
			function.Body[i] = fmt.Sprintf("  %s = call i32 %s(%s, ptr %s, i64 %s, ptr %s, ptr %s, %s, %s)%s", in.Result, launchHelper,
				arguments[0].Text(), slot, staged.size, value(2), value(3), arguments[4].Text(), arguments[5].Text(), in.Attachments)
		}
	}
	if len(slots) == 0 {
		return false
	}
	start := 0
	if !strings.HasPrefix(function.Body[0], " ") { // a label
		start = 1
	}
	function.Body = slices.Insert(function.Body, start, slots...)
	return true
}

func addLaunchHelper(module *ir.Module, newLaunch string) {
	const (
		getBuffer = "@__cudaCDP2GetParameterBufferV2"
		copyBytes = "@llvm.memcpy.p0.p0.i64"
		dim3      = "ptr byval([3 x i32]) align 4"
	)
	index := module.Index()
	for _, function := range [][3]string{
		{"ptr", getBuffer, "ptr, " + dim3 + ", " + dim3 + ", i32"},
		{"i32", newLaunch, "ptr, ptr"},
		{"void", copyBytes, "ptr, ptr, i64, i1"},
	} {
		if index[function[1]] == nil {
			module.Add(fmt.Sprintf("declare %s %s(%s)", function[0], function[1], function[2]))
		}
	}
	module.Add("define internal i32 "+launchHelper+"(ptr %kernel, ptr %arguments, i64 %size, ptr %grid, ptr %block, i32 %shared, ptr %stream) alwaysinline {",
		"  %buffer = call ptr "+getBuffer+"(ptr %kernel, "+dim3+" %grid, "+dim3+" %block, i32 %shared)",
		"  %refused = icmp eq ptr %buffer, null",
		"  br i1 %refused, label %done, label %launch",
		"launch:",
		"  call void "+copyBytes+"(ptr align 8 %buffer, ptr align 8 %arguments, i64 %size, i1 false)",
		"  %status = call i32 "+newLaunch+"(ptr %buffer, ptr %stream)",
		"  ret i32 %status",
		"done:", // the runtime has recorded why
		"  ret i32 0")
}
