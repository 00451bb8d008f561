// Makes Clang's IR show which of the objects that it passes to a GPU's functions may be copied as bytes.
// lower/object_arguments.cpp reads that.

#include "sema/extensions.h"

namespace warpcc::passed_objects {
std::unique_ptr<clang::ASTConsumer> install(clang::CompilerInstance& compiler, Options&) {
  if (compiler.getTarget().getTriple().isNVPTX()) compiler.getCodeGenOpts().PassByValueIsNoAlias = true;
  return nullptr;
}
}  // namespace warpcc::passed_objects
