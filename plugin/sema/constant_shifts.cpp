// A shift by a constant of the width or more gives zero or the sign with nvcc and with GCC, as in "(1u << Lanes) - 1".
// Clang folds it to poison, or to a shift by one less than the width, before any pass could see it.

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "sema/statements.h"

namespace warpcc::constant_shifts {
using namespace clang;

void define(BinaryOperator& shift, ASTContext& context) {
  if (!shift.isShiftOp() || shift.isInstantiationDependent() || !shift.getType()->isIntegerType()) return;
  const QualType type = shift.getType();
  const unsigned width = context.getIntWidth(type);
  const Expr* count = shift.getRHS();
  if (const auto* literal = dyn_cast<IntegerLiteral>(count); literal && literal->getValue().ult(width)) return;
  Expr::EvalResult result;
  if (!count->EvaluateAsInt(result, context) || result.Val.getInt().getLimitedValue() < width) return;
  const bool keepsSign = shift.getOpcode() == BO_Shr && type->isSignedIntegerType();
  if (!keepsSign) shift.setOpcode(BO_And);
  shift.setRHS(
      IntegerLiteral::Create(context, llvm::APInt(width, keepsSign ? width - 1 : 0), type, count->getExprLoc()));
}
}  // namespace warpcc::constant_shifts
