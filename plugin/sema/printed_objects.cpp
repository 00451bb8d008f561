// nvcc lets a kernel's printf take a class object, such as a __half or a uint3, and passes its bytes. Clang can pass
// only numbers and pointers. So such a call becomes one of vprintf, with a struct that holds the arguments.

#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "sema/statements.h"

namespace warpcc::printed_objects {
using namespace clang;

static Expr* converted(Expr* value, QualType type, CastKind kind, ASTContext& context) {
  return ImplicitCastExpr::Create(context, type, kind, value, nullptr, VK_PRValue, {});
}

static Expr* stored(Expr* value, ASTContext& context) {
  return new (context) MaterializeTemporaryExpr(value->getType(), value, /*BoundToLvalueReference=*/true);
}

// An object with the size of an integer is widened and aligned like one.
static Expr* promoted(Expr* value, ASTContext& context) {
  const uint64_t size = context.getTypeSize(value->getType());
  if (!value->getType()->isRecordType() || size > 64 || !llvm::isPowerOf2_64(size)) return value;
  const QualType bits = context.getIntTypeForBitwidth(size, /*Signed=*/false);
  const SourceLocation place = value->getExprLoc();
  Expr* number = new (context) BuiltinBitCastExpr(bits, VK_PRValue, CK_LValueToRValueBitCast, stored(value, context),
                                                  context.getTrivialTypeSourceInfo(bits, place), place, place);
  if (!context.isPromotableIntegerType(bits)) return number;
  return converted(number, context.UnsignedIntTy, CK_IntegralCast, context);
}

static Expr* packed(ArrayRef<Expr*> values, SourceLocation place, ASTContext& context) {
  RecordDecl* record = context.buildImplicitRecord("__warpcc_printed");
  record->startDefinition();
  for (const Expr* value : values) {
    auto* field = FieldDecl::Create(context, record, {}, {}, nullptr, value->getType(), nullptr, nullptr,
                                    /*Mutable=*/false, ICIS_NoInit);
    field->setAccess(AS_public);
    record->addDecl(field);
  }
  record->completeDefinition();
  auto* list = new (context) InitListExpr(context, place, values, place);
  list->setType(context.getCanonicalTagType(record));
  return UnaryOperator::Create(context, stored(list, context), UO_AddrOf, context.getPointerType(list->getType()),
                               VK_PRValue, OK_Ordinary, place, /*CanOverflow=*/false, {});
}

void passAsBytes(CallExpr& call, ASTContext& context) {
  const FunctionDecl* callee = call.getDirectCallee();
  if (!callee ||
      !llvm::is_contained<unsigned>({Builtin::BIprintf, Builtin::BI__builtin_printf}, callee->getBuiltinID()) ||
      llvm::none_of(call.arguments(), [](const Expr* value) { return value->getType()->isRecordType(); }))
    return;
  for (NamedDecl* found : context.getTranslationUnitDecl()->lookup(&context.Idents.get("vprintf"))) {
    auto* vprintf = dyn_cast<FunctionDecl>(found);
    if (!vprintf || !vprintf->hasAttr<CUDADeviceAttr>()) continue;
    const SourceLocation place = call.getExprLoc();
    const auto values =
        llvm::map_to_vector(llvm::drop_begin(call.arguments()), [&](Expr* value) { return promoted(value, context); });
    Expr* name = new (context) DeclRefExpr(context, vprintf, false, vprintf->getType(), VK_LValue, place);
    call.setCallee(converted(name, context.getPointerType(vprintf->getType()), CK_FunctionToPointerDecay, context));
    call.setArg(1, converted(packed(values, place, context), vprintf->getParamDecl(1)->getType(), CK_BitCast, context));
    return call.shrinkNumArgs(2);
  }
}
}  // namespace warpcc::printed_objects
