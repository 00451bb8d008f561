// What keeps a precompiled header from changing a compile. action/action.cpp gives the order.
#pragma once

#include "shared/front_end.h"

// clang-format off
namespace warpcc::idle_macros { Extension install; }
namespace warpcc::late_declarations { Extension install; }
namespace warpcc::member_order { Extension install; }
namespace warpcc::moved_headers { Extension install; }
namespace warpcc::open_pragmas { Extension install; }
namespace warpcc::precompiled_state { Extension install; }
namespace warpcc::unmet_constraints { Extension install; }
// clang-format on
