// A template that is read late would see all that is declared by the end of the source, and could call another
// overload than nvcc's. nvcc hides the names and using-directives that follow the template, though not the operators.
// So does this, while the body is parsed. A call that depends on the template's arguments still searches their
// namespaces afterwards.

#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/SemaConsumer.h"
#include "sema/extensions.h"
#include "sema/source_order.h"
#include "shared/clang_internals.h"

namespace warpcc::late_names {
using namespace clang;

// Loads nothing else from a precompiled header.
static void addNamespaces(DeclContext* scope, llvm::SetVector<DeclContext*>& found) {
  if (scope->isFileContext()) found.insert(scope->getPrimaryContext());
  llvm::SmallVector<Decl*> members(scope->noload_decls());
  if (scope->hasExternalLexicalStorage())
    scope->getParentASTContext().getExternalSource()->FindExternalLexicalDecls(
        scope, [](Decl::Kind kind) { return kind == Decl::Namespace || kind == Decl::LinkageSpec; }, members);
  for (Decl* member : members)
    if (isa<NamespaceDecl, LinkageSpecDecl>(member)) addNamespaces(cast<DeclContext>(member), found);
}

// Hides for as long as it lives.
class Veil {
 public:
  Veil(const CachedTokens& body, ASTContext& context) : end(body.back().getLocation()), context(context) {
    llvm::SetVector<const IdentifierInfo*> names;
    for (const Token& token : body)
      if (token.is(tok::identifier)) names.insert(token.getIdentifierInfo());
    llvm::SetVector<DeclContext*> namespaces;
    addNamespaces(context.getTranslationUnitDecl(), namespaces);
    for (DeclContext* scope : namespaces) {
      for (const IdentifierInfo* name : names)
        for (NamedDecl* declaration : llvm::to_vector(scope->lookup(name))) hide(declaration);
      for (UsingDirectiveDecl* directive : scope->using_directives()) divert(directive);
    }
  }

  ~Veil() {
    for (const auto& [declaration, kinds] : hidden) clang_internals::setLookupKinds(*declaration, kinds);
    for (const auto& [directive, nominated] : diverted) clang_internals::nominatedBy(*directive) = nominated;
  }

 private:
  bool follows(const Decl* declaration) const {
    return isBefore(end, declaration->getLocation(), context.getSourceManager());
  }

  void hide(NamedDecl* declaration) {
    const Decl* first = declaration->getCanonicalDecl();
    const bool isBuiltin = isa<FunctionDecl>(first) && first->isImplicit();  // declared where it is first used
    if (isBuiltin || !follows(first)) return;
    for (Decl* each : declaration->redecls())
      if (hidden.try_emplace(each, each->getIdentifierNamespace()).second) each->clearIdentifierNamespace();
  }

  void divert(UsingDirectiveDecl* directive) {
    if (!follows(directive)) return;
    if (!empty)
      empty = NamespaceDecl::Create(context, context.getTranslationUnitDecl(), /*Inline=*/false, {}, {},
                                    &context.Idents.get("__warpcc_empty"), nullptr, /*Nested=*/false);
    diverted.try_emplace(directive, std::exchange(clang_internals::nominatedBy(*directive), empty));
  }

  const SourceLocation end;
  ASTContext& context;
  NamespaceDecl* empty = nullptr;
  llvm::DenseMap<Decl*, unsigned> hidden;
  llvm::DenseMap<UsingDirectiveDecl*, NamedDecl*> diverted;
};

// Stands between Sema and the parser.
class Reader : public ExternalSemaSource {
 public:
  explicit Reader(Sema& sema) : sema(sema) {}

 private:
  // Sema asks this once the parser has offered to read templates, and before it instantiates them.
  void ReadPendingInstantiations(SmallVectorImpl<std::pair<ValueDecl*, SourceLocation>>&) override {
    if (parse || !sema.LateTemplateParser) return;
    parse = sema.LateTemplateParser;
    parser = sema.OpaqueParser;
    sema.SetLateTemplateParser(read, this);
  }

  static void read(void* opaque, LateParsedTemplate& function) {
    const auto* self = static_cast<Reader*>(opaque);
    const Veil veil(function.Toks, self->sema.getASTContext());
    self->parse(self->parser, function);
  }

  Sema& sema;
  Sema::LateTemplateParserCB* parse = nullptr;
  void* parser = nullptr;
};

struct Consumer : SemaConsumer {
  void InitializeSema(Sema& sema) override { sema.addExternalSource(llvm::makeIntrusiveRefCnt<Reader>(sema)); }
};

// MSVC's templates, which Clang reads late when it stands in for MSVC, rely on later names.
std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getLangOpts().DelayedTemplateParsing ? nullptr : std::make_unique<Consumer>();
}
}  // namespace warpcc::late_names
