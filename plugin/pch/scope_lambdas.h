#pragma once

#include "clang/AST/DeclCXX.h"

namespace warpcc {
// Whether it is a lambda whose number is counted in a namespace or a class, where later code may add to the count.
inline bool isScopeLambda(const clang::TagDecl& tag) {
  const auto* closure = llvm::dyn_cast<clang::CXXRecordDecl>(&tag);
  const clang::DeclContext* scope = tag.getDeclContext()->getRedeclContext();
  return closure && closure->isLambda() && closure->getLambdaManglingNumber() && !closure->getLambdaContextDecl() &&
         (scope->isFileContext() || scope->isRecord());
}
}  // namespace warpcc
