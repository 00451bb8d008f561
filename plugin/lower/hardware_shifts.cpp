// A GPU's shift by the width or more gives zero or the sign, and kernels count on it: "(1u << lanes) - 1" is a mask
// of 32 lanes too. To LLVM such a result is poison. So a shift is a marker until its count is known to be in range.

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "lower/marked_shift.h"
#include "lower/passes.h"

namespace warpcc::hardware_shifts {
using namespace llvm;
using namespace PatternMatch;

static bool isWordShift(const Instruction& instruction) {
  return instruction.isShift() && (instruction.getType()->isIntegerTy(32) || instruction.getType()->isIntegerTy(64));
}

static Shift shiftOf(Instruction& plain, IRBuilder<>& builder) {
  return {cast<BinaryOperator>(plain).getOpcode(), plain.getOperand(0),
          builder.CreateTrunc(plain.getOperand(1), builder.getInt32Ty())};
}

static ConstantRange rangeOf(const Value* value, const DataLayout& layout) {
  return computeConstantRangeIncludingKnownBits(value, /*ForSigned=*/false, SimplifyQuery(layout));
}

static Value* marked(Instruction& instruction) {
  if (!isWordShift(instruction)) return nullptr;
  const auto* count = dyn_cast<ConstantInt>(instruction.getOperand(1));
  if (count && count->getValue().ult(count->getBitWidth())) return nullptr;
  IRBuilder<> builder(&instruction);
  const Shift shift = shiftOf(instruction, builder);
  return marker::create(builder, instruction.getOpcodeName(), {shift.value, shift.count});
}

// "x << n | x >> (32 - n)" is one instruction, as under nvcc.
static Value* asRotation(Instruction& instruction) {
  if (instruction.getOpcode() != Instruction::Or) return nullptr;
  auto first = markedShift(*instruction.getOperand(0)), second = markedShift(*instruction.getOperand(1));
  if (!first || !second || first->value != second->value || first->opcode == second->opcode ||
      first->opcode == Instruction::AShr || second->opcode == Instruction::AShr)
    return nullptr;
  const auto isRest = [](const Shift& rest, const Shift& part) {
    return match(rest.count, m_Sub(m_SpecificInt(rest.width()), m_Specific(part.count)));
  };
  if (isRest(*first, *second)) std::swap(first, second);
  if (!isRest(*second, *first)) return nullptr;
  IRBuilder<> builder(&instruction);
  Type* type = instruction.getType();
  return builder.CreateIntrinsic(first->opcode == Instruction::Shl ? Intrinsic::fshl : Intrinsic::fshr, type,
                                 {first->value, first->value, builder.CreateZExt(first->count, type)});
}

// Returns what can replace an instruction, or nothing.
static Value* folded(Instruction& instruction) {
  const auto shift = markedShift(instruction);
  if (!shift) return asRotation(instruction);
  IRBuilder<> builder(&instruction);
  const ConstantRange counts = rangeOf(shift->count, instruction.getDataLayout());
  if (counts.getUnsignedMax().ult(shift->width())) return shift->asPlain(builder);
  if (counts.getUnsignedMin().uge(shift->width())) return shift->pastTheWidth(builder);
  if (match(shift->value, m_Zero())) return shift->value;
  if (shift->opcode == Instruction::Shl) return nullptr;
  // A right shift makes nothing larger.
  if (const APInt most = rangeOf(shift->value, instruction.getDataLayout()).getUnsignedMax(); most.isNonNegative())
    marker::bound(cast<CallInst>(instruction), ConstantRange(APInt::getZero(shift->width()), most + 1));
  return nullptr;
}

// LLVM finds the length of "for (i = 0; 1 << i < 256; ++i)" by running it, which needs the plain shift. So each is
// tried as one, and stays so if the loop then keeps its count in range.
static bool resolveInLoop(Loop& loop, ScalarEvolution& evolution) {
  bool changed = false;
  for (BasicBlock* block : loop.blocks())
    for (Instruction& instruction : make_early_inc_range(*block)) {
      const auto shift = markedShift(instruction);
      if (!shift || loop.isLoopInvariant(shift->count)) continue;
      IRBuilder<> builder(&instruction);
      auto* plain = cast<Instruction>(shift->asPlain(builder));
      instruction.replaceAllUsesWith(plain);
      evolution.forgetLoop(&loop);
      changed = true;
      if (evolution.getUnsignedRangeMax(evolution.getSCEV(shift->count)).ult(shift->width())) {
        instruction.eraseFromParent();
        continue;
      }
      evolution.forgetTopmostLoop(&loop);
      evolution.forgetValue(plain);
      plain->replaceAllUsesWith(&instruction);
      plain->eraseFromParent();
    }
  return changed;
}

// The back end drops the test in "count < 64 ? x >> count : 0", although the instruction sees only 32 bits of the
// count.
static bool hasWideCount(const Instruction& shift) {
  const Value* count = shift.getOperand(1);
  if (const auto* narrowed = dyn_cast<TruncInst>(count)) count = narrowed->getOperand(0);
  return computeKnownBits(count, shift.getDataLayout()).countMaxActiveBits() > 32;
}

static Value* finished(Instruction& instruction) {
  const auto shift = markedShift(instruction);
  if (!shift && !(isWordShift(instruction) && hasWideCount(instruction))) return nullptr;
  IRBuilder<> builder(&instruction);
  return (shift ? *shift : shiftOf(instruction, builder)).asPTX(builder);
}

PreservedAnalyses mark(Function& function, FunctionAnalysisManager&) { return replaceEach(function, marked); }

PreservedAnalyses fold(Function& function, FunctionAnalysisManager&) { return replaceEach(function, folded); }

bool foldInLoop(Loop& loop, LoopStandardAnalysisResults& results) { return resolveInLoop(loop, results.SE); }

PreservedAnalyses finish(Module& module, ModuleAnalysisManager&) {
  for (Function& function : module) replaceEach(function, finished);
  marker::eraseUnused(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::hardware_shifts
