// CUDA clamps a floating-point value that is out of an integer's range. To LLVM the result is poison, which loses
// stores and lets a byte keep its high bits. As under nvcc, a type narrower than 32 bits takes the low bits of that.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "lower/calls.h"
#include "lower/passes.h"

namespace warpcc::hardware_conversions {
using namespace llvm;

static bool isClamping(Intrinsic::ID id) { return id == Intrinsic::fptosi_sat || id == Intrinsic::fptoui_sat; }

static Intrinsic::ID instructionFor(bool fromDouble, bool toLong, bool isSigned) {
  using namespace Intrinsic;
  if (fromDouble) return toLong ? (isSigned ? nvvm_d2ll_rz : nvvm_d2ull_rz) : (isSigned ? nvvm_d2i_rz : nvvm_d2ui_rz);
  return toLong ? (isSigned ? nvvm_f2ll_rz : nvvm_f2ull_rz) : (isSigned ? nvvm_f2i_rz : nvvm_f2ui_rz);
}

// wide_operations.cpp knows the plain instruction, and clamps.
static Value* wideConversion(Instruction& instruction, bool isSigned) {
  Value* from = instruction.getOperand(0);
  IRBuilder<> builder(&instruction);
  const auto* constant = dyn_cast<ConstantFP>(from);
  if (!constant || instruction.getType()->isVectorTy())
    return builder.Insert(
        CastInst::Create(isSigned ? Instruction::FPToSI : Instruction::FPToUI, from, instruction.getType()));
  APSInt result(std::max(instruction.getType()->getIntegerBitWidth(), 32u), !isSigned);
  bool isExact;
  constant->getValueAPF().convertToInteger(result, APFloat::rmTowardZero, &isExact);
  return builder.CreateTrunc(builder.getInt(result), instruction.getType());
}

static Value* convert(IRBuilder<>& builder, Value* from, Type* to, bool isSigned) {
  const bool fromDouble = from->getType()->isDoubleTy();
  if (!fromDouble) from = builder.CreateFPExt(from, builder.getFloatTy());
  return builder.CreateTrunc(
      builder.CreateIntrinsic(instructionFor(fromDouble, to->getIntegerBitWidth() > 32, isSigned), {from}), to);
}

// Returns what is to replace an instruction, or nothing.
static Value* define(Instruction& instruction) {
  auto* call = dyn_cast<IntrinsicInst>(&instruction);
  const Intrinsic::ID id = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
  // The count of leading zeros in 0 is the width.
  if (id == Intrinsic::ctlz) call->setArgOperand(1, ConstantInt::getFalse(call->getContext()));
  if (!isa<FPToSIInst, FPToUIInst>(instruction) && !isClamping(id)) return nullptr;
  const bool isSigned = isa<FPToSIInst>(instruction) || id == Intrinsic::fptosi_sat;
  Value* from = instruction.getOperand(0);
  if (std::max(from->getType()->getScalarSizeInBits(), instruction.getType()->getScalarSizeInBits()) > 64)
    return call ? wideConversion(instruction, isSigned) : nullptr;
  IRBuilder<> builder(&instruction);
  return calls::eachLane(builder, instruction.getType(), from, [&](Type* to, ArrayRef<Value*> scalar) {
    return convert(builder, scalar.front(), to, isSigned);
  });
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  for (Function& function : module) replaceEach(function, define);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::hardware_conversions
