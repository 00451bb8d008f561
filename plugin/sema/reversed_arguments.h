#pragma once

#include "clang/AST/ASTContext.h"

namespace warpcc::reversed_arguments {
// Reverses the calls in some definitions, and in all that they name.
void applyFrom(clang::ASTContext&, llvm::ArrayRef<clang::Decl*> definitions);
}  // namespace warpcc::reversed_arguments
