#pragma once

#include "llvm/ADT/StringRef.h"

namespace warpcc::reversed_arguments {
// "T inPlaceMarker(T*)" stands for an argument that was constructed ahead of its call and may not be copied.
// sema/reversed_calls.h writes it, and host/arguments_in_place.cpp takes it away.
constexpr llvm::StringLiteral inPlaceMarker = "warpcc.argument.in.place";
}  // namespace warpcc::reversed_arguments
