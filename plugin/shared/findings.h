// A finding is a message that is due only if its function is compiled for the GPU. The front end leaves it as an
// annotation, which survives in a precompiled header, and lower/annotations.cpp reports it.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace warpcc::findings {
// After it come the warning's name (none for an error), the line, the column, the text and the file.
constexpr llvm::StringLiteral prefix = "warpcc.finding\t";
}  // namespace warpcc::findings
