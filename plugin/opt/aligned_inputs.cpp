// Lets a kernel read a __restrict__ array through the read-only cache although it tests the array's alignment.
// LLVM takes any pointer that becomes an integer for one that may be written through.

#include "opt/passes.h"
#include "shared/only_read.h"

namespace warpcc::aligned_inputs {
using namespace llvm;

static void markReadOnly(Function& function) {
  if (!isKernel(function)) return;
  for (Argument& argument : function.args())
    if (argument.hasNoAliasAttr() && !argument.onlyReadsMemory() && isOnlyRead(argument)) {
      argument.removeAttr(Attribute::WriteOnly);
      argument.addAttr(Attribute::ReadOnly);
    }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  markReadOnly(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::aligned_inputs
