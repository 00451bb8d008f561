// ptxas unrolls a loop further, and so overlaps its loads, only if it ends in "@p bra top". LLVM's back
// end cannot reverse a branch, and writes "@p bra out; bra top" wherever the IR names the exit first.

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "opt/passes.h"

namespace warpcc::back_edges {
using namespace llvm;

static void putFirst(Function& function) {
  if (function.isDeclaration() || function.hasOptNone()) return;
  const LoopInfo loops{DominatorTree(function)};
  for (const Loop* loop : loops.getLoopsInPreorder()) {
    ICmpInst* test = loop->getLatchCmpInst();
    if (!test || !test->hasOneUse()) continue;
    Instruction* branch = loop->getLoopLatch()->getTerminator();
    BasicBlock *top = loop->getHeader(), *out = branch->getSuccessor(0);
    if (out == top) continue;
    test->setPredicate(test->getInversePredicate());
    branch->setSuccessor(0, top);
    branch->setSuccessor(1, out);
    branch->swapProfMetadata();
  }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  putFirst(function);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::back_edges
