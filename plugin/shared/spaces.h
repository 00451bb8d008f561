// Reads the execution spaces of declarations.
#pragma once

#include "clang/AST/Attr.h"

namespace warpcc {
// Clang adds spaces of its own, as to lambdas and to everything that is constexpr.
template <class Space>
bool isWritten(const clang::Decl* declaration) {
  const auto* space = declaration->getAttr<Space>();
  return space && !space->isImplicit();
}

inline bool isKernel(const clang::Decl* declaration) { return declaration->hasAttr<clang::CUDAGlobalAttr>(); }

inline bool isOnlyOnDevice(const clang::FunctionDecl* function) {
  return isKernel(function) ||
         (function->hasAttr<clang::CUDADeviceAttr>() && !function->hasAttr<clang::CUDAHostAttr>());
}
}  // namespace warpcc
