// Names such as sqrtq need no header, yet nvcc leaves them to the program. So include/wide/names.h
// declares them under reserved names, which are tried only for a name that the program has not declared.

#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/SemaConsumer.h"
#include "sema/extensions.h"

namespace warpcc::fallback_names {
using namespace clang;

struct Source : ExternalSemaSource {
  bool LookupUnqualified(LookupResult& result, Scope*) override {
    if (result.getLookupKind() != Sema::LookupOrdinaryName || result.isForRedeclaration()) return false;
    const IdentifierInfo* name = result.getLookupName().getAsIdentifierInfo();
    if (!name || !(name->getName().ends_with("q") || name->getName().ends_with("f128"))) return false;
    ASTContext& context = result.getSema().getASTContext();
    auto* names =
        context.getTranslationUnitDecl()->lookup(&context.Idents.get("__warpcc_fallback")).find_first<NamespaceDecl>();
    if (!names) return false;
    for (NamedDecl* found : names->lookup(&context.Idents.get(("__" + name->getName()).str()))) result.addDecl(found);
    result.resolveKind();
    return !result.empty();
  }
};

struct Consumer : SemaConsumer {
  void InitializeSema(Sema& sema) override { sema.addExternalSource(llvm::makeIntrusiveRefCnt<Source>()); }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance&, Options&) { return std::make_unique<Consumer>(); }
}  // namespace warpcc::fallback_names
