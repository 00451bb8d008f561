// The passes that only make device code faster. pipeline/order.h says when each runs.
#pragma once

#include "shared/ir.h"

// clang-format off
namespace warpcc::back_edges { OnFunction run; }
namespace warpcc::block_copies { OnFunction run; }
namespace warpcc::chosen_locals { OnFunction run; }
namespace warpcc::common_addresses { OnFunction run; }
namespace warpcc::crowded_registers { OnFunction run; }
namespace warpcc::early_exits { OnFunction run; }
namespace warpcc::flat_switches { OnFunction run; }
namespace warpcc::global_pointers { OnFunction run; }
namespace warpcc::joined_conditions { OnFunction run; }
namespace warpcc::kernel_parameters { OnFunction mark, copy; }
namespace warpcc::lane_asm { OnModule run; }
namespace warpcc::lone_calls { OnFunction run; }
namespace warpcc::loop_divisions { OnFunction run; }
namespace warpcc::loop_unrolling { OnLoop inFull, inPart; OnFunction gridStrides, remainders, cyclicCounters; }
namespace warpcc::matrix_addresses { OnFunction run; }
namespace warpcc::packed_halves { OnFunction run; }
namespace warpcc::read_only_loads { OnFunction run; }
namespace warpcc::shared_alignment { OnFunction run; }
namespace warpcc::short_addresses { OnFunction run; }
// clang-format on
