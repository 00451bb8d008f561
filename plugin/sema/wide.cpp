// Lets device code use long double and __float128, and finds the uses that the user must hear of.
//
// Sema refuses both types on a target that does not claim binary128, and no flag changes that. The GPU gets them from
// lower/wide_operations.cpp.

#include "clang/AST/ExprCXX.h"
#include "shared/clang_internals.h"
#include "sema/extensions.h"
#include "sema/statements.h"
#include "shared/findings.h"

namespace warpcc::wide {
using namespace clang;

class Checker {
 public:
  Checker(FunctionDecl& function, const Options& options)
      : function(function), context(function.getASTContext()), options(options) {}

  void check(Stmt& statement) {
    if (const auto* value = dyn_cast<Expr>(&statement); !value || value->isInstantiationDependent()) return;
    if (isa<ArraySubscriptExpr, BinaryOperator, ImplicitCastExpr>(statement)) refuseX87Vector(cast<Expr>(statement));
    if (auto* call = dyn_cast<CallExpr>(&statement)) return narrowPrintf(*call);
    if (const auto* atomic = dyn_cast<AtomicExpr>(&statement)) return refuseArithmetic(*atomic);
    if (const Causes causes = causesOfNarrowed(statement);
        causes.literal && causes.promotesVariable && !causes.hasWideValue && !isSystem(&function))
      blame(*causes.literal);
  }

 private:
  // What makes an expression wide.
  struct Causes {
    const FloatingLiteral* literal = nullptr;
    bool promotesVariable = false, hasWideValue = false;
  };

  bool isSystem(const Decl* declaration) const {
    return context.getSourceManager().isInSystemHeader(declaration->getLocation());
  }

  bool isWide(QualType type) const { return type->isRealFloatingType() && context.getTypeSize(type) > 64; }

  // The driver formats the text, knows no wider type than double, and would print garbage from that argument on.
  void narrowPrintf(CallExpr& call) {
    const FunctionDecl* callee = call.getDirectCallee();
    if (!callee || !callee->getIdentifier() || !llvm::is_contained({"printf", "__builtin_printf"}, callee->getName()) ||
        !(callee->isExternC() || callee->getBuiltinID()) ||
        llvm::none_of(call.arguments(), [&](const Expr* argument) { return isWide(argument->getType()); }))
      return;
    const std::optional<std::string> format = call.getArg(0)->tryEvaluateString(context);
    if (!format)
      return report(call.getExprLoc(), "",
                    "printf in device code takes long double and __float128 only with a literal format; cast the value "
                    "to double");
    call.setArg(0, narrowFormat(*format, *call.getArg(0)));
    for (unsigned index = 1; index < call.getNumArgs(); ++index)
      if (isWide(call.getArg(index)->getType()))
        call.setArg(index, convert(call.getArg(index), context.DoubleTy, CK_FloatingCast));
    report(call.getExprLoc(), "wide-printf", "printf in device code prints this wide value rounded to double");
  }

  // Turns %Lf and %Qf into %lf.
  Expr* narrowFormat(std::string text, const Expr& old) const {
    bool converting = false;
    for (char& letter : text) {
      if (converting && (letter == 'L' || letter == 'Q')) letter = 'l';
      converting = converting ? StringRef("-+ #'.*0123456789").contains(letter) : letter == '%';
    }
    const QualType type = context.getStringLiteralArrayType(context.CharTy, text.size());
    return convert(StringLiteral::Create(context, text, StringLiteralKind::Ordinary, false, type, old.getExprLoc()),
                   old.getType(), CK_ArrayToPointerDecay);
  }

  Expr* convert(Expr* value, QualType type, CastKind kind) const {
    return ImplicitCastExpr::Create(context, type, kind, value, nullptr, VK_PRValue, {});
  }

