// memcpy is the usual way to read a value at any address. Clang's builtin looks through the conversion to void*, and
// takes the address to be aligned for the type that it came from. It does not look through a unary plus.

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "sema/statements.h"

namespace warpcc::memory_builtins {
using namespace clang;

static bool movesBytes(const FunctionDecl& function) {
  switch (function.getBuiltinID()) {
    case Builtin::BImemcpy:
    case Builtin::BImemmove:
    case Builtin::BImempcpy:
    case Builtin::BImemset:
    case Builtin::BIbcopy:
    case Builtin::BIbzero:
    case Builtin::BI__builtin_memcpy:
    case Builtin::BI__builtin_memcpy_inline:
    case Builtin::BI__builtin_memmove:
    case Builtin::BI__builtin_mempcpy:
    case Builtin::BI__builtin_memset:
    case Builtin::BI__builtin_memset_inline:
    case Builtin::BI__builtin_bcopy:
    case Builtin::BI__builtin_bzero:
    case Builtin::BI__builtin___memcpy_chk:
    case Builtin::BI__builtin___memmove_chk:
    case Builtin::BI__builtin___memset_chk:
      return true;
    default:
      return false;
  }
}

void forgetAlignment(CallExpr& call, ASTContext& context) {
  const FunctionDecl* callee = call.getDirectCallee();
  if (!callee || call.isInstantiationDependent() || !movesBytes(*callee)) return;
  for (unsigned index = 0; index < call.getNumArgs(); ++index)
    if (Expr* argument = call.getArg(index);
        isa<CastExpr>(argument->IgnoreParens()) && argument->getType()->isVoidPointerType())
      call.setArg(index, UnaryOperator::Create(context, argument, UO_Plus, argument->getType(), VK_PRValue, OK_Ordinary,
                                               argument->getBeginLoc(), false, FPOptionsOverride()));
}
}  // namespace warpcc::memory_builtins
