// Hides "i % 3" and "i / 3" from LLVM's strength reduction of loops. Where such a value is widened, that pass divides
// in 64 bits instead, and takes the division for free.

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "opt/opaque_copy.h"
#include "opt/passes.h"

namespace warpcc::loop_divisions {
using namespace llvm;

static bool dividesWord(const Instruction& division) {
  return is_contained({Instruction::UDiv, Instruction::URem}, division.getOpcode()) &&
         division.getType()->isIntegerTy(32) && isa<ConstantInt>(division.getOperand(1));
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
  for (Instruction& division : instructions(function)) {
    const Loop* loop =
        dividesWord(division) ? analyses.getResult<LoopAnalysis>(function).getLoopFor(division.getParent()) : nullptr;
    if (!loop) continue;
    ScalarEvolution& evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
    if (!evolution.hasComputableLoopEvolution(evolution.getSCEV(division.getOperand(0)), loop)) continue;
    IRBuilder<> builder(division.getNextNode());
    Value* copy = opaqueCopy(builder, &division);
    division.replaceUsesWithIf(copy, [&](Use& use) { return use.getUser() != copy; });
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::loop_divisions
