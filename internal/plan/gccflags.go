package plan

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// forClang gives what Clang should get for a flag that was written for GCC. One that is unknown
// here and to Clang is an error, so nothing that changes a program's meaning is dropped unseen.
func forClang(flag string) []string {
	switch name, value, hasValue := strings.Cut(flag, "="); {
	case synonym(flag) != nil:
		return synonym(flag)
	case name == "-fconstexpr-ops-limit":
		return []string{"-fconstexpr-steps=" + value}
	case hasValue && (name == "-falign-functions" || name == "-falign-loops"):
		return alignment(name, value)
	case hasValue && hasAnyPrefix(name, "-fsanitize", "-fno-sanitize"):
		return []string{name + "=" + sanitizers(value)}
	case name == "-mtune" && hasAnyPrefix(value, "intel", "lujiazui", "yongfeng", "shijidadao", "nano", "eden"):
		return []string{"-mtune=generic"}
	case slices.Contains(hostingFlags(), flag), isThunkFlag(flag): // the last of their kind decides, elsewhere
		return nil
	case flag == "-fopenmp", strings.HasPrefix(flag, "-save-temps"), isLinkTimeOptimization(flag), restatesDefault(flag), onlyTunesGCC(flag):
		return nil
	default:
		return []string{flag}
	}
}

func synonym(flag string) []string {
	switch flag {
	case "-Ofast":
		return []string{"-O3", "-ffast-math"}
	case "-mabm":
		return []string{"-mlzcnt", "-mpopcnt"}
	case "-fdiagnostics-show-caret":
		return []string{"-fcaret-diagnostics"}
	case "-fno-diagnostics-show-caret":
		return []string{"-fno-caret-diagnostics"}
	case "-fsignaling-nans":
		return []string{"-ftrapping-math"}
	case "-fstack-check", "-fstack-check=generic", "-fstack-check=specific": // Clang takes the first, and does nothing
		return []string{"-fstack-clash-protection"}
	case "-mno-direct-extern-access":
		return []string{"-fno-direct-access-external-data"}
	case "-mfused-madd":
		return []string{"-ffp-contract=fast"}
	case "-mno-fused-madd":
		return []string{"-ffp-contract=off"}
	case "-Wa,-mbranches-within-32B-boundaries":
		return []string{"-mbranches-within-32B-boundaries"}
	case "-gz=zlib-gnu":
		return []string{"-gz=zlib"}
	default:
		return nil
	}
}

// isLinkTimeOptimization is skipped because the host's linker could not read this Clang's bitcode.
func isLinkTimeOptimization(flag string) bool {
	return hasAnyPrefix(flag, "-flto", "-fno-lto-", "-ffat-lto-objects", "-fno-fat-lto-objects", "-fuse-linker-plugin")
}

// onlyTunesGCC knows the flags, with or without "no-", that Clang refuses or warns of and that leave
// a correct program's meaning alone: GCC's optimisers, its reports, and what Clang always does.
func onlyTunesGCC(flag string) bool {
	if len(flag) < 3 {
		return false
	}
	name := strings.TrimPrefix(flag[2:], "no-")
	switch flag[:2] {
	case "-f":
		return name == "ree" || name == "align-loops" || isGCCOptimizer(name) || isGCCReport(name) || isGCCBookkeeping(name) || isIdleInGCC(name) || hasAnyPrefix(name,
			"abi-version", "abi-compat-version", "concepts", "constexpr-cache-depth", "constexpr-loop-limit",
			"canonical-system-headers", "enforce-eh-specs", "ext-numeric-literals", "gnu-unique", "implicit-inline-templates",
			"implicit-constexpr", "keep-inline-functions", "keep-static-functions", "large-source-files", "merge-debug-strings", "new-ttp-matching", "pch-", "strong-eval-order", "var-tracking")
	case "-m":
		return hasAnyPrefix(name, "accumulate-outgoing-args", "avx256-split-", "branch-cost", "fancy-math-387", "ieee-fp",
			"inline-stringops", "prefer-avx128", "push-args", "stringop-strategy", "stv", "tune-ctrl",
			"8bit-idiv", "align-data", "align-stringops", "call-ms2sysv-xlogues", "direct-extern-access", "dispatch-scheduler", "dump-tune-features",
			"force-drap", "memcpy-strategy", "memset-strategy", "move-max", "needed", "relax-cmpxchg-loop", "sse2avx", "store-max", "veclibabi") ||
			flag != "-m"+name && slices.Contains([]string{"avx5124fmaps", "avx5124vnniw", "avx512er", "avx512pf", "hle", "mpx", "mwait", "prefetchwt1"}, name) // Clang never uses these
	case "-g":
		return hasAnyPrefix(name, "as-loc", "describe-dies", "internal-reset-location-views", "inline-points", "statement-frontiers", "variable-location-views")
	default:
		return strings.HasPrefix(flag, "--param=")
	}
}

