// Lets a precompiled header serve a compile that lacks some macros of its command, such as the NAME_EXPORTS that CMake
// gives each library. Those that the header has left alone are reported, and can be taken back behind it.

#include "clang/Lex/Preprocessor.h"
#include "pch/extensions.h"

namespace warpcc::idle_macros {
using namespace clang;

class Consumer : public ASTConsumer {
 public:
  Consumer(CompilerInstance& compiler, Options& options) : compiler(compiler), options(options) {}

 private:
  // Clang would refuse the header for a -U.
  void Initialize(ASTContext&) override {
    Preprocessor& lexer = compiler.getPreprocessor();
    for (const std::string& name : options.undefined)
      lexer.setPredefines("#undef " + name + "\n" + lexer.getPredefines());
  }

  void HandleTranslationUnit(ASTContext&) override {
    if (!isPrecompiling(compiler)) return;
    Preprocessor& lexer = compiler.getPreprocessor();
    for (const auto& [definition, isUndefined] : compiler.getPreprocessorOpts().Macros) {
      if (isUndefined) continue;  // a definition of that name is the header's own
      const StringRef name = StringRef(definition).split('=').first;
      const MacroDirective* latest = lexer.getLocalMacroDirective(lexer.getIdentifierInfo(name));
      if (latest && !latest->getPrevious() && latest->getMacroInfo() && !latest->getMacroInfo()->isUsed())
        options.idleMacros.emplace_back(name);
    }
  }

  CompilerInstance& compiler;
  Options& options;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  return std::make_unique<Consumer>(compiler, options);
}
}  // namespace warpcc::idle_macros
