// __managed__ variables, which Clang has only for HIP. device/include/cuda/attributes.h makes them __device__ variables
// in a section of their own.
#pragma once

#include "llvm/IR/Module.h"

namespace warpcc::managed {
using namespace llvm;

// The constructor that stores their addresses in the globals that start with one.
constexpr StringLiteral addressesFunction = "cuda.managed.addresses";

inline SmallVector<GlobalVariable*> takeVariables(Module& module) {
  SmallVector<GlobalVariable*> found;
  for (GlobalVariable& variable : module.globals())
    if (variable.getSection() == "cuda.managed") {
      variable.setSection("");
      found.push_back(&variable);
    }
  return found;
}
}  // namespace warpcc::managed
