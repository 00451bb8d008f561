// Clang loads a precompiled class's fields apart from its other members, and then has them in another order than the
// source. Debug information would show that, so for it a class is loaded whole.

#include "clang/Sema/SemaConsumer.h"
#include "pch/extensions.h"
#include "pch/interposed.h"

namespace warpcc::member_order {
using namespace clang;

struct WholeClasses : Interposed {
  using Interposed::Interposed;

  void FindExternalLexicalDecls(const DeclContext* scope, llvm::function_ref<bool(Decl::Kind)> isWanted,
                                SmallVectorImpl<Decl*>& found) override {
    const auto* record = dyn_cast<RecordDecl>(scope);
    if (!record || isWanted(Decl::Var))
      return MultiplexExternalSemaSource::FindExternalLexicalDecls(scope, isWanted, found);
    record->setHasLoadedFieldsFromExternalStorage(false);
    record->decls_begin();
    record->setHasLoadedFieldsFromExternalStorage(true);
  }
};

class Consumer : public SemaConsumer {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {}

 private:
  void Initialize(ASTContext& context) override {
    if (isBehindPrecompiled(compiler)) llvm::makeIntrusiveRefCnt<WholeClasses>(context)->takeOver(context);
  }

  CompilerInstance& compiler;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getCodeGenOpts().hasReducedDebugInfo() ? std::make_unique<Consumer>(compiler) : nullptr;
}
}  // namespace warpcc::member_order
