// Tells LLVM what it would otherwise learn too late about a kernel's parameters.

#include "opt/passes.h"
#include "shared/parameter_copy.h"

namespace warpcc::kernel_parameters {
using namespace llvm;

// A pointer that might be undefined is frozen when a loop is copied for a test of it, and then loses its address space.
static void markDefined(Function& function) {
  if (!isKernel(function)) return;
  for (Argument& parameter : function.args())
    if (parameter.getType()->isPointerTy()) parameter.addAttr(Attribute::NoUndef);
}

// A structure that the kernel changes needs a copy. The back end would make it where nothing removes the fields
// that go unused, and would move a large one byte by byte.
static bool copyChanged(Function& function) {
  if (!isKernel(function) || !function.hasExactDefinition()) return false;
  bool changed = false;
  for (Argument& parameter : function.args()) {
    if (!parameter.hasByValAttr() || parameter.onlyReadsMemory() ||
        function.getAttributes().hasParamAttr(parameter.getArgNo(), "nvvm.grid_constant"))
      continue;
    useCopyOf(parameter);
    parameter.addAttr(Attribute::ReadOnly);
    changed = true;
  }
  return changed;
}

PreservedAnalyses mark(Function& function, FunctionAnalysisManager&) {
  markDefined(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

PreservedAnalyses copy(Function& function, FunctionAnalysisManager& analyses) {
  return copyChanged(function) ? splitLocals(function, analyses) : PreservedAnalyses::all();
}
}  // namespace warpcc::kernel_parameters
