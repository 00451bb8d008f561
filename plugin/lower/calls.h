// Writes calls to the libraries that lower/libraries.cpp links.
#pragma once

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace warpcc::calls {
using namespace llvm;

inline bool isAmong(StringRef word, StringRef words) { return is_contained(split(words, ' '), word); }

// Gives "sin" for a call of llvm.sin.f32, and nothing for one of a function.
inline StringRef intrinsicName(const CallInst& call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  return id == Intrinsic::not_intrinsic ? StringRef() : Intrinsic::getBaseName(id).split('.').second;
}

inline CallInst* create(IRBuilder<>& builder, const Twine& name, Type* result, ArrayRef<Value*> arguments) {
  auto* type = FunctionType::get(result, map_to_vector(arguments, [](Value* in) { return in->getType(); }), false);
  return builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name.str(), type), arguments);
}

// Makes room for a result that a function stores.
inline AllocaInst* slot(IRBuilder<>& builder, Type* type) {
  BasicBlock& entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

inline Value* pair(IRBuilder<>& builder, Type* type, Value* first, Value* second) {
  return builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(type), first, 0), second, 1);
}

// Does to each lane of vectors what the callback does to scalars, and gives nothing if that does.
inline Value* eachLane(IRBuilder<>& builder, Type* result, ArrayRef<Value*> operands,
                       function_ref<Value*(Type*, ArrayRef<Value*>)> scalar) {
  auto* vector = dyn_cast<FixedVectorType>(result);
  if (!vector) return scalar(result, operands);
  Value* whole = PoisonValue::get(vector);
  for (uint64_t lane = 0; lane < vector->getNumElements(); ++lane) {
    Value* part = scalar(vector->getElementType(), map_to_vector(operands, [&](Value* in) {
                           return in->getType()->isVectorTy() ? builder.CreateExtractElement(in, lane) : in;
                         }));
    if (!part) return nullptr;
    whole = builder.CreateInsertElement(whole, part, lane);
  }
  return whole;
}
}  // namespace warpcc::calls
