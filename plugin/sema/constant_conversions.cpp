// Clang would fold a constant that is out of an integer's range to poison, before lower/hardware_conversions.cpp sees
// it.

#include "sema/extensions.h"

namespace warpcc::constant_conversions {
using namespace clang;

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  if (compiler.getLangOpts().CUDAIsDevice) compiler.getCodeGenOpts().StrictFloatCastOverflow = false;
  return nullptr;
}
}  // namespace warpcc::constant_conversions
