// The passes that give device code the meaning that it has under nvcc. pipeline/order.h says when each runs.
#pragma once

#include "shared/ir.h"

// clang-format off
namespace llvm { class MachineFunction; }
namespace warpcc::annotations { WithOptions run; }
namespace warpcc::array_alignment { OnModule run; }
namespace warpcc::asm_effects { OnFunction run; }
namespace warpcc::atomic_scope { OnModule run; }
namespace warpcc::bool_bytes { OnFunction run; }
namespace warpcc::builtin_math { OnModule run; }
namespace warpcc::debug_frames { OnModule run; }
namespace warpcc::device_launches { OnModule run; }
namespace warpcc::fast_long_double { WithOptions run; }
namespace warpcc::filled_unions { OnModule run; }
namespace warpcc::hardware_conversions { OnModule run; }
namespace warpcc::hardware_shifts { OnFunction mark, fold; OnLoop foldInLoop; OnModule finish; }
namespace warpcc::index_variables { OnModule prepare, finish; OnFunction fold; }
namespace warpcc::inlined_lines { WithOptions list; void write(llvm::MachineFunction&); }
namespace warpcc::integer_divisions { OnFunction mark, fold; OnLoop foldInLoop; OnModule finish; }
namespace warpcc::kept_products { OnFunction run; }
namespace warpcc::launch_notes { WithOptions run; }
namespace warpcc::libraries { WithOptions run; }
namespace warpcc::managed { OnModule onDevice; }
namespace warpcc::math_folding { OnModule mark, finish; OnFunction fold; }
namespace warpcc::mixed_strides { OnFunction run; }
namespace warpcc::parameter_addresses { OnFunction run; }
namespace warpcc::object_arguments { OnModule run; }
namespace warpcc::relocatable { OnModule run; }
namespace warpcc::restricted_writes { OnModule withhold; OnFunction restore; }
namespace warpcc::round_trips { WithOptions run; }
namespace warpcc::trip_counters { OnFunction run; }
namespace warpcc::whole_program { WithOptions run; }
namespace warpcc::wide_operations { OnModule run; }
namespace warpcc::wide_types { OnModule run; }
namespace warpcc::wrapping_intrinsics { OnFunction run; }
// clang-format on
