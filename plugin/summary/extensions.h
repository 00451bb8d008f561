// What tells Go about a pass. action/action.cpp gives the order.
#pragma once

#include "shared/front_end.h"

// clang-format off
namespace warpcc::agreement { Extension install; }
namespace warpcc::gpu_range { Extension install; }
namespace warpcc::prelude_meanings { Extension install; }
namespace warpcc::files { Extension install; }
// clang-format on
