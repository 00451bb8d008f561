// Every IR pass of the plugin, in the order in which they run.
// "opt -load-pass-plugin=warpcc-passes.so -passes=warpcc-NAME" runs one alone.
#pragma once

#include <variant>

#include "host/passes.h"
#include "lower/passes.h"
#include "opt/passes.h"
#include "pipeline/hand_over.h"

namespace warpcc::pipeline {
// Where in LLVM's pipeline a pass runs.
enum Point {
  Start,  // on Clang's own output
  BeforeInlining,
  Peephole,      // after each of LLVM's rounds of local simplification; takes passes over functions
  EachLoop,      // before a loop is unrolled in full; takes passes over loops
  EachFunction,  // when a function is simplified, before its callers are; takes passes over functions
  AfterInlining,
  BeforeUnrolling,  // takes passes over functions and loops
  AfterUnrolling,   // likewise
  Last,
  BeforeSelection,  // inside the back end, once it has found address spaces; takes passes that need no analyses
};

// FastLongDouble is device code under --long-double=fast.
enum Code { Device, Host, Both, FastLongDouble };

// "Optimised" also leaves out the functions that the user has exempted.
enum Levels { Always, Optimised, Unoptimised };

// Marks a row whose name is a pipeline of LLVM's own passes.
struct Stock {};

struct Row {
  Point point;
  llvm::StringLiteral name;
  std::variant<Stock, OnModule*, WithOptions*, OnFunction*, OnLoop*> run;
  Levels levels = Optimised;
  Code code = Device;
};

constexpr Row order[] = {
    {Start, "arguments-in-place", arguments_in_place::run, Always, Host},
    {Start, "managed-on-host", managed::onHost, Always, Host},
    {Start, "constructors", constructors::run, Always, Host},
    {Start, "stub-names", stub_names::run, Always, Host},
    {Start, "undeferred-tasks", undeferred_tasks::run, Always, Host},

    {Start, "whole-program", whole_program::run, Always},
    {Start, "relocatable", relocatable::run, Always},
    {Start, "device-launches", device_launches::run, Always},
    {Start, "object-arguments", object_arguments::run, Always},  // after those that mark kernels
    {Start, "annotations", annotations::run, Always},
    {Start, "launch-notes", launch_notes::run, Always},

    {Start, "anonymous-names", anonymous_names::run, Always, Both},
    // The front end's work ends here.
    {Start, "hand-over", hand_over::run, Always, Both},

    // What C++ leaves open gets its meaning before LLVM can assume that it never happens.
    {Start, "asm-effects", asm_effects::run, Always},
    {Start, "bool-bytes", bool_bytes::run, Always},
    {Start, "mark-divisions", integer_divisions::mark, Always},
    {Start, "mark-shifts", hardware_shifts::mark, Always},
    {Start, "wrapping-intrinsics", wrapping_intrinsics::run},
    {Start, "withhold-restrict", restricted_writes::withhold},
    {Start, "filled-unions", filled_unions::run, Always},
    {Start, "hardware-conversions", hardware_conversions::run, Always},

    {Start, "prepare-index-variables", index_variables::prepare, Always},
    {Start, "managed-on-device", managed::onDevice, Always},
    {Start, "atomic-scope", atomic_scope::run, Always},
    {Start, "array-alignment", array_alignment::run, Always},
    {Start, "defined-parameters", kernel_parameters::mark},
    {Start, "early-exits", early_exits::run},

    // What the back end cannot do becomes calls. The libraries need none of the passes above.
    {Start, "builtin-math", builtin_math::run, Always},
    {Start, "fast-long-double", fast_long_double::run, Always, FastLongDouble},
    {Start, "hardware-conversions", hardware_conversions::run, Always, FastLongDouble},
    {Start, "wide-operations", wide_operations::run, Always},
    {Start, "wide-types", wide_types::run, Always},
    {Start,
     "function(sroa),cgscc(inline,function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,gvn,instcombine<no-verify-"
     "fixpoint>))",
     Stock{}, Optimised, FastLongDouble},
    {Start, "round-trips", round_trips::run, Optimised, FastLongDouble},
    {Start, "libraries", libraries::run, Always},
    {Start, "nvvm-reflect", Stock{}, Always},

    {Start, "lane-asm", lane_asm::run},

    {BeforeInlining, "mark-math", math_folding::mark},
    {BeforeInlining, "restore-restrict", restricted_writes::restore},
    // LLVM would inline all that it must at once, and then take minutes over the local variables of a kernel in CuTe.
    {BeforeInlining, "cgscc(inline<only-mandatory>,function(sroa))", Stock{}},
    {BeforeInlining, "host-products", host_products::run, Optimised, Host},

    {Peephole, "fold-index-variables", index_variables::fold},
    {Peephole, "fold-shifts", hardware_shifts::fold},
    {Peephole, "fold-divisions", integer_divisions::fold},
    {Peephole, "fold-math", math_folding::fold},
    {Peephole, "restore-restrict", restricted_writes::restore},
    {Peephole, "constant-logarithms", constant_logarithms::run, Optimised, Host},

    {EachLoop, "fold-loop-shifts", hardware_shifts::foldInLoop},
    {EachLoop, "fold-loop-divisions", integer_divisions::foldInLoop},
    {EachLoop, "unroll-in-full", loop_unrolling::inFull},

    {EachFunction, "lone-calls", lone_calls::run},

    {AfterInlining, "finish-math", math_folding::finish},
    {AfterInlining, "finish-index-variables", index_variables::finish, Always},
    {AfterInlining, "copy-parameters", kernel_parameters::copy},
    {AfterInlining, "block-copies", block_copies::run},
    {AfterInlining, "chosen-locals", chosen_locals::run},

    {BeforeUnrolling, "flat-switches", flat_switches::run},
    {BeforeUnrolling, "unroll-in-part", loop_unrolling::inPart},
    // The pass before has left every loop in canonical form.
    {BeforeUnrolling, "grid-strides", loop_unrolling::gridStrides},

    {AfterUnrolling, "unroll-remainders", loop_unrolling::remainders},
    {AfterUnrolling, "cyclic-counters", loop_unrolling::cyclicCounters},
    // The last copies of loops have new constants.
    {AfterUnrolling, "fold-shifts", hardware_shifts::fold},
    {AfterUnrolling, "fold-divisions", integer_divisions::fold},

    {Last, "kept-products", kept_products::run, Always},
    {Last, "parameter-addresses", parameter_addresses::run, Always},
    {Last, "block-copies", block_copies::run},
    {Last, "matrix-addresses", matrix_addresses::run},
    {Last, "read-only-loads", read_only_loads::run},
    {Last, "shared-alignment", shared_alignment::run},
    {Last, "common-addresses", common_addresses::run},
    {Last, "loop-divisions", loop_divisions::run},
    {Last, "back-edges", back_edges::run},
    {Last, "finish-divisions", integer_divisions::finish, Always},
    {Last, "finish-shifts", hardware_shifts::finish, Always},
    {Last, "mixed-strides", mixed_strides::run},
    {Last, "piece-names", piece_names::run, Always},
    {Last, "debug-frames", debug_frames::run, Unoptimised},
    {Last, "host-leftovers", host_leftovers::run, Unoptimised, Host},
    {Last, "inlined-lines", inlined_lines::list},

    {BeforeSelection, "global-pointers", global_pointers::run},
    {BeforeSelection, "trip-counters", trip_counters::run},
    {BeforeSelection, "short-addresses", short_addresses::run},
    {BeforeSelection, "crowded-registers", crowded_registers::run},
    {BeforeSelection, "joined-conditions", joined_conditions::run},
    {BeforeSelection, "packed-halves", packed_halves::run},
};
}  // namespace warpcc::pipeline
