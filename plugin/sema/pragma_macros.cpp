// nvcc compiles the preprocessor's output, so a macro may stand for a directive: "#define UNROLL #pragma unroll".
// Here such a macro gets the _Pragma operator instead.

#include "clang/Lex/Preprocessor.h"
#include "sema/extensions.h"

namespace warpcc::pragma_macros {
using namespace clang;

class Rewriter : public PPCallbacks {
 public:
  explicit Rewriter(Preprocessor& lexer) : lexer(lexer) {}

 private:
  void MacroDefined(const Token&, const MacroDirective* directive) override {
    auto* macro = const_cast<MacroInfo*>(directive->getMacroInfo());
    const ArrayRef<Token> body = macro->tokens();
    if (macro->isFunctionLike() || body.size() < 3 || body[0].isNot(tok::hash) ||
        body[1].getIdentifierInfo() != lexer.getIdentifierInfo("pragma"))
      return;
    std::string pragma;
    for (const Token& word : body.drop_front(2))
      pragma += (word.hasLeadingSpace() ? " " : "") + lexer.getSpelling(word);
    // A macro's tokens must lie together in one buffer.
    Token whole{};
    whole.setKind(tok::string_literal);
    lexer.CreateString("_Pragma(\"" + Lexer::Stringify(pragma) + "\")", whole);
    Token tokens[4];
    SourceLocation place = whole.getLocation();
    for (Token& token : tokens) {
      lexer.getRawToken(place, token);
      if (token.is(tok::raw_identifier)) lexer.LookUpIdentifierInfo(token);
      token.clearFlag(Token::StartOfLine);
      place = token.getEndLoc();
    }
    macro->setTokens(tokens, lexer.getPreprocessorAllocator());
  }

  Preprocessor& lexer;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<Rewriter>(compiler.getPreprocessor()));
  return nullptr;
}
}  // namespace warpcc::pragma_macros
