// A GPU divides by zero without a trap, and kernels test the divisor afterwards, or ignore the quotient. LLVM takes
// a division as proof that the divisor is not zero, and deletes such tests and the paths that lead there. So a divisor
// is hidden behind a marker until it is known not to be zero.

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "lower/marker.h"
#include "lower/passes.h"
#include "lower/marked_shift.h"

namespace warpcc::integer_divisions {
using namespace llvm;
using namespace PatternMatch;

constexpr StringLiteral operation = "divisor";

static Value* hiddenDivisor(Instruction& instruction) {
  return marker::operationOf(instruction) == operation ? instruction.getOperand(0) : nullptr;
}

static void hideDivisor(Instruction& instruction) {
  Type* type = instruction.getType();
  if (!instruction.isIntDivRem() || !(type->isIntegerTy(32) || type->isIntegerTy(64))) return;
  Value* divisor = instruction.getOperand(1);
  if (isa<ConstantInt>(divisor) && !match(divisor, m_Zero())) return;
  IRBuilder<> builder(&instruction);
  instruction.setOperand(1, marker::create(builder, operation, divisor));
}

// Dividing by "1 << n" is to stay a shift. The copy serves the division alone, so nothing is inferred for others.
static Value* asPowerOfTwo(Value* divisor, IRBuilder<>& builder) {
  Value* narrow = divisor;
  match(divisor, m_ZExtOrSExt(m_Value(narrow)));
  const auto shift = hardware_shifts::markedShift(*narrow);
  if (!shift || shift->opcode != Instruction::Shl || !match(shift->value, m_Power2())) return nullptr;
  return builder.CreateIntCast(shift->asPlain(builder), divisor->getType(), isa<SExtInst>(divisor));
}

// Returns what can replace an instruction, or nothing.
static Value* folded(Instruction& instruction, const DominatorTree& dominators) {
  Value* divisor = hiddenDivisor(instruction);
  if (!divisor) return nullptr;
  const SimplifyQuery query(instruction.getDataLayout(), &dominators, /*AC=*/nullptr, &instruction);
  if (!isa<UndefValue>(divisor) && isKnownNonZero(divisor, query)) return divisor;
  IRBuilder<> builder(&instruction);
  if (Value* power = asPowerOfTwo(divisor, builder)) return power;
  // With its range the division can still be narrowed, or made unsigned.
  const ConstantRange range = computeConstantRangeIncludingKnownBits(divisor, isa<SExtInst>(divisor), query);
  if (!range.isSingleElement()) marker::bound(cast<CallInst>(instruction), range);
  return nullptr;
}

// A loop's own counter becomes a constant in each copy, which may give an inner loop its length.
static bool resolveInLoop(Loop& loop, ScalarEvolution& evolution) {
  bool changed = false;
  for (BasicBlock* block : loop.blocks())
    for (Instruction& instruction : make_early_inc_range(*block))
      if (Value* divisor = hiddenDivisor(instruction);
          divisor && evolution.isKnownNonZero(evolution.getSCEV(divisor))) {
        instruction.replaceAllUsesWith(divisor);
        instruction.eraseFromParent();
        changed = true;
      }
  if (changed) evolution.forgetLoop(&loop);
  return changed;
}

// The back end simplifies too, so the divisor stays hidden.
static Value* finished(Instruction& instruction) {
  Value* divisor = hiddenDivisor(instruction);
  if (!divisor) return nullptr;
  IRBuilder<> builder(&instruction);
  CallInst* copy = marker::asPTX(builder, "mov.b", divisor);
  if (const auto range = cast<CallInst>(instruction).getRange()) marker::bound(*copy, *range);
  return copy;
}

PreservedAnalyses mark(Function& function, FunctionAnalysisManager&) {
  for (Instruction& instruction : instructions(function)) hideDivisor(instruction);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

PreservedAnalyses fold(Function& function, FunctionAnalysisManager& analyses) {
  const DominatorTree& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  return replaceEach(function, [&](Instruction& instruction) { return folded(instruction, dominators); });
}

bool foldInLoop(Loop& loop, LoopStandardAnalysisResults& results) { return resolveInLoop(loop, results.SE); }

PreservedAnalyses finish(Module& module, ModuleAnalysisManager&) {
  for (Function& function : module) replaceEach(function, finished);
  marker::eraseUnused(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::integer_divisions
