// All that the plugin takes from Clang beyond what Clang offers to plugins. A new version is ported here.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"

static_assert(CLANG_VERSION_MAJOR == 22, "internal/toolchain/clang.go names the versions that are supported");

namespace warpcc::clang_internals {
using namespace clang;

// Is told when Sema begins and ends each step of working on a template. Clang 24 has no such hook.
class StepWatcher : public TemplateInstantiationCallback {
 public:
  using Step = Sema::CodeSynthesisContext;

  virtual void begin(const Step&) = 0;
  virtual void end(const Step&) = 0;

 private:
  void initialize(const Sema&) final {}
  void finalize(const Sema&) final {}
  void atTemplateBegin(const Sema&, const Step& step) final { begin(step); }
  void atTemplateEnd(const Sema&, const Step& step) final { end(step); }
};

inline void watchSteps(Sema& sema, std::unique_ptr<StepWatcher> watcher) {
  sema.TemplateInstCallbacks.push_back(std::move(watcher));
}

// An explicit instantiation may name a private member. Each gives it to whoever has its tag.
template <class Tag, auto member>
struct Reveal {
  friend auto revealed(Tag) { return member; }
};

#define WARPCC_REVEAL(Class, member)   \
  struct member##Tag {                 \
    friend auto revealed(member##Tag); \
  };                                   \
  template struct Reveal<member##Tag, &Class::member>
WARPCC_REVEAL(ASTContext, ASTRecordLayouts);
WARPCC_REVEAL(ASTContext, StringLiteralCache);
WARPCC_REVEAL(DecltypeType, E);
WARPCC_REVEAL(EnumDecl, setNumNegativeBits);
WARPCC_REVEAL(EnumDecl, setNumPositiveBits);
WARPCC_REVEAL(MultiplexConsumer, Consumers);
WARPCC_REVEAL(Preprocessor, LexLevel);
WARPCC_REVEAL(Preprocessor, OnToken);
WARPCC_REVEAL(Preprocessor, PragmaHandlers);
WARPCC_REVEAL(Preprocessor, PragmaPushMacroInfo);
WARPCC_REVEAL(PreprocessorLexer, ParsingPreprocessorDirective);
WARPCC_REVEAL(TargetInfo, HasFloat128);
WARPCC_REVEAL(UsingDirectiveDecl, NominatedNamespace);
#undef WARPCC_REVEAL

inline void forgetLayout(ASTContext& context, const RecordDecl* record) {
  (context.*revealed(ASTRecordLayoutsTag())).erase(record);
}

// The texts that __builtin_FILE(), source_location and their kin have stood for.
inline const auto& evaluatedNames(ASTContext& context) { return context.*revealed(StringLiteralCacheTag()); }

// The plugin's own comes first, and the one that generates code last.
inline std::vector<std::unique_ptr<ASTConsumer>>& consumersOf(CompilerInstance& compiler) {
  return static_cast<MultiplexConsumer&>(compiler.getASTConsumer()).*revealed(ConsumersTag());
}

inline PragmaHandler* findPragmaHandler(Preprocessor& lexer, StringRef name) {
  return (lexer.*revealed(PragmaHandlersTag()))->FindHandler(name);
}

// Clang keeps only one watcher. This one sees the tokens of directives and of macros' arguments too.
template <class Watcher>
void watchTokens(Preprocessor& lexer, Watcher watcher) {
  lexer.setPreprocessToken(true);
  lexer.setTokenWatcher([earlier = std::move(lexer.*revealed(OnTokenTag())), watcher](const Token& token) mutable {
    if (earlier) earlier(token);
    watcher(token);
  });
}

// It is greater for the tokens of a macro's arguments than for those that the macro gives.
inline unsigned depthOfLexing(const Preprocessor& lexer) { return lexer.*revealed(LexLevelTag()); }

inline bool isInDirective(const Preprocessor& lexer) {
  return lexer.getCurrentLexer() && lexer.getCurrentLexer()->*revealed(ParsingPreprocessorDirectiveTag());
}

inline auto& pushedMacros(Preprocessor& lexer) { return lexer.*revealed(PragmaPushMacroInfoTag()); }

inline void setValueBits(EnumDecl& enumeration, unsigned bits, bool isSigned) {
  (enumeration.*revealed(setNumPositiveBitsTag()))(bits - isSigned);
  (enumeration.*revealed(setNumNegativeBitsTag()))(isSigned ? bits : 0);
}

inline Expr*& operandOf(const DecltypeType& type) { return const_cast<DecltypeType&>(type).*revealed(ETag()); }

inline NamedDecl*& nominatedBy(UsingDirectiveDecl& directive) { return directive.*revealed(NominatedNamespaceTag()); }

// Undoes clearIdentifierNamespace. No member pointer can name a bit-field.
inline void setLookupKinds(Decl& declaration, unsigned kinds) {
  struct Opened : Decl {
    using Decl::IdentifierNamespace;
  };
  static_cast<Opened&>(declaration).IdentifierNamespace = kinds;
}

inline void claimBinary128(TargetInfo& target) { target.*revealed(HasFloat128Tag()) = true; }
}  // namespace warpcc::clang_internals
