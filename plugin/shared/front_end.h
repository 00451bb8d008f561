// What the extensions of Clang's front end have in common.
#pragma once

#include <memory>

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "shared/contract.h"

namespace warpcc {
// An extension is a function of this type. It sets Clang up, and may give a consumer that runs before code generation.
using Extension = std::unique_ptr<clang::ASTConsumer>(clang::CompilerInstance&, Options&);

inline bool isPrecompiling(const clang::CompilerInstance& compiler) {
  return compiler.getFrontendOpts().ProgramAction == clang::frontend::GeneratePCH;
}

// From C++20 on Clang has an external source in any case, for modules.
inline bool isBehindPrecompiled(const clang::CompilerInstance& compiler) {
  return !compiler.getPreprocessorOpts().ImplicitPCHInclude.empty();
}

inline unsigned idOf(const contract::OwnError& error, clang::DiagnosticsEngine& engine) {
  return engine.getDiagnosticIDs()->getCustomDiagID(
      error.isFatal ? clang::DiagnosticIDs::Fatal : clang::DiagnosticIDs::Error, error.text);
}

inline void refusePrecompiled(clang::DiagnosticsEngine& engine, clang::SourceLocation place, const llvm::Twine& why) {
  engine.Report(place, idOf(contract::notPrecompilable, engine)) << why.str();
}

inline void reportFailure(clang::DiagnosticsEngine& engine, const llvm::Twine& text) {
  engine.Report(engine.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0")) << text.str();
}

inline void writeFile(clang::DiagnosticsEngine& engine, llvm::StringRef path, llvm::StringRef text) {
  if (llvm::Error failure =
          llvm::writeToOutput(path, [&](llvm::raw_ostream& out) { return out << text, llvm::Error::success(); }))
    reportFailure(engine, "cannot write " + llvm::toString(std::move(failure)));
}
}  // namespace warpcc
