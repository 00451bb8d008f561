// Every IR pass of the plugin, in the order in which they run. "opt -passes=warpcc-NAME" runs one alone.
#pragma once

#include <variant>

#include "host/passes.h"
#include "lower/passes.h"
#include "opt/passes.h"

namespace warpcc::pipeline {
// Where in LLVM's pipeline a pass runs.
enum Point {
  Source,  // on Clang's own output
  Start,   // before anything is simplified
  BeforeInlining,
  Peephole,      // after each of LLVM's rounds of local simplification; takes passes over functions
  EachLoop,      // before a loop is unrolled in full; takes passes over loops
  EachFunction,  // when a function is simplified, before its callers are; takes passes over functions
  AfterInlining,
  BeforeUnrolling,  // takes passes over functions and loops
  AfterUnrolling,   // likewise
  Last,
};

enum Code { Device, Host };

// "Optimised" also leaves out the functions that the user has exempted.
enum Levels { Always, Optimised, Unoptimised };

struct Row {
  Point point;
  llvm::StringLiteral name;
  std::variant<OnModule*, OnFunction*, OnLoop*> run;
  Levels levels = Optimised;
  Code code = Device;
};

constexpr Row order[] = {
    // What C++ leaves open gets its meaning before LLVM can assume that it never happens.
    {Source, "asm-effects", asm_effects::run, Always},
    {Source, "bool-bytes", bool_bytes::run, Always},
    {Source, "mark-divisions", integer_divisions::mark, Always},
    {Source, "mark-shifts", hardware_shifts::mark, Always},

    {Start, "filled-unions", filled_unions::run, Always},
    {Start, "hardware-conversions", hardware_conversions::run, Always},
    {Start, "prepare-index-variables", index_variables::prepare, Always},
    {Start, "managed-on-device", managed::onDevice, Always},
    {Start, "managed-on-host", managed::onHost, Always, Host},
    {Start, "atomic-scope", atomic_scope::run, Always},
    {Start, "array-alignment", array_alignment::run, Always},
    {Start, "defined-parameters", kernel_parameters::mark},
    {Start, "bound-searches", bit_counts::bound},
    {Start, "early-exits", early_exits::run},
    {Start, "lane-asm", lane_asm::run},

    {BeforeInlining, "mark-math", math_folding::mark},
    {BeforeInlining, "host-products", host_products::run, Optimised, Host},

    {Peephole, "fold-index-variables", index_variables::fold},
    {Peephole, "fold-shifts", hardware_shifts::fold},
    {Peephole, "fold-divisions", integer_divisions::fold},
    {Peephole, "fold-math", math_folding::fold},

    {EachLoop, "fold-loop-shifts", hardware_shifts::foldInLoop},
    {EachLoop, "fold-loop-divisions", integer_divisions::foldInLoop},
    {EachLoop, "count-bits", bit_counts::count},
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
    // The last copies of loops have new constants.
    {AfterUnrolling, "fold-shifts", hardware_shifts::fold},
    {AfterUnrolling, "fold-divisions", integer_divisions::fold},

    {Last, "kept-products", kept_products::run, Always},
    {Last, "offset-merges", offset_merges::run},
    {Last, "matrix-addresses", matrix_addresses::run},
    {Last, "neighbour-offsets", neighbour_offsets::run},
    {Last, "aligned-inputs", aligned_inputs::run},
    {Last, "finished-values", finished_values::run},
    {Last, "back-edges", back_edges::run},
    {Last, "lagging-counters", lagging_counters::run},
    {Last, "finish-divisions", integer_divisions::finish, Always},
    {Last, "finish-shifts", hardware_shifts::finish, Always},
    {Last, "debug-frames", debug_frames::run, Unoptimised},
    {Last, "host-leftovers", host_leftovers::run, Unoptimised, Host},
};
}  // namespace warpcc::pipeline