func isGCCOptimizer(name string) bool {
	if name == "tree-vectorize" || name == "tree-slp-vectorize" || name == "whole-program-vtables" { // Clang has these
		return false
	}
	return hasAnyPrefix(name, "aggressive-loop-", "align-jumps", "align-labels", "allocation-dce", "allow-store-data-races", "branch-count-reg", "caller-saves",
		"code-hoisting", "conserve-stack", "cprop-", "crossjumping", "cse-", "dce", "defer-pop", "devirtualize", "dse",
		"early-inlining", "expensive-optimizations", "force-addr", "forward-propagate", "gcse", "graphite",
		"guess-branch-", "if-conversion", "indirect-inlining", "inline-functions-called-once", "inline-limit",
		"inline-small-functions", "ipa-", "ira-", "isolate-erroneous-", "ivopts", "lifetime-dse", "live-range-",
		"loop-", "merge-constants", "modulo-sched", "move-loop-", "optimize-strlen", "partial-inlining", "peel-loops",
		"peephole", "predictive-commoning", "prefetch-loop-arrays", "rename-registers", "reorder-", "rerun-", "sched",
		"sel-sched", "selective-sched", "shrink-wrap", "simd-cost-model", "split-ivs", "split-loops", "split-paths",
		"split-wide-types", "ssa-", "stack-reuse", "store-merging", "strength-reduce", "thread-jumps", "toplevel-reorder",
		"tracer", "tree-", "unroll-all-loops", "unsafe-loop-", "unswitch-loops", "variable-expansion-", "vect-cost-model",
		"version-loops-", "web", "auto-inc-dec", "bit-tests", "combine-stack-adjustments", "compare-elim", "declone-ctor-dtor", "delayed-branch",
		"delete-dead-exceptions", "float-store", "fold-simple-inlines", "function-cse", "hoist-adjacent-loads", "limit-function-alignment", "lra-remat",
		"nothrow-opt", "printf-return-value", "reschedule-modulo-", "section-anchors", "stdarg-opt", "unconstrained-commons",
		"unroll-completely-", "whole-program")
}

func isGCCReport(name string) bool {
	return hasAnyPrefix(name, "analyzer", "diagnostics-column-", "diagnostics-path-format", "diagnostics-plain-output",
		"diagnostics-escape-format", "diagnostics-generate-patch", "diagnostics-minimum-margin-width", "diagnostics-show-cwe", "diagnostics-show-path-depths",
		"diagnostics-show-labels", "diagnostics-urls", "dump-", "max-errors", "opt-info", "pretty-templates",
		"profile-abs-path", "profile-correction", "track-macro-expansion")
}

// isGCCBookkeeping knows what GCC does for modules, which nvcc cannot use, for profiles, and for its own developers.
func isGCCBookkeeping(name string) bool {
	return hasAnyPrefix(name, "modules-ts", "module-implicit-inline", "module-lazy", "module-mapper", "module-version-ignore", "deps-", "lang-info-",
		"branch-probabilities", "profile-exclude-files", "profile-filter-files", "profile-note", "profile-partial-training", "profile-prefix-",
		"profile-reorder-functions", "profile-report", "profile-reproducible", "profile-values", "vpt",
		"callgraph-info", "checking", "compare-debug", "dbg-cnt", "emit-class-debug-always", "emit-struct-debug-",
		"mem-report", "post-ipa-mem-report", "pre-ipa-mem-report", "report-bug", "stats", "time-report-details")
}

// isIdleInGCC knows the flags that GCC itself takes only for the sake of old makefiles.
func isIdleInGCC(name string) bool {
	return hasAnyPrefix(name, "argument-alias", "argument-noalias", "branch-target-load-", "btr-bb-exclusive", "check-data-deps", "conserve-space",
		"deduce-init-list", "default-inline", "gnu89-inline", "eliminate-dwarf2-dups", "for-scope", "optimize-register-move", "optional-diags",
		"regmove", "unit-at-a-time", "zee")
}

