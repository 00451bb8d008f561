// __mul24 and its kin are defined for every argument, but libdevice writes them with signed arithmetic that promises
// not to overflow. LLVM concludes that __mul24(x, x) is never negative. Here that arithmetic wraps.

#include "lower/passes.h"

namespace warpcc::wrapping_intrinsics {
using namespace llvm;

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  if (!function.getName().starts_with("__nv_") ||
      !all_of(function.getFunctionType()->subtypes(), [](const Type* type) { return type->isIntegerTy(); }))
    return PreservedAnalyses::all();
  for (Instruction& instruction : instructions(function)) instruction.dropPoisonGeneratingFlags();
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::wrapping_intrinsics
