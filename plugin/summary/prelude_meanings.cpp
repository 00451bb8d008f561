// Lets a module serve another generation of GPUs, whose prelude differs. Each prelude gives a digest for each of its
// names, and gpu_range.cpp lists those that a pass uses. If those mean the same in both, so does the
// source.

#include "clang/AST/Attr.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include "summary/extensions.h"

namespace warpcc::prelude_meanings {
using namespace clang;

struct Meaning {
  std::string code;  // a name's declarations, with macros expanded
  std::string rest;  // their places, and its macro
  uint64_t own = 0;
  llvm::SmallSetVector<Meaning*, 8> needs;
  const Meaning* reachedFrom = nullptr;
};

class Consumer : public ASTConsumer {
 public:
  Consumer(CompilerInstance& compiler, Options& options) : compiler(compiler), options(options) {}

 private:
  void HandleTranslationUnit(ASTContext& context) override {
    addMembers(*context.getTranslationUnitDecl());
    addMacros(compiler.getPreprocessor());
    meanings[""].rest += llvm::utostr(compiler.getPreprocessor().getCounterValue());
    for (auto& [name, meaning] : meanings) {
      meaning.own = llvm::xxh3_64bits(meaning.code + meaning.rest);
      for (StringRef rest = meaning.code; !(rest = rest.drop_until(isInWord)).empty(); rest = rest.drop_while(isInWord))
        if (const auto named = meanings.find(rest.take_while(isInWord)); named != meanings.end())
          meaning.needs.insert(&named->second);
    }
    for (auto& [name, meaning] : meanings)
      options.meanings.push_back(llvm::utohexstr(digestOf(meaning)) + ":" + name.str());
  }

  static bool isInWord(char letter) { return isAsciiIdentifierContinue(letter); }

  // It covers all the names that the text leads to.
  static uint64_t digestOf(Meaning& first) {
    uint64_t sum = 0;
    first.reachedFrom = &first;
    for (llvm::SmallVector<Meaning*> pending{&first}; !pending.empty();) {
      const Meaning* next = pending.pop_back_val();
      sum += next->own;
      for (Meaning* needed : next->needs)
        if (std::exchange(needed->reachedFrom, &first) != &first) pending.push_back(needed);
    }
    return sum;
  }

  void addMembers(const DeclContext& scope) {
    for (const Decl* member : scope.noload_decls()) {
      if (const auto* space = dyn_cast<NamespaceDecl>(member)) meanings.try_emplace(space->getName());
      if (isa<NamespaceDecl, LinkageSpecDecl>(member))
        addMembers(*cast<DeclContext>(member));
      else if (!member->isImplicit() && !isa<EmptyDecl>(member))
        add(*member);
    }
  }

  void add(const Decl& declaration) {
    add(declaration, meanings[isEmitted(declaration) ? "" : nameOf(declaration)]);
    if (const auto* enumeration = dyn_cast<EnumDecl>(&declaration))
      for (const EnumConstantDecl* constant : enumeration->enumerators()) {
        Meaning& meaning = meanings[constant->getName()];
        add(*constant, meaning);
        meaning.code += (" " + enumeration->getName() + " " + llvm::toString(constant->getInitVal(), 10)).str();
      }
  }

  static void add(const Decl& declaration, Meaning& meaning) {
    llvm::raw_string_ostream code(meaning.code), rest(meaning.rest);
    declaration.print(code << '\n');
    const SourceManager& sources = declaration.getASTContext().getSourceManager();
    for (const SourceLocation place : {declaration.getBeginLoc(), declaration.getEndLoc()})
      sources.getExpansionLoc(place).print(rest, sources);
    for (const Attr* attribute : declaration.attrs()) rest << attribute->getKind() << ' ';
  }

  static StringRef nameOf(const Decl& declaration) {
    const auto* named = dyn_cast<NamedDecl>(&declaration);
    return named && named->getIdentifier() ? named->getName() : "";
  }

  static bool isEmitted(const Decl& declaration) {
    return isa<FunctionDecl, VarDecl>(declaration) && !declaration.isTemplated() &&
           declaration.getASTContext().DeclMustBeEmitted(&declaration);
  }

  // gpu_range.cpp follows __CUDA_ARCH__ itself.
  void addMacros(Preprocessor& lexer) {
    for (const auto& entry : lexer.macros()) {
      const MacroInfo* macro = lexer.getMacroInfo(entry.first);
      if (!macro || entry.first->isStr("__CUDA_ARCH__")) continue;
      std::string& text = meanings[entry.first->getName()].rest;
      text += macro->isFunctionLike() ? "#(" : "#";
      for (const IdentifierInfo* parameter : macro->params()) (text += parameter->getName()) += ',';
      for (const Token& token : macro->tokens())
        (text += token.hasLeadingSpace() ? "\n " : "\n") += lexer.getSpelling(token);
    }
  }

  CompilerInstance& compiler;
  Options& options;
  llvm::StringMap<Meaning> meanings;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  return compiler.getLangOpts().CUDAIsDevice && isPrecompiling(compiler) && !isBehindPrecompiled(compiler)
             ? std::make_unique<Consumer>(compiler, options)
             : nullptr;
}
}  // namespace warpcc::prelude_meanings
