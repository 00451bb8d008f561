// Refuses to precompile headers that end in a state which Clang does not store.

#include <set>

#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/SemaOpenMP.h"
#include "pch/extensions.h"
#include "shared/clang_internals.h"

namespace warpcc::open_pragmas {
using namespace clang;

// Clang's predefined text pushes these, once for each of the two targets. It is not read again behind a header.
constexpr llvm::StringLiteral pushedAtStart[] = {"__GCC_CONSTRUCTIVE_SIZE", "__GCC_DESTRUCTIVE_SIZE"};

// The first, by name, of the macros whose stack is not as it was at the start.
static std::optional<StringRef> pushedMacro(Preprocessor& lexer) {
  const auto& pushed = clang_internals::pushedMacros(lexer);
  std::set<StringRef> names;
  for (const auto& entry : pushed) names.insert(entry.first->getName());
  for (const StringRef text : pushedAtStart) {
    IdentifierInfo* name = lexer.getIdentifierInfo(text);
    const std::vector<MacroInfo*> stack = pushed.lookup(name);
    if (stack.size() != 2 || stack.back() != lexer.getMacroInfo(name)) return text;
    names.erase(text);
  }
  return names.empty() ? std::nullopt : std::optional(*names.begin());
}

static std::string openPragma(Sema& sema) {
  if (const auto name = pushedMacro(sema.getPreprocessor())) return "push_macro(\"" + name->str() + "\")";
  if (sema.VisContext) return "GCC visibility push";
  if (!sema.AlignPackStack.Stack.empty()) return "pack(push)";
  if (!sema.PragmaAttributeStack.empty()) return "clang attribute push";
  if (!sema.ExtnameUndeclaredIdentifiers.empty()) return "redefine_extname";
  if (sema.PragmaClangBSSSection.Valid || sema.PragmaClangDataSection.Valid || sema.PragmaClangRodataSection.Valid ||
      sema.PragmaClangRelroSection.Valid || sema.PragmaClangTextSection.Valid)
    return "clang section";
  if (sema.OpenMP().isInOpenMPDeclareVariantScope() || sema.OpenMP().isInOpenMPAssumeScope()) return "omp begin";
  return {};
}

// Nor does it store the stack of "diagnostic push". Many a header never pops, so only a pop from behind it is refused.
class LatePops : public PPCallbacks {
 public:
  explicit LatePops(DiagnosticsEngine& engine) : engine(engine) { engine.pushMappings({}); }  // or Clang would not tell

 private:
  void PragmaDiagnosticPush(SourceLocation, StringRef) override { ++depth; }
  void PragmaDiagnosticPop(SourceLocation place, StringRef) override {
    if (--depth < 0) refusePrecompiled(engine, place, "they leave #pragma diagnostic push open");
  }

  DiagnosticsEngine& engine;
  int depth = 0;
};

class Consumer : public SemaConsumer {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {}

 private:
  void InitializeSema(Sema& sema) override {
    if (!isBehindPrecompiled(compiler)) return;
    Preprocessor& lexer = sema.getPreprocessor();
    lexer.addPPCallbacks(std::make_unique<LatePops>(sema.getDiagnostics()));
    for (const StringRef text : pushedAtStart) {
      IdentifierInfo* name = lexer.getIdentifierInfo(text);
      clang_internals::pushedMacros(lexer)[name].assign(2, lexer.getMacroInfo(name));
    }
  }

  void HandleTranslationUnit(ASTContext& context) override {
    if (!isPrecompiling(compiler)) return;
    if (const std::string pragma = openPragma(compiler.getSema()); !pragma.empty())
      refusePrecompiled(context.getDiagnostics(), {}, "they leave #pragma " + pragma + " open");
  }

  CompilerInstance& compiler;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return std::make_unique<Consumer>(compiler);
}
}  // namespace warpcc::open_pragmas
