#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/Sema/MultiplexExternalSemaSource.h"

namespace warpcc {
// Stands between the context and its source of precompiled declarations.
struct Interposed : clang::MultiplexExternalSemaSource {
  explicit Interposed(clang::ASTContext& context)
      : MultiplexExternalSemaSource(static_cast<ExternalSemaSource*>(context.getExternalSource()),
                                    llvm::makeIntrusiveRefCnt<ExternalSemaSource>()) {}

  void takeOver(clang::ASTContext& context) {
    context.setExternalSource(this);
    incrementGeneration(context);  // at the first, no declaration would be completed from the reader
  }
};
}  // namespace warpcc
