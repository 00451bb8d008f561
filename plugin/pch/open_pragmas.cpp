// Refuses to precompile headers that end in a state which Clang does not store.

#include "clang/Sema/SemaOpenMP.h"
#include "pch/extensions.h"
#include "shared/clang_internals.h"

namespace warpcc::open_pragmas {
using namespace clang;

static StringRef openPragma(Sema& sema) {
  if (clang_internals::hasPushedMacros(sema.getPreprocessor())) return "push_macro";
  if (sema.VisContext) return "GCC visibility push";
  if (!sema.AlignPackStack.Stack.empty()) return "pack(push)";
  if (!sema.PragmaAttributeStack.empty()) return "clang attribute push";
  if (!sema.ExtnameUndeclaredIdentifiers.empty()) return "redefine_extname";
  if (sema.PragmaClangBSSSection.Valid || sema.PragmaClangDataSection.Valid || sema.PragmaClangRodataSection.Valid ||
      sema.PragmaClangRelroSection.Valid || sema.PragmaClangTextSection.Valid)
    return "clang section";
  if (sema.OpenMP().isInOpenMPDeclareVariantScope() || sema.OpenMP().isInOpenMPAssumeScope()) return "omp begin";
  return {};
}

class Consumer : public ASTConsumer {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {}

 private:
  void HandleTranslationUnit(ASTContext& context) override {
    if (const StringRef pragma = openPragma(compiler.getSema()); !pragma.empty())
      refusePrecompiled(context.getDiagnostics(), {}, "they leave #pragma " + pragma + " open");
  }

  CompilerInstance& compiler;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return isPrecompiling(compiler) ? std::make_unique<Consumer>(compiler) : nullptr;
}
}  // namespace warpcc::open_pragmas
