// A shift that hardware_shifts.cpp has turned into a marker.
#pragma once

#include "lower/marker.h"

namespace warpcc::hardware_shifts {
using namespace llvm;

// The count has 32 bits, as in PTX.
struct Shift {
  Instruction::BinaryOps opcode;
  Value *value, *count;

  unsigned width() const { return value->getType()->getIntegerBitWidth(); }

  Value* asPlain(IRBuilder<>& builder) const {
    return builder.CreateBinOp(opcode, value, builder.CreateZExt(count, value->getType()));
  }

  Value* asPTX(IRBuilder<>& builder) const {
    const char* name = opcode == Instruction::Shl ? "shl.b" : opcode == Instruction::LShr ? "shr.u" : "shr.s";
    return marker::asPTX(builder, name, {value, count});
  }

  Value* pastTheWidth(IRBuilder<>& builder) const {
    return opcode == Instruction::AShr ? builder.CreateAShr(value, width() - 1)
                                       : Constant::getNullValue(value->getType());
  }
};

inline std::optional<Shift> markedShift(Value& value) {
  const StringRef operation = marker::operationOf(value);
  if (operation.empty()) return {};
  for (const auto opcode : {Instruction::Shl, Instruction::LShr, Instruction::AShr})
    if (operation == Instruction::getOpcodeName(opcode))
      return Shift{opcode, cast<CallInst>(value).getArgOperand(0), cast<CallInst>(value).getArgOperand(1)};
  return {};
}
}  // namespace warpcc::hardware_shifts
