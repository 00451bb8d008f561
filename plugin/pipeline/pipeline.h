#pragma once

#include "shared/contract.h"

namespace llvm {
class PassBuilder;
}

namespace warpcc::pipeline {
// Adds the passes of order.h to those that a builder will make.
void extend(llvm::PassBuilder&, const Options&);
}  // namespace warpcc::pipeline
