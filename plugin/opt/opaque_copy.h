// A copy of a 32-bit value that LLVM cannot see through. ptxas can, so it costs nothing.
#pragma once

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

namespace warpcc {
inline llvm::Value* opaqueCopy(llvm::IRBuilder<>& builder, llvm::Value* value) {
  auto* type = llvm::FunctionType::get(value->getType(), value->getType(), false);
  llvm::CallInst* copy = builder.CreateCall(llvm::InlineAsm::get(type, "mov.b32 $0, $1;", "=r,r", false), value);
  copy->setDoesNotAccessMemory();
  return copy;
}
}  // namespace warpcc
