// nvcc goes on without a "#pragma unroll" that no loop follows, and of two it takes the last. To Clang both are errors.
// Here such a pragma never reaches the parser, whatever macro it came from. Its count may be a bool, too.

#include "clang/Sema/SemaConsumer.h"
#include "shared/clang_internals.h"
#include "sema/extensions.h"

namespace warpcc::stray_unrolls {
using namespace clang;

// A hint from "#pragma clang loop" may stand beside ours.
static bool takesHint(const Token& next) {
  if (next.isNot(tok::annot_pragma_loop_hint)) return next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do);
  return static_cast<PragmaLoopHintInfo*>(next.getAnnotationValue())->PragmaName.getIdentifierInfo()->isStr("loop");
}

// Makes the count "+(count)", which is an int where Clang would refuse a bool or a character.
static void promoteCount(const Token& hint, Preprocessor& lexer) {
  ArrayRef<Token>& count = static_cast<PragmaLoopHintInfo*>(hint.getAnnotationValue())->Toks;
  if (count.size() < 2 || count.front().isOneOf(tok::numeric_constant, tok::minus)) return;
  const auto at = [](const Token& beside, tok::TokenKind kind) {
    Token token;
    token.startToken();
    token.setKind(kind);
    token.setLocation(beside.getLocation());
    token.setFlag(Token::IsReinjected);
    return token;
  };
  const ArrayRef<Token> written = count.drop_back(count.drop_back().back().is(tok::semi) ? 2 : 1);
  llvm::SmallVector<Token> promoted{at(count.front(), tok::plus), at(count.front(), tok::l_paren)};
  llvm::append_range(promoted, written);
  promoted.append({at(count.back(), tok::r_paren), count.back()});
  count = ArrayRef(promoted).copy(lexer.getPreprocessorAllocator());
}

class Handler : public PragmaHandler {
 public:
  explicit Handler(PragmaHandler& clangs) : PragmaHandler(clangs.getName()), clangs(clangs) {}

  void HandlePragma(Preprocessor& lexer, PragmaIntroducer introducer, Token& name) override {
    const DiagnosticErrorTrap trap(lexer.getDiagnostics());
    const PreprocessorLexer* directive = lexer.getCurrentLexer();
    clangs.HandlePragma(lexer, introducer, name);
    // Clang's handler has taken the pragma if it has pushed a token for the parser.
    if (trap.hasErrorOccurred() || lexer.getCurrentLexer() == directive) return;
    auto tokens = std::make_unique<Token[]>(2);
    lexer.Lex(tokens[0]);
    if (tokens[0].isNot(tok::annot_pragma_loop_hint)) return lexer.EnterToken(tokens[0], /*IsReinject=*/true);
    promoteCount(tokens[0], lexer);
    lexer.Lex(tokens[1]);
    const bool keeps = takesHint(tokens[1]);
    if (!keeps) tokens[0] = tokens[1];
    lexer.EnterTokenStream(std::move(tokens), keeps ? 2 : 1, /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
  }

 private:
  PragmaHandler& clangs;
};

// The parser has added its handlers by now. It keeps them, and in the end removes ours in their place.
struct Consumer : SemaConsumer {
  void InitializeSema(Sema& sema) override {
    Preprocessor& lexer = sema.getPreprocessor();
    for (const StringRef name : {"unroll", "nounroll"})
      if (PragmaHandler* clangs = clang_internals::findPragmaHandler(lexer, name)) {
        lexer.RemovePragmaHandler(clangs);
        lexer.AddPragmaHandler(handlers.emplace_back(std::make_unique<Handler>(*clangs)).get());
      }
  }

  llvm::SmallVector<std::unique_ptr<Handler>, 2> handlers;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance&, Options&) { return std::make_unique<Consumer>(); }
}  // namespace warpcc::stray_unrolls
