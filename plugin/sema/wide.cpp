// Lets device code use long double and __float128, and marks the literals that bring them in by accident.
//
// Sema refuses both types on a target that does not claim binary128, and no flag changes that. The GPU gets them from
// internal/compile/lower.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace warpcc::wide {
using namespace clang;

// Finds wide arithmetic on narrow values whose result is narrowed again, as in "float y = x * 3.14L". The mark is an
// annotation, which survives in a precompiled header and reaches internal/compile/lower only if the GPU needs the
// function.
class LiteralMarker : public ASTConsumer {
 public:
  explicit LiteralMarker(ASTContext& context) : context(context) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) visit(declaration);
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl* function) override { visit(function); }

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

  void visit(Decl* declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
      for (Decl* member : cast<DeclContext>(declaration)->noload_decls()) visit(member);
    } else if (auto* function = dyn_cast<FunctionDecl>(declaration)) {
      if (function->doesThisDeclarationHaveABody() && !function->isDependentContext() && !isSystem(function))
        scan(function);
    }
  }

  void scan(FunctionDecl* function) {
    for (llvm::SmallVector<Stmt*> pending = {function->getBody()}; !pending.empty();) {
      Stmt* statement = pending.pop_back_val();
      if (!statement) continue;
      if (auto* lambda = dyn_cast<LambdaExpr>(statement)) {
        visit(lambda->getCallOperator());
        continue;
      }
      if (Causes causes = causesOfNarrowed(statement);
          causes.literal && causes.promotesVariable && !causes.hasWideValue)
        mark(function, causes.literal);
      pending.append(statement->child_begin(), statement->child_end());
    }
  }

  Causes causesOfNarrowed(const Stmt* statement) const {
    Causes causes;
    if (auto* conversion = dyn_cast<ImplicitCastExpr>(statement)) {
      if (isWide(conversion->getSubExpr()->getType()) && conversion->getType()->isArithmeticType() &&
          !isWide(conversion->getType()))
        collect(conversion->getSubExpr(), causes);
    } else if (auto* update = dyn_cast<CompoundAssignOperator>(statement)) {
      causes.promotesVariable = !isWide(update->getType());
      if (causes.promotesVariable && isWide(update->getComputationResultType())) collect(update->getRHS(), causes);
    } else if (auto* comparison = dyn_cast<BinaryOperator>(statement)) {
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

  void mark(FunctionDecl* function, const FloatingLiteral* literal) const {
    PresumedLoc place = context.getSourceManager().getPresumedLoc(literal->getLocation());
    if (place.isInvalid()) return;
    std::string text = "warpcc.wide_literal:" + literal->getType().getAsString() + ":" +
                       std::to_string(place.getLine()) + ":" + std::to_string(place.getColumn());
    function->addAttr(AnnotateAttr::CreateImplicit(context, text, nullptr, 0));
  }

  ASTContext& context;
};

// Names a protected member, as a derived class may.
struct TargetAccess : TargetInfo {
  static constexpr auto hasFloat128 = &TargetAccess::HasFloat128;
};

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
    if (!compiler.getLangOpts().CUDAIsDevice || !compiler.hasASTContext()) return std::make_unique<ASTConsumer>();
    compiler.getTarget().*TargetAccess::hasFloat128 = true;
    return std::make_unique<LiteralMarker>(compiler.getASTContext());
  }

  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

static FrontendPluginRegistry::Add<Action> registration("warpcc_wide", "allows the wide types in device code");

}  // namespace warpcc::wide
