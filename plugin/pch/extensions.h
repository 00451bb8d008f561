// What keeps a precompiled header from changing a compile. pipeline/action.cpp gives the order.
#pragma once

#include "shared/front_end.h"

// clang-format off
namespace warpcc::precompiled_instantiations { Extension install; }
namespace warpcc::precompiled_state { Extension install; }
// clang-format on
