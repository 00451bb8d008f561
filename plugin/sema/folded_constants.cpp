// Clang folds the initializer of a const integer even where C++ leaves it undefined, and keeps that value for every
// use. Then neither constant_shifts.cpp nor the hardware's conversions would decide it.

#include "clang/AST/ASTContext.h"
#include "sema/statements.h"

namespace warpcc::folded_constants {
using namespace clang;

void forget(VarDecl& variable, ASTContext& context) {
  const QualType type = variable.getType();
  if (!type.isConstQualified() || !type->isIntegerType() || variable.isConstexpr() || !variable.hasInit() ||
      variable.getInit()->isValueDependent() || variable.hasConstantInitialization() || isa<ParmVarDecl>(variable))
    return;
  EvaluatedStmt* known = variable.ensureEvaluatedStmt();
  known->WasEvaluated = false;
  known->Evaluated = APValue();
  if (!variable.hasLocalStorage() || !context.getLangOpts().CUDAIsDevice) return;
  Expr::EvalResult strict, lenient;
  if (variable.getInit()->EvaluateAsInt(lenient, context, Expr::SE_AllowUndefinedBehavior) &&
      !variable.getInit()->EvaluateAsInt(strict, context))
    variable.setType(type.getUnqualifiedType());
}
}  // namespace warpcc::folded_constants
