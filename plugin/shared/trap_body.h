// A body for a function that exists on this side only to have a name and an address.
#pragma once

#include "clang/Sema/Sema.h"

namespace warpcc {
inline void giveTrapBody(clang::Sema& sema, clang::FunctionDecl* function) {
  using namespace clang;
  const SourceLocation place = function->getLocation();
  Sema::ContextRAII inside(sema, function);
  sema.PushFunctionScope();
  Stmt* steps[] = {sema.BuildBuiltinCallExpr(place, Builtin::BI__builtin_trap, {}),
                   sema.BuildBuiltinCallExpr(place, Builtin::BI__builtin_unreachable, {})};
  sema.PopFunctionScopeInfo();
  function->setHasSkippedBody(false);
  function->setBody(CompoundStmt::Create(sema.getASTContext(), steps, FPOptionsOverride(), place, place));
}
}  // namespace warpcc
