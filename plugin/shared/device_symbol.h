#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/TargetInfo.h"

namespace warpcc {
// The GPU's symbol for a kernel or a variable, in either pass. Each call numbers the unnamed types from the start.
inline std::string symbolOnDevice(const clang::NamedDecl& declaration) {
  using namespace clang;
  ASTContext& context = declaration.getASTContext();
  const std::unique_ptr<MangleContext> mangler(context.getTargetInfo().getCXXABI().isMicrosoft()
                                                   ? context.createDeviceMangleContext(*context.getAuxTargetInfo())
                                                   : context.createMangleContext());
  if (!mangler->shouldMangleDeclName(&declaration)) return declaration.getName().str();
  const auto* kernel = dyn_cast<FunctionDecl>(&declaration);
  std::string symbol;
  llvm::raw_string_ostream text(symbol);
  mangler->mangleName(
      kernel ? GlobalDecl(kernel, KernelReferenceKind::Kernel) : GlobalDecl(cast<VarDecl>(&declaration)), text);
  return symbol;
}
}  // namespace warpcc
