#pragma once

#include "clang/AST/DeclBase.h"
#include "llvm/ADT/StringMap.h"

namespace warpcc::private_names {
// Fixes the symbol of a kernel or a device variable, if Clang's could differ between the passes.
class Symbols {
 public:
  void settle(clang::Decl*);

 private:
  llvm::StringMap<const clang::Decl*> owners;
};
}  // namespace warpcc::private_names
