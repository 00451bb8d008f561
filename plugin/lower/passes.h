// The passes that give device code the meaning that it has under nvcc. pipeline/order.h says when each runs.
#pragma once

#include "shared/ir.h"

// clang-format off
namespace warpcc::array_alignment { OnModule run; }
namespace warpcc::asm_effects { OnFunction run; }
namespace warpcc::atomic_scope { OnModule run; }
namespace warpcc::bool_bytes { OnFunction run; }
namespace warpcc::debug_frames { OnModule run; }
namespace warpcc::filled_unions { OnModule run; }
namespace warpcc::hardware_conversions { OnModule run; }
namespace warpcc::hardware_shifts { OnFunction mark, fold; OnLoop foldInLoop; OnModule finish; }
namespace warpcc::index_variables { OnModule prepare, finish; OnFunction fold; }
namespace warpcc::integer_divisions { OnFunction mark, fold; OnLoop foldInLoop; OnModule finish; }
namespace warpcc::kept_products { OnFunction run; }
namespace warpcc::managed { OnModule onDevice; }
namespace warpcc::math_folding { OnModule mark, finish; OnFunction fold; }
// clang-format on
