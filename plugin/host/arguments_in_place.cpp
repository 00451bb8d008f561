// Gives a callee the object that sema/reversed_calls.h has constructed ahead, in place of the one that the marker
// returns.

#include "host/passes.h"
#include "llvm/IR/Instructions.h"
#include "shared/in_place.h"

namespace warpcc::arguments_in_place {
using namespace llvm;

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  Function* marker = module.getFunction(reversed_arguments::inPlaceMarker);
  if (!marker) return PreservedAnalyses::all();
  while (!marker->use_empty()) {
    auto* call = cast<CallInst>(marker->user_back());
    auto* returned = cast<AllocaInst>(call->getArgOperand(0));
    returned->replaceAllUsesWith(call->getArgOperand(1));
    returned->eraseFromParent();
    call->eraseFromParent();
  }
  marker->eraseFromParent();
  return PreservedAnalyses::none();
}
}  // namespace warpcc::arguments_in_place
