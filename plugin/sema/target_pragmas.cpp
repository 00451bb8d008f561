// Clang ignores "#pragma GCC target". Here the host functions that are defined under it get the target attribute.

#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "sema/extensions.h"

namespace warpcc::target_pragmas {
using namespace clang;

class Consumer : public ASTConsumer {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {
    for (const StringRef name : {"target", "push_options", "pop_options", "reset_options"})
      compiler.getPreprocessor().AddPragmaHandler("GCC", new Handler(name, *this));
  }

 private:
  struct Handler : PragmaHandler {
    Handler(StringRef name, Consumer& owner) : PragmaHandler(name), owner(owner) {}
    void HandlePragma(Preprocessor& lexer, PragmaIntroducer introducer, Token&) override {
      owner.obey(getName(), lexer, introducer.Loc);
    }
    Consumer& owner;
  };

  void obey(StringRef pragma, Preprocessor& lexer, SourceLocation place) {
    std::string features = changes.empty() ? "" : changes.back().second;
    if (pragma == "push_options") return pushed.push_back(features);
    if (pragma == "pop_options" && !pushed.empty()) features = pushed.pop_back_val();
    if (pragma == "reset_options") features.clear();
    for (Token word; pragma == "target" && (lexer.Lex(word), word.isNot(tok::eod));)
      if (word.is(tok::string_literal))
        features += (features.empty() ? "" : ",") + StringRef(lexer.getSpelling(word)).trim('"').str();
    if (!compiler.getLangOpts().CUDAIsDevice) changes.emplace_back(place, features);
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (!changes.empty())
      for (Decl* declaration : group) visit(declaration);
    return true;
  }
  void HandleInterestingDecl(DeclGroupRef) override {}

  // An instance has its template's place. A later one copies the attribute, also behind a precompiled header.
  void visit(Decl* declaration) {
    if (auto* generic = dyn_cast<TemplateDecl>(declaration); generic && generic->getTemplatedDecl())
      declaration = generic->getTemplatedDecl();
    if (auto* befriended = dyn_cast<FriendDecl>(declaration); befriended && befriended->getFriendDecl())
      return visit(befriended->getFriendDecl());
    if (auto* scope = dyn_cast<DeclContext>(declaration))  // a function's holds its lambdas
      for (Decl* member : scope->noload_decls()) visit(member);
    auto* function = dyn_cast<FunctionDecl>(declaration);
    if (!function || !function->doesThisDeclarationHaveABody() || function->hasAttr<TargetAttr>() ||
        function->isMultiVersion() || function->getLocation().isInvalid())
      return;
    const auto after = llvm::partition_point(changes, [&](const auto& change) {
      return compiler.getSourceManager().isBeforeInTranslationUnit(change.first, function->getLocation());
    });
    if (after != changes.begin() && !std::prev(after)->second.empty())
      function->addAttr(TargetAttr::CreateImplicit(compiler.getASTContext(), std::prev(after)->second));
  }

  void HandleTranslationUnit(ASTContext& context) override {
    if (isPrecompiling(compiler) && (!pushed.empty() || (!changes.empty() && !changes.back().second.empty())))
      refusePrecompiled(context.getDiagnostics(), {}, "they leave #pragma GCC target open");
  }

  CompilerInstance& compiler;
  llvm::SmallVector<std::pair<SourceLocation, std::string>> changes;
  llvm::SmallVector<std::string> pushed;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return std::make_unique<Consumer>(compiler);
}
}  // namespace warpcc::target_pragmas
