#pragma once

#include "llvm/IR/IRBuilder.h"

namespace warpcc {
// Puts a local copy of a structure parameter in its place. The parameter is then only read.
inline void useCopyOf(llvm::Argument& parameter) {
  llvm::Function& function = *parameter.getParent();
  llvm::IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  const llvm::Align alignment = parameter.getParamAlign().valueOrOne();
  llvm::AllocaInst* copy = builder.CreateAlloca(parameter.getParamByValType());
  copy->setAlignment(std::max(copy->getAlign(), alignment));
  parameter.replaceAllUsesWith(copy);
  builder.SetInsertPointPastAllocas(&function);
  builder.CreateMemCpy(copy, copy->getAlign(), &parameter, alignment,
                       parameter.getPassPointeeByValueCopySize(function.getDataLayout()));
  for (const auto promise : {llvm::Attribute::WriteOnly, llvm::Attribute::ReadNone, llvm::Attribute::Initializes})
    parameter.removeAttr(promise);
}
}  // namespace warpcc
