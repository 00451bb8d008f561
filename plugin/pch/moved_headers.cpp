// Lets a precompiled header serve a compile that spells its include directories otherwise. summary/files.cpp renames
// the files. Here the values of __FILE__ follow, where a function only hands them on, as assert() does. Any other
// string that could hold a path is reported, and ties the header to that spelling.

#include "clang/Basic/SourceManagerInternals.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Sema/SemaConsumer.h"
#include "pch/extensions.h"
#include "pch/interposed.h"
#include "shared/clang_internals.h"
#include "shared/path_strings.h"

namespace warpcc::moved_headers {
using namespace clang;

// Replaces each string that the preprocessor has made and that is only handed on.
static void replaceHandedOn(Stmt* body, const SourceManager& sources,
                            llvm::function_ref<StringLiteral*(StringLiteral*)> replace) {
  const auto replaced = [&](Expr* value) -> Expr* {
    auto* text = dyn_cast<StringLiteral>(value);
    return text && text->isOrdinary() && text->getNumConcatenated() == 1 &&
                   sources.isWrittenInScratchSpace(sources.getSpellingLoc(text->getBeginLoc()))
               ? replace(text)
               : value;
  };
  for (llvm::SmallVector<Stmt*> pending{body}; !pending.empty();) {
    Stmt* statement = pending.pop_back_val();
    if (!statement) continue;
    llvm::append_range(pending, statement->children());
    auto* call = dyn_cast<CallExpr>(statement);
    for (unsigned at = 0; call && at < call->getNumArgs(); ++at)
      if (call->isTypeDependent())  // each instance of the template is judged again
        call->setArg(at, replaced(call->getArg(at)));
      else if (auto* decay = dyn_cast<ImplicitCastExpr>(call->getArg(at));
               decay && decay->getCastKind() == CK_ArrayToPointerDecay && PathStrings::runsLater(*call))
        decay->setSubExpr(replaced(decay->getSubExpr()));
  }
}

class Renamer : public Interposed {
 public:
  Renamer(ASTContext& context, const Options& options) : Interposed(context), context(context), options(options) {}

 private:
  Stmt* GetExternalDeclStmt(uint64_t offset) override {
    Stmt* body = Interposed::GetExternalDeclStmt(offset);
    replaceHandedOn(body, context.getSourceManager(), [&](StringLiteral* text) {
      const auto name = options.moved.find(text->getString());
      if (name == options.moved.end() || made.contains(text)) return text;
      text = StringLiteral::Create(context, name->second, text->getKind(), /*Pascal=*/false,
                                   context.getStringLiteralArrayType(context.CharTy, name->second.size()),
                                   text->getBeginLoc());
      return made.insert(text), text;
    });
    return body;
  }

  ASTContext& context;
  const Options& options;
  llvm::DenseSet<const StringLiteral*> made;  // a lambda's body is met twice
};

class Survey : public PathStrings {
 public:
  Survey(ASTContext& context, Options& options) : PathStrings(context), options(options) {}

 private:
  bool VisitFunctionDecl(FunctionDecl* function) override {
    const SourceManager& sources = context.getSourceManager();
    if (function->doesThisDeclarationHaveABody())
      replaceHandedOn(function->getBody(), sources, [&](StringLiteral* text) {
        const PresumedLoc place = sources.getPresumedLoc(text->getBeginLoc());
        if (place.isValid() && text->getString() == place.getFilename()) renamable.insert(text);
        return text;
      });
    return true;
  }

  // The visitor meets some strings more than once.
  bool TraverseStringLiteral(StringLiteral* text) override {
    return renamable.contains(text) || PathStrings::TraverseStringLiteral(text);
  }

  void found(StringRef text) override {
    if (text.contains('/')) options.fixedPaths.emplace_back(text);
  }

  Options& options;
  llvm::DenseSet<const StringLiteral*> renamable;
};

class Consumer : public SemaConsumer {
 public:
  Consumer(CompilerInstance& compiler, Options& options) : compiler(compiler), options(options) {}

 private:
  void Initialize(ASTContext& context) override {
    if (!options.moved.empty()) llvm::makeIntrusiveRefCnt<Renamer>(context, options)->takeOver(context);
  }

  // The survey loads the whole header, so it is a run of its own, made only when another spelling comes.
  void HandleTranslationUnit(ASTContext& context) override {
    if (options.survey) Survey(context, options).TraverseAST(context);
    if (isPrecompiling(compiler)) listWhatNoSurveySees(context);
  }

  void listWhatNoSurveySees(ASTContext& context) {
    for (const auto& evaluated : clang_internals::evaluatedNames(context))
      options.fixedPaths.emplace_back(evaluated.getKey());
    const LineTableInfo& lines = context.getSourceManager().getLineTable();
    for (unsigned name = 0; name < lines.getNumFilenames(); ++name)
      options.fixedPaths.emplace_back(lines.getFilename(name));
    if (!compiler.getSema().LateParsedTemplateMap.empty())  // these are kept as tokens
      for (const HeaderSearchOptions::Entry& directory : compiler.getHeaderSearchOpts().UserEntries)
        options.fixedPaths.push_back(directory.Path + "/");
  }

  CompilerInstance& compiler;
  Options& options;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  return std::make_unique<Consumer>(compiler, options);
}
}  // namespace warpcc::moved_headers
