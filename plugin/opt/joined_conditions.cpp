// Keeps "a && b ? x : y" one selection. LLVM's back end makes two of it, as suits a processor with one set of flags,
// but a GPU joins conditions for free.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"
#include "opt/passes.h"

namespace warpcc::joined_conditions {
using namespace llvm;
using namespace PatternMatch;

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  Type* condition = Type::getInt1Ty(function.getContext());
  InlineAsm* copy = InlineAsm::get(FunctionType::get(condition, condition, false), "mov.pred $0, $1;", "=b,b", false);
  for (Instruction& instruction : instructions(function)) {
    auto* choice = dyn_cast<SelectInst>(&instruction);
    if (!choice || choice->getType() == condition || choice->getCondition()->getType() != condition ||
        !match(choice->getCondition(), m_OneUse(m_LogicalOp())))
      continue;
    CallInst* hidden = IRBuilder<>(choice).CreateCall(copy, choice->getCondition());
    hidden->setDoesNotAccessMemory();
    choice->setCondition(hidden);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::joined_conditions
