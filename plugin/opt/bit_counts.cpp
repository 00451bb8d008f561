// Tells LLVM what it knows about counting bits only on other targets.

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "opt/passes.h"

namespace warpcc::bit_counts {
using namespace llvm;
using namespace PatternMatch;

// libdevice writes __ffs as inline PTX plus one. With a range, the usual "- 1" cancels that in an index too.
static void boundSearches(Function& function) {
  for (Instruction& instruction : instructions(function))
    if (auto* call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm() && call->getType()->isIntegerTy(32))
      if (cast<InlineAsm>(call->getCalledOperand())->getAsmString() == "bfind.shiftamt.u32 $0, $1;")
        call->addRangeRetAttr(ConstantRange(APInt::getAllOnes(32), APInt(32, 32)));
}

// Gives the first value of x, for a loop that repeats "x &= x - 1" until nothing is left.
static Value* clearedBits(BasicBlock& body, BasicBlock& before) {
  auto* branch = dyn_cast<BranchInst>(body.getTerminator());
  if (!branch || !branch->isConditional()) return nullptr;
  const auto test = branch->getSuccessor(0) == &body ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ;
  for (PHINode& bits : body.phis()) {
    Value* rest = bits.getIncomingValueForBlock(&body);
    if (match(rest, m_c_And(m_Specific(&bits), m_Add(m_Specific(&bits), m_AllOnes()))) &&
        match(branch->getCondition(), m_SpecificICmp(test, m_Specific(rest), m_Zero())))
      return bits.getIncomingValueForBlock(&before);
  }
  return nullptr;
}

// Works out such a loop's counters beforehand. LLVM then deletes the loop, unless it does more.
static bool countAtOnce(Loop& loop, ScalarEvolution& evolution) {
  BasicBlock *body = loop.getHeader(), *before = loop.getLoopPreheader();
  Value* bits = before && loop.getNumBlocks() == 1 ? clearedBits(*body, *before) : nullptr;
  if (!bits) return false;
  IRBuilder<> builder(before->getTerminator());
  bool changed = false;
  for (PHINode& counter : body->phis()) {
    auto* next = dyn_cast<Instruction>(counter.getIncomingValueForBlock(body));
    if (!next || !match(next, m_Add(m_Specific(&counter), m_One())) || !counter.getType()->isIntegerTy() ||
        all_of(next->users(), [&](User* user) { return cast<Instruction>(user)->getParent() == body; }))
      continue;
    evolution.forgetLoop(&loop);
    // The body runs once even for zero.
    Value* trips = builder.CreateBinaryIntrinsic(Intrinsic::umax, builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bits),
                                                 ConstantInt::get(bits->getType(), 1));
    next->replaceUsesOutsideBlock(builder.CreateAdd(counter.getIncomingValueForBlock(before),
                                                    builder.CreateZExtOrTrunc(trips, counter.getType())),
                                  body);
    changed = true;
  }
  return changed;
}

PreservedAnalyses bound(Function& function, FunctionAnalysisManager&) {
  boundSearches(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

bool count(Loop& loop, LoopStandardAnalysisResults& results) { return countAtOnce(loop, results.SE); }
}  // namespace warpcc::bit_counts
