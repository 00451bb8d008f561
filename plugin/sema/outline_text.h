// A source's tokens without the bodies of plain host functions. All that such a body can mean to a GPU is what it
// instantiates, launches and names, which outline.h adds.
#pragma once

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "shared/clang_internals.h"
#include "shared/spaces.h"

namespace warpcc::outline {
using namespace clang;

// Nothing that the body declares can leave it, and no declaration depends on it.
static bool isPlain(const FunctionDecl& function) {
  if (!function.doesThisDeclarationHaveABody() || function.isConstexpr() ||
      isa<CXXConstructorDecl, CXXDestructorDecl>(function) ||
      function.getDeclaredReturnType()->getContainedDeducedType() ||
      !isa_and_nonnull<CompoundStmt>(function.getBody()) ||
      llvm::any_of(function.redecls(),
                   [](const FunctionDecl* each) { return isKernel(each) || each->hasAttr<CUDADeviceAttr>(); }))
    return false;
  return llvm::all_of(function.decls(), [](const Decl* local) {
    const auto* variable = dyn_cast<VarDecl>(local);
    return variable ? variable->hasLocalStorage()
                    : isa<TypedefNameDecl, BindingDecl, LabelDecl, StaticAssertDecl, UsingDirectiveDecl, BaseUsingDecl,
                          UsingShadowDecl, NamespaceAliasDecl>(local);
  });
}

class Text : public PPCallbacks {
 public:
  explicit Text(Preprocessor& lexer) : lexer(lexer), sources(lexer.getSourceManager()) {}

  bool isComplete = true;  // whether the tokens tell all
  llvm::DenseSet<const Decl*> plain;

  void see(const Token& token) {
    if (token.is(tok::eod)) isInPragma = false;
    if (token.getLocation().isMacroID() && ++fromMacros > mostFromMacros) isComplete = false;
    if (!isComplete) return;
    const bool isCode = !clang_internals::isInDirective(lexer) && !lexer.isParsingIfOrElifDirective();
    if ((isCode || isInPragma) && !token.isOneOf(tok::eod, tok::eof)) tokens.push_back({token, isInPragma});
  }

  size_t size() const { return tokens.size(); }

  // Gives the indexes of the tokens that may declare something.
  std::vector<size_t> write(llvm::raw_ostream& out, const TranslationUnitDecl& unit) {
    findFunctions(unit);
    std::vector<size_t> declaring;
    for (const auto [index, seen] : llvm::enumerate(tokens)) {
      const SourceLocation place = sources.getExpansionLoc(seen.token.getLocation());
      const auto after = spans.upper_bound(place);
      const Span* span =
          after != spans.begin() && place <= std::prev(after)->second.end ? &std::prev(after)->second : nullptr;
      if (span && place >= span->body && !seen.isOfPragma) continue;
      const std::string spelling = seen.token.isAnnotation() ? "" : lexer.getSpelling(seen.token);
      out << seen.token.getName() << spelling.size() << ':' << spelling;
      if (!span) writePlace(out, place), writePlace(out, sources.getFileLoc(seen.token.getLocation()));
      if (!span || span->declares || seen.isOfPragma) declaring.push_back(index);
    }
    return declaring;
  }

 private:
  // Finding the place of such a token takes microseconds, and nested dispatch macros give millions.
  static constexpr size_t mostFromMacros = 200'000;

  struct Seen {
    Token token;
    bool isOfPragma;
  };
  // The places of its tokens do not count, and from the body on, nor do the tokens.
  struct Span {
    SourceLocation body, end;
    bool declares;  // something that a template could find
  };

  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override { isInPragma = true; }
  void EmbedDirective(SourceLocation, StringRef, bool, OptionalFileEntryRef, const LexEmbedParametersResult&) override {
    isComplete = false;
  }

  void writePlace(llvm::raw_ostream& out, SourceLocation place) {
    const PresumedLoc shown = sources.getPresumedLoc(place);
    if (shown.isInvalid()) return;
    if (std::exchange(lastFile, shown.getFilename()) != shown.getFilename()) out << '"' << shown.getFilename() << '\0';
    out << ' ' << shown.getLine() << (sources.isInSystemHeader(place) ? 's' : ':') << shown.getColumn() << ' ';
  }

  void addSpan(SourceLocation begin, SourceLocation body, SourceLocation end, bool declares) {
    if (begin.isMacroID()) begin = body;  // the macro may declare more
    if (body.isFileID() && end.isFileID() && sources.isWrittenInSameFile(begin, end) &&
        sources.isWrittenInSameFile(body, end))
      spans[begin] = {body, end, declares};
  }

  void addClosingBrace(SourceLocation brace) {
    if (brace.isValid()) addSpan(brace, brace.getLocWithOffset(1), brace, false);
  }

  void findFunctions(const DeclContext& scope) {
    for (const Decl* member : scope.noload_decls()) {
      if (member->isFromASTFile() || member->isImplicit()) continue;
      if (const FunctionDecl* function = member->getAsFunction(); function && isPlain(*function)) {
        plain.insert(function);
        addSpan(member->getBeginLoc(), function->getBody()->getBeginLoc(), function->getBody()->getEndLoc(),
                !function->isMain());
      }
      if (const auto* space = dyn_cast<NamespaceDecl>(member)) addClosingBrace(space->getRBraceLoc());
      if (const auto* block = dyn_cast<LinkageSpecDecl>(member); block && block->hasBraces())
        addClosingBrace(block->getRBraceLoc());
      if (const auto* pattern = dyn_cast<ClassTemplateDecl>(member)) member = pattern->getTemplatedDecl();
      const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(member);
      if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(member) &&
          (!instance || instance->isExplicitSpecialization()))
        findFunctions(*cast<DeclContext>(member));
    }
  }

  Preprocessor& lexer;
  const SourceManager& sources;
  std::vector<Seen> tokens;
  std::map<SourceLocation, Span> spans;  // by their beginnings
  const char* lastFile = nullptr;
  size_t fromMacros = 0;
  bool isInPragma = false;
};
}  // namespace warpcc::outline
