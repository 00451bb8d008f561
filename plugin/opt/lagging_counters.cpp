// Keeps the previous value of a loop's counter a plain copy. LLVM's back end would see a second counter there, and
// to save its register would work out both from a third, with an addition at every use.

#include "llvm/IR/PatternMatch.h"
#include "opt/opaque_copy.h"
#include "opt/passes.h"

namespace warpcc::lagging_counters {
using namespace llvm;
using namespace PatternMatch;

// A constant step would cost nothing: it becomes an offset.
static bool stepsByVariable(PHINode& counter, BasicBlock& latch) {
  Value* step = nullptr;
  return match(counter.getIncomingValueForBlock(&latch), m_c_Add(m_Specific(&counter), m_Value(step))) &&
         !isa<Constant>(step);
}

static void keepAsCopies(Function& function) {
  for (BasicBlock& header : function)
    for (PHINode& previous : header.phis())
      for (BasicBlock* latch : previous.blocks()) {
        auto* counter = dyn_cast<PHINode>(previous.getIncomingValueForBlock(latch));
        Type* type = previous.getType();
        if (!counter || counter->getParent() != &header || !type->isIntegerTy(32) || !stepsByVariable(*counter, *latch))
          continue;
        IRBuilder<> builder(latch->getTerminator());
        previous.setIncomingValueForBlock(latch, opaqueCopy(builder, counter));
      }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  keepAsCopies(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::lagging_counters