  // Clang's host code puts their elements 10 bytes apart, where GCC and the GPU have 16.
  void refuseX87Vector(const Expr& value) {
    const auto* element = dyn_cast<ArraySubscriptExpr>(&value);
    const auto* vector = (element ? element->getBase() : &value)->getType()->getAs<VectorType>();
    if (vector && isWide(vector->getElementType()) &&
        &context.getFloatTypeSemantics(vector->getElementType()) == &llvm::APFloat::x87DoubleExtended())
      report(value.getExprLoc(), "", "a vector of long double is not available in device code; use an array");
  }

  void refuseArithmetic(const AtomicExpr& atomic) {
    if (isWide(atomic.getType()) && atomic.getOpAsString().contains("fetch"))
      report(atomic.getExprLoc(), "",
             "atomic arithmetic is not available for long double and __float128 in device code");
  }

  // Finds wide arithmetic on narrow values whose result is narrowed again, as in "float y = x * 3.14L".
  Causes causesOfNarrowed(const Stmt& statement) const {
    Causes causes;
    if (auto* conversion = dyn_cast<ImplicitCastExpr>(&statement)) {
      if (isWide(conversion->getSubExpr()->getType()) && conversion->getType()->isArithmeticType() &&
          !isWide(conversion->getType()))
        collect(conversion->getSubExpr(), causes);
    } else if (auto* update = dyn_cast<CompoundAssignOperator>(&statement)) {
      causes.promotesVariable = !isWide(update->getType());
      if (causes.promotesVariable && isWide(update->getComputationResultType())) collect(update->getRHS(), causes);
    } else if (auto* comparison = dyn_cast<BinaryOperator>(&statement)) {
      if (comparison->isComparisonOp() && isWide(comparison->getLHS()->getType())) {
        collect(comparison->getLHS(), causes);
        collect(comparison->getRHS(), causes);
      }
    }
    return causes;
  }

  void collect(const Expr* expression, Causes& causes) const {
    expression = expression->IgnoreParens();
    auto* call = dyn_cast<CallExpr>(expression);
    if (!isWide(expression->getType())) {
      causes.promotesVariable |= !expression->isValueDependent() && !expression->isEvaluatable(context);
    } else if (auto* literal = dyn_cast<FloatingLiteral>(expression)) {
      if (!causes.literal) causes.literal = literal;
    } else if (expression->isPRValue() && isa<ImplicitCastExpr, UnaryOperator, BinaryOperator>(expression)) {
      for (const Stmt* operand : expression->children()) collect(cast<Expr>(operand), causes);
    } else if (call && call->getNumArgs() > 0 && call->getDirectCallee() && isSystem(call->getDirectCallee())) {
      for (const Expr* argument : call->arguments()) collect(argument, causes);
    } else {
      causes.hasWideValue = true;
    }
  }

  void blame(const FloatingLiteral& literal) {
    if (options.fastLongDouble && context.hasSameType(literal.getType(), context.LongDoubleTy)) return;
    report(literal.getLocation(), "wide-literal",
           "this literal makes the GPU compute in " + literal.getType().getAsString() +
               ", which is far slower than double; drop its suffix unless that is meant");
  }

  void report(SourceLocation location, StringRef warning, const Twine& text) {
    const PresumedLoc place = context.getSourceManager().getPresumedLoc(location);
    if (place.isInvalid()) return;
    const std::string finding = (findings::prefix + warning + "\t" + Twine(place.getLine()) + "\t" +
                                 Twine(place.getColumn()) + "\t" + text + "\t" + place.getFilename())
                                    .str();
    function.addAttr(AnnotateAttr::CreateImplicit(context, finding, nullptr, 0));
  }

  FunctionDecl& function;
  ASTContext& context;
  const Options& options;
};

void check(Stmt& statement, FunctionDecl& function, const Options& options) {
  Checker(function, options).check(statement);
}

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  if (compiler.getLangOpts().CUDAIsDevice) clang_internals::claimBinary128(compiler.getTarget());
  return nullptr;
}
}  // namespace warpcc::wide
