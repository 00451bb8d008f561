// A marker is a call that stands for an operation while LLVM optimises. LLVM may move, merge and drop it, but knows
// nothing of its result.
#pragma once

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

namespace warpcc::marker {
using namespace llvm;

// With an intrinsic's name it counts as one instruction, not as a call.
constexpr StringLiteral prefix = "llvm.warpcc.";

// The result is an integer of the first operand's type.
inline CallInst* create(IRBuilder<>& builder, StringRef operation, ArrayRef<Value*> operands) {
  Type* result = operands.front()->getType();
  auto* type = FunctionType::get(result, map_to_vector(operands, [](Value* in) { return in->getType(); }), false);
  const std::string name = (prefix + operation + ".i" + Twine(result->getIntegerBitWidth())).str();
  auto* function = cast<Function>(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type).getCallee());
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  function->setSpeculatable();
  function->setNoSync();
  function->addFnAttr(Attribute::NoCallback);
  return builder.CreateCall(function, operands);
}

// Gives nothing for a value that is no marker.
inline StringRef operationOf(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  const Function* callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->isIntrinsic() || callee->getIntrinsicID() != Intrinsic::not_intrinsic) return {};
  StringRef name = callee->getName();
  return name.consume_front(prefix) ? name.split('.').first : StringRef();
}

// Tells LLVM no more of a marker's result than its range.
inline void bound(CallInst& call, const ConstantRange& range) {
  if (!range.isFullSet() && !range.isEmptySet() && call.getRange() != range) call.addRangeRetAttr(range);
}

// Writes one PTX instruction on integers of 32 or 64 bits, which the back end cannot see into either.
inline CallInst* asPTX(IRBuilder<>& builder, StringRef opcode, ArrayRef<Value*> operands) {
  const auto constraint = [](Value* value) { return value->getType()->isIntegerTy(64) ? "l" : "r"; };
  Type* result = operands.front()->getType();
  std::string text = (opcode + Twine(result->getIntegerBitWidth()) + " $0").str();
  std::string constraints = std::string("=") + constraint(operands.front());
  for (auto [index, operand] : enumerate(operands)) {
    text += ", $" + std::to_string(index + 1);
    constraints += std::string(",") + constraint(operand);
  }
  auto* type = FunctionType::get(result, map_to_vector(operands, [](Value* in) { return in->getType(); }), false);
  CallInst* call = builder.CreateCall(InlineAsm::get(type, text + ";", constraints, false), operands);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(Attribute::WillReturn);
  return call;
}

inline void eraseUnused(Module& module) {
  for (Function& function : make_early_inc_range(module))
    if (function.use_empty() && function.getName().starts_with(prefix)) function.eraseFromParent();
}
}  // namespace warpcc::marker