// restatesDefault knows the flags that ask for what Clang does anyway, and whose opposites it cannot do.
func restatesDefault(flag string) bool {
	return slices.Contains([]string{
		"-fextern-tls-init", "-fnew-inheriting-ctors", "-fnonansi-builtins", "-fweak", "-fuse-cxa-get-exception-ptr", "-fsync-libcalls",
		"-finline-atomics", "-ftrampolines", "-fno-trampolines", "-fno-leading-underscore", "-fno-unsigned-bitfields", "-fno-single-precision-constant",
		"-fno-signaling-nans", "-fno-gnu-tm", "-fno-openacc", "-fno-stack-limit", "-fstack-check=no", "-fcf-protection=check", "-fvtable-verify=none",
		"-fno-harden-compares", "-fno-harden-conditional-branches", "-fno-hardened", "-fdiagnostics-format=text", "-fno-use-linker-plugin",
		"-mhard-float", "-m128bit-long-double", "-mfp-ret-in-387", "-mpc80", "-mabi=sysv", "-maddress-mode=long", "-mno-indirect-branch-register",
		"-mpreferred-stack-boundary=4", "-mincoming-stack-boundary=4", "-mno-align-double", "-mno-fentry", "-mno-record-mcount",
	}, flag)
}

// alignment keeps the first of GCC's "N:M:N2:M2", which only limit the padding, and rounds it up as GCC does.
func alignment(name, value string) []string {
	first, _, _ := strings.Cut(value, ":")
	bytes, err := strconv.ParseUint(first, 10, 16)
	if err != nil || bytes == 0 {
		return when(err != nil, name+"="+value)
	}
	return []string{fmt.Sprintf("%s=%d", name, 1<<bits.Len64(bytes-1))}
}

// sanitizers gives Clang's names for a list of GCC's. sanitizerFlags adds what makes the bounds strict.
func sanitizers(list string) string {
	names := strings.Split(list, ",")
	for i, name := range names {
		names[i] = choose(name == "bounds-strict", "array-bounds", name)
	}
	return strings.Join(names, ",")
}

// freestandingFlags stand in for -ffreestanding, with which Clang would mangle main and lose a kernel's printf.
func freestandingFlags(flags hostFlags) []string {
	last := flags.lastOf(hostingFlags()...)
	return when(last == "-ffreestanding" || last == "-fno-hosted", "-fno-builtin", "-Wno-builtin-macro-redefined", "-U__STDC_HOSTED__", "-D__STDC_HOSTED__=0")
}

func hostingFlags() []string {
	return []string{"-ffreestanding", "-fno-freestanding", "-fhosted", "-fno-hosted"}
}

// checkHostFlags refuses the flags that protect a program or change its meaning, and that Clang would
// ignore or could not explain.
func (b *builder) checkHostFlags() error {
	flags := hostFlags(b.Host.Flags)
	for _, flag := range flags {
		if lack := flags.lackOf(flag); lack != "" && !b.Toolchain.Host.IsClang && b.hasPasses() {
			return fmt.Errorf("host flag %s is not supported for CUDA sources: Clang %s", flag, lack)
		}
	}
	return nil
}

func (f hostFlags) lackOf(flag string) string {
	name, value, _ := strings.Cut(flag, "=")
	if len(name) < 3 || restatesDefault(flag) || f.lastOf(flag, name[:2]+"no-"+name[2:]) != flag {
		return ""
	}
	switch name {
	case "-fnon-call-exceptions":
		return "cannot throw from an instruction that traps; move such code to a C++ file"
	case "-fsingle-precision-constant":
		return "keeps each constant's type; write 1.0f"
	case "-funsigned-bitfields", "-fno-signed-bitfields":
		return "keeps a plain bit-field signed; declare it unsigned"
	case "-fabi-version":
		// Later versions differ only in corners, and draw a warning.
		version, _ := strconv.Atoi(value)
		return choose(version > 0 && version < 6, "lacks the C++ ABIs of GCC 4.6 and older", "")
	case "-fstack-protector-explicit":
		return "has no stack_protect attribute; use -fstack-protector-strong or -fstack-protector-all"
	case "-fhardened":
		return "has no such group; name its flags, which \"gcc --help=hardened\" lists"
	case "-mindirect-branch-register":
		return choose(f.branchThunk() == "", "does that only with -mindirect-branch=thunk", "")
	case "-fharden-compares", "-fharden-conditional-branches", "-fharden-control-flow-redundancy", "-fvtable-verify",
		"-fstack-limit-register", "-fstack-limit-symbol", "-mmanual-endbr", "-mcet-switch":
		return "has no such protection; move the code that needs it to a C++ file"
	}
	return ""
}
