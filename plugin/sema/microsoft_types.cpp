// Gives a GPU's pass the types of a Windows host, where Clang goes by the GPU's own target. There an enumeration
// without a fixed type is an int, and [[no_unique_address]] has no effect.

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/SemaConsumer.h"
#include "sema/extensions.h"
#include "shared/clang_internals.h"

namespace warpcc::microsoft_types {
using namespace clang;

// Until the closing brace an enumerator has its initializer's type here, and is an int on the host. So what was
// computed from one is built again.
static Expr* withIntEnumerators(Sema& sema, const EnumDecl& enumeration, Expr* value) {
  const auto again = [&](Expr* part) { return withIntEnumerators(sema, enumeration, part); };
  value = value->IgnoreImplicit()->IgnoreParens();
  const SourceLocation place = value->getExprLoc();
  ExprResult built = value;
  if (auto* name = dyn_cast<DeclRefExpr>(value); name && name->getDecl()->getDeclContext() == &enumeration)
    built = IntegerLiteral::Create(sema.Context, cast<EnumConstantDecl>(name->getDecl())->getInitVal(),
                                   sema.Context.IntTy, place);
  else if (auto* unary = dyn_cast<UnaryOperator>(value))
    built = sema.CreateBuiltinUnaryOp(place, unary->getOpcode(), again(unary->getSubExpr()));
  else if (auto* binary = dyn_cast<BinaryOperator>(value))
    built = sema.CreateBuiltinBinOp(place, binary->getOpcode(), again(binary->getLHS()), again(binary->getRHS()));
  else if (auto* choice = dyn_cast<ConditionalOperator>(value))
    built = sema.ActOnConditionalOp(place, place, again(choice->getCond()), again(choice->getLHS()),
                                    again(choice->getRHS()));
  else if (auto* conversion = dyn_cast<ExplicitCastExpr>(value); conversion && !isa<BuiltinBitCastExpr>(value))
    built = sema.BuildCStyleCastExpr(place, conversion->getTypeInfoAsWritten(), place, again(conversion->getSubExpr()));
  else if (auto* size = dyn_cast<UnaryExprOrTypeTraitExpr>(value); size && !size->isArgumentType())
    built = sema.CreateUnaryExprOrTypeTraitExpr(again(size->getArgumentExpr()), place, size->getKind());
  else if (auto* call = dyn_cast<CallExpr>(value); call && call->getStmtClass() == Stmt::CallExprClass) {
    auto arguments = llvm::to_vector(llvm::map_range(call->arguments(), again));
    built = sema.BuildCallExpr(nullptr, call->getCallee()->IgnoreImpCasts(), place, arguments, place);
  }
  return built.isUsable() ? built.get() : value;
}

class Consumer : public SemaConsumer {
  void InitializeSema(Sema& begun) override { sema = &begun; }

  void HandleTagDeclDefinition(TagDecl* tag) override {
    if (tag->isInvalidDecl()) return;
    if (auto* enumeration = dyn_cast<EnumDecl>(tag))
      makeInt(*enumeration);
    else
      separateMembers(*cast<RecordDecl>(tag));
  }

  // The host's pass leaves out those of templates, too.
  void makeInt(EnumDecl& enumeration) {
    if (enumeration.isFixed() || enumeration.isDependentContext() || enumeration.getInstantiatedFromMemberEnum())
      return;
    ASTContext& context = enumeration.getASTContext();
    llvm::APSInt last(llvm::APInt::getAllOnes(32), /*isUnsigned=*/false);
    bool hadOtherType = false;
    for (EnumConstantDecl* constant : enumeration.enumerators()) {
      Expr* written = constant->getInitExpr();
      llvm::APSInt value = written ? constant->getInitVal() : ++last;
      if (written && hadOtherType) value = recomputed(enumeration, written).value_or(value);
      hadOtherType |= written && !context.hasSameType(written->IgnoreImplicit()->getType(), context.IntTy);
      constant->setInitVal(context, last = llvm::APSInt(value.extOrTrunc(32), /*isUnsigned=*/false));
    }
    unsigned negativeBits, positiveBits;
    context.computeEnumBits(enumeration.enumerators(), negativeBits, positiveBits);
    enumeration.setCompleteDefinition(false);
    enumeration.setIntegerType(context.IntTy);
    enumeration.completeDefinition(context.IntTy, context.IntTy, positiveBits, negativeBits);
  }

  std::optional<llvm::APSInt> recomputed(const EnumDecl& enumeration, Expr* written) {
    DiagnosticsEngine& engine = sema->getDiagnostics();
    const bool wasQuiet = engine.getSuppressAllDiagnostics();
    engine.setSuppressAllDiagnostics(true);  // they have been given
    const EnterExpressionEvaluationContext unevaluated(*sema, Sema::ExpressionEvaluationContext::Unevaluated);
    const Expr* built = withIntEnumerators(*sema, enumeration, written);
    engine.setSuppressAllDiagnostics(wasQuiet);
    Expr::EvalResult result;
    return built->EvaluateAsInt(result, sema->Context, Expr::SE_AllowUndefinedBehavior)
               ? std::optional(result.Val.getInt())
               : std::nullopt;
  }

  static void separateMembers(RecordDecl& record) {
    for (FieldDecl* field : record.fields())
      if (const auto* attribute = field->getAttr<NoUniqueAddressAttr>(); attribute && !attribute->hasScope()) {
        field->dropAttr<NoUniqueAddressAttr>();
        clang_internals::forgetLayout(record.getASTContext(), &record);
      }
  }

  Sema* sema = nullptr;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  const TargetInfo* host = compiler.getAuxTarget();
  return compiler.getLangOpts().CUDAIsDevice && host && host->getTriple().isWindowsMSVCEnvironment()
             ? std::make_unique<Consumer>()
             : nullptr;
}
}  // namespace warpcc::microsoft_types
