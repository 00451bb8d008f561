// Records the names that are looked up in each namespace while a header's templates are instantiated at its end.
#pragma once

#include <set>

#include "clang/AST/DeclTemplate.h"
#include "clang/Serialization/ASTReader.h"
#include "pch/interposed.h"
#include "shared/clang_internals.h"

namespace warpcc::early_lookups {
using namespace clang;

inline std::string textOf(DeclarationName name, const DeclContext* scope) {
  while (!scope->isFileContext() || scope->isInlineNamespace()) scope = scope->getParent();
  const auto* space = dyn_cast<NamespaceDecl>(scope);
  return (space ? space->getQualifiedNameAsString() : "") + " " + name.getAsString();
}

inline std::string textOf(const ClassTemplateDecl& generic) { return "class " + generic.getQualifiedNameAsString(); }

inline std::string textOfLambda(const TagDecl& closure) { return "lambda " + textOf({}, closure.getDeclContext()); }

// Clang asks an external source about every name that it has not asked about before, found or not. So this one stands
// before the reader, and each namespace is told that the reader may have more for it.
class Recorder : public Interposed {
 public:
  Recorder(ASTContext& context, llvm::IntrusiveRefCntPtr<ASTReader> reader)
      : Interposed(context), context(context), reader(reader), before(context.getExternalSource()) {}

  void start() {
    llvm::SmallVector<NamespaceDecl*> precompiled;
    reader->ReadKnownNamespaces(precompiled);
    watch(context.getTranslationUnitDecl());
    for (NamespaceDecl* space : precompiled) watch(space);
    takeOver(context);
  }

  // Clang tries to instantiate a class whenever it wants to know whether that is complete.
  void noteInstance(const Decl* entity) {
    if (const auto* instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(entity))
      if (const ClassTemplateDecl* generic = instance->getSpecializedTemplate();
          !generic->getTemplatedDecl()->hasDefinition())
        undefined.insert(generic);
  }

  // It has taken a number that a plain compile gives to a later lambda.
  void noteLambda(const TagDecl& closure) { lines.insert(textOfLambda(closure)); }

  // Gives a line for each lookup and lambda, and for each class template that was wanted and is not defined.
  std::string finish() {
    context.setExternalSource(before);
    for (const auto [scope, wasExternal] : watched) scope->setHasExternalVisibleStorage(wasExternal);
    for (const auto [name, scope] : lookups) lines.insert(textOf(name, scope));
    for (const ClassTemplateDecl* generic : undefined) lines.insert(textOf(*generic));
    return llvm::join(lines, "\n");
  }

 private:
  void watch(DeclContext* part) {
    if (part->isFileContext()) {
      DeclContext* scope = part->getPrimaryContext();
      if (watched.try_emplace(scope, scope->hasExternalVisibleStorage()).second) {
        scope->setHasExternalVisibleStorage(true);
        scope->lookup(&context.Idents.get("__warpcc"));  // which marks the names that it knows
      }
      if (auto* space = dyn_cast<NamespaceDecl>(scope);
          space && space->getAnonymousNamespace() &&
          !watched.contains(space->getAnonymousNamespace()->getPrimaryContext()))
        watch(space->getAnonymousNamespace());
    }
    for (Decl* member : part->noload_decls())
      if (isa<NamespaceDecl, LinkageSpecDecl>(member)) watch(cast<DeclContext>(member));
  }

  bool FindExternalVisibleDeclsByName(const DeclContext* scope, DeclarationName name,
                                      const DeclContext* original) override {
    if (scope->isFileContext()) lookups.insert({name, scope});
    return reader->FindExternalVisibleDeclsByName(scope, name, original);
  }

  ASTContext& context;
  llvm::IntrusiveRefCntPtr<ASTReader> reader;
  llvm::IntrusiveRefCntPtr<ExternalASTSource> before;
  llvm::DenseMap<DeclContext*, bool> watched;
  llvm::DenseSet<std::pair<DeclarationName, const DeclContext*>> lookups;
  llvm::DenseSet<const ClassTemplateDecl*> undefined;
  std::set<std::string> lines;
};
}  // namespace warpcc::early_lookups
