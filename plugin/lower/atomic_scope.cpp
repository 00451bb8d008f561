// Clang 22 gives every compare-and-swap system scope, whatever include/cuda/atomics.h asks for.

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "lower/passes.h"

namespace warpcc::atomic_scope {
using namespace llvm;

static void narrow(Module& module) {
  for (Function& function : module) {
    const bool inBlock = function.getName().starts_with("_ZL15atomicCAS_blockP");
    if (!inBlock && !function.getName().starts_with("_ZL9atomicCASP")) continue;
    for (Instruction& instruction : instructions(function))
      if (auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
          swap && swap->getSuccessOrdering() == AtomicOrdering::Monotonic)
        swap->setSyncScopeID(module.getContext().getOrInsertSyncScopeID(inBlock ? "block" : "device"));
  }
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  narrow(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::atomic_scope
