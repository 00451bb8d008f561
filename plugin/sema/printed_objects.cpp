// nvcc lets a kernel's printf take a class object, such as a __half, and passes its bytes. Clang can pass only numbers
// and pointers, so an object of up to eight bytes becomes the integer with its bits.

#include "clang/AST/ExprCXX.h"
#include "sema/statements.h"

namespace warpcc::printed_objects {
using namespace clang;

void passAsBits(CallExpr& call, ASTContext& context) {
  const FunctionDecl* callee = call.getDirectCallee();
  if (!callee ||
      !llvm::is_contained<unsigned>({Builtin::BIprintf, Builtin::BI__builtin_printf}, callee->getBuiltinID()))
    return;
  for (unsigned index = 1; index < call.getNumArgs(); ++index) {
    Expr* object = call.getArg(index);
    if (!object->getType()->isRecordType() || !object->isPRValue() || context.getTypeSize(object->getType()) > 64)
      continue;
    const QualType bits = context.getIntTypeForBitwidth(context.getTypeSize(object->getType()), /*Signed=*/false);
    if (bits.isNull()) continue;
    const SourceLocation place = object->getExprLoc();
    Expr* stored = new (context) MaterializeTemporaryExpr(object->getType(), object, false);
    Expr* number = new (context) BuiltinBitCastExpr(bits, VK_PRValue, CK_LValueToRValueBitCast, stored,
                                                    context.getTrivialTypeSourceInfo(bits, place), place, place);
    if (context.isPromotableIntegerType(bits))
      number =
          ImplicitCastExpr::Create(context, context.UnsignedIntTy, CK_IntegralCast, number, nullptr, VK_PRValue, {});
    call.setArg(index, number);
  }
}
}  // namespace warpcc::printed_objects
