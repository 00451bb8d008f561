// Works "i + 384", "i + 768" and so on out again where branches join, if each branch has done so. LLVM would hand
// the sums on to save the additions. That holds a register for each, and hides constants that could be offsets.

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PatternMatch.h"
#include "opt/opaque_copy.h"
#include "opt/passes.h"

namespace warpcc::offset_merges {
using namespace llvm;
using namespace PatternMatch;

constexpr unsigned minMerges = 4;

// Gives the 32-bit sum with a constant that a value is, or is widened from.
static Instruction* sumIn(Value* value) {
  Instruction* sum = nullptr;
  const bool found =
      match(value, m_ZExtOrSExtOrSelf(m_CombineAnd(m_AddLike(m_Value(), m_ConstantInt()), m_Instruction(sum))));
  return found && sum->getType()->isIntegerTy(32) ? sum : nullptr;
}

static Instruction* commonSum(PHINode& merge) {
  auto* first = dyn_cast<Instruction>(merge.getIncomingValue(0));
  Instruction* sum = first ? sumIn(first) : nullptr;
  const auto isSame = [&](Value* value) {
    auto* other = dyn_cast<Instruction>(value);
    return other && other->isSameOperationAs(first) && other->hasSameSubclassOptionalData(first) && sumIn(other) &&
           sumIn(other)->isIdenticalTo(sum);
  };
  return sum && all_of(merge.incoming_values(), isSame) ? sum : nullptr;
}

static Value* withOperand(IRBuilder<>& builder, Value* model, Value* operand) {
  Instruction* again = builder.Insert(cast<Instruction>(model)->clone());
  again->setOperand(0, operand);
  return again;
}

static void recompute(Function& function) {
  if (function.isDeclaration() || function.hasOptNone()) return;
  const DominatorTree dominators(function);
  for (BasicBlock& block : function) {
    if (!dominators.isReachableFromEntry(&block)) continue;
    MapVector<Value*, SmallVector<PHINode*>> mergesOf;
    for (PHINode& merge : block.phis())
      if (Instruction* sum = commonSum(merge); sum && dominators.dominates(sum->getOperand(0), &block.front()))
        mergesOf[sum->getOperand(0)].push_back(&merge);
    IRBuilder<> builder(&block, block.getFirstInsertionPt());
    for (auto& [base, merges] : mergesOf) {
      if (merges.size() < minMerges) continue;
      // The back end would merge the sums again if it knew their base.
      Value* copy = opaqueCopy(builder, base);
      for (PHINode* merge : merges) {
        Value *whole = merge->getIncomingValue(0), *sum = withOperand(builder, sumIn(whole), copy);
        merge->replaceAllUsesWith(isa<CastInst>(whole) ? withOperand(builder, whole, sum) : sum);
        merge->eraseFromParent();
      }
    }
  }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  recompute(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::offset_merges
