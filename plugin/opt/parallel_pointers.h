// Strength reduction gives each address in a loop a pointer of its own, which holds two registers throughout. Of those
// that move alike one is enough: the others lie at fixed distances from it, which can be worked out again.
#pragma once

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace warpcc::parallel_pointers {
using namespace llvm;

inline void merge(Function& function, ArrayRef<Loop*> chosen, DominatorTree& dominators, LoopInfo& loops) {
  const TargetLibraryInfoImpl functions(function.getParent()->getTargetTriple());
  TargetLibraryInfo library(functions);
  AssumptionCache assumptions(function);
  ScalarEvolution evolution(function, library, assumptions, dominators, loops);
  SCEVExpander expander(evolution, "distance", /*PreserveLCSSA=*/false);
  for (Loop* loop : chosen) {
    BasicBlock *before = loop->getLoopPredecessor(), *header = loop->getHeader();
    if (!before) continue;
    SmallVector<PHINode*> leaders;
    const auto follows = [&](PHINode& pointer, PHINode& leader) {
      if (pointer.getType() != leader.getType()) return false;
      const SCEV* distance = evolution.getMinusSCEV(evolution.getSCEV(&pointer), evolution.getSCEV(&leader));
      if (isa<SCEVCouldNotCompute>(distance) || !evolution.isLoopInvariant(distance, loop) ||
          !expander.isSafeToExpandAt(distance, before->getTerminator()))
        return false;
      Value* bytes = expander.expandCodeFor(distance, nullptr, before->getTerminator());
      evolution.forgetValue(&pointer);
      pointer.replaceAllUsesWith(IRBuilder<>(header, header->getFirstInsertionPt()).CreatePtrAdd(&leader, bytes));
      return true;
    };
    for (PHINode& pointer : header->phis())
      if (pointer.getType()->isPointerTy() &&
          none_of(leaders, [&](PHINode* leader) { return follows(pointer, *leader); }))
        leaders.push_back(&pointer);
  }
  expander.clear();
  for (Loop* loop : chosen) DeleteDeadPHIs(loop->getHeader());
}
}  // namespace warpcc::parallel_pointers
