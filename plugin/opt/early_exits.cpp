// Takes a "break", "continue" or "return" straight to its target. Clang sends every way out of a scope through one
// block that ends its variables' lifetimes and then chooses where to go on. For a GPU, LLVM does not thread jumps,
// so that choice would stay in the loop as selections.

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "opt/passes.h"

namespace warpcc::early_exits {
using namespace llvm;
using namespace PatternMatch;

constexpr unsigned maxScopes = 16;

static bool endsLifetime(const Instruction& in) { return match(&in, m_Intrinsic<Intrinsic::lifetime_end>()); }

// Gives where a block that only ends lifetimes leads, once the number of the way out is stored.
static BasicBlock* pastCleanup(BasicBlock& block, StoreInst& way) {
  Instruction* rest = &*find_if_not(block, endsLifetime);
  if (rest == &block.front() || block.getTerminator()->hasMetadata(LLVMContext::MD_loop)) return nullptr;
  if (rest->isTerminator()) return isa<SwitchInst>(rest) ? nullptr : block.getSingleSuccessor();
  auto* choice = dyn_cast<SwitchInst>(rest->getNextNode());
  if (!choice || choice->getCondition() != rest || rest->getType() != way.getValueOperand()->getType() ||
      !match(rest, m_OneUse(m_Load(m_Specific(way.getPointerOperand())))) || rest->isVolatile())
    return nullptr;
  return choice->findCaseValue(cast<ConstantInt>(way.getValueOperand()))->getCaseSuccessor();
}

// This runs while variables are still in memory, so no values need merging.
static void shorten(Function& function) {
  bool changed = false;
  for (BasicBlock& block : function) {
    Instruction* jump = block.getTerminator();
    auto* way = dyn_cast_or_null<StoreInst>(jump->getPrevNode());
    if (!way || !isa<ConstantInt>(way->getValueOperand()) || !isa<AllocaInst>(way->getPointerOperand()) ||
        !block.getSingleSuccessor() || jump->hasMetadata(LLVMContext::MD_loop))
      continue;
    for (unsigned scope = 0; scope < maxScopes; ++scope) {
      BasicBlock *cleanup = block.getSingleSuccessor(), *next = pastCleanup(*cleanup, *way);
      if (!next || !next->phis().empty()) break;
      for (Instruction& marker : make_filter_range(*cleanup, endsLifetime))
        marker.clone()->insertBefore(jump->getIterator());
      jump->setSuccessor(0, next);
      changed = true;
    }
  }
  if (changed) removeUnreachableBlocks(function);
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  shorten(function);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::early_exits
