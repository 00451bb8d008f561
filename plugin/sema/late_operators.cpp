// For a GPU nvcc looks up a template's operators when it instantiates it, and so takes one that is declared later, even
// outside the operands' namespaces. C++ keeps what was visible at the definition, which may be a worse match. So just
// before each instantiation, the template's operators are given the candidates that nvcc would find.

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "sema/extensions.h"
#include "sema/operator_lookup.h"
#include "shared/clang_internals.h"
#include "shared/spaces.h"

namespace warpcc::late_operators {
using namespace clang;
using operator_lookup::Found;

struct Use {
  OverloadedOperatorKind kind;
  llvm::SmallVector<Expr*, 2> operands;
  SourceLocation place;
  const Expr* callee = nullptr;
};

static bool isForDevice(const FunctionDecl& function) {
  return isKernel(&function) || function.hasAttr<CUDADeviceAttr>();
}

class Rebinder : public DynamicRecursiveASTVisitor {
 public:
  Rebinder(const Decl& pattern, bool onDevice, operator_lookup::Index& index, Sema& sema)
      : sema(sema), context(sema.getASTContext()), index(index), viewpoint(pattern, index), onDevice(onDevice) {}

  void traverseResult(const FunctionDecl& function) {
    if (const FunctionTypeLoc type = function.getFunctionTypeLoc()) TraverseTypeLoc(type.getReturnLoc(), true);
  }

 private:
  bool TraverseLambdaExpr(LambdaExpr* lambda) override {
    const llvm::SaveAndRestore inLambda(onDevice, onDevice || isWritten<CUDADeviceAttr>(lambda->getCallOperator()));
    return DynamicRecursiveASTVisitor::TraverseLambdaExpr(lambda);
  }

  bool TraverseTypeLoc(TypeLoc type, bool withQualifier) override {
    if (!onDevice || !type.getType()->isInstantiationDependentType()) return true;
    const llvm::SaveAndRestore within(inType, true);
    return DynamicRecursiveASTVisitor::TraverseTypeLoc(type, withQualifier);
  }

  // The type that identifies it keeps the old operand.
  bool VisitDecltypeTypeLoc(DecltypeTypeLoc type) override {
    Expr*& operand = clang_internals::operandOf(*type.getTypePtr());
    if (Expr* call = type.getType().isCanonical() ? nullptr : asCall(operand)) operand = call;
    return true;
  }

  bool VisitUsingDirectiveDecl(UsingDirectiveDecl*) override { return hasOwnDirective = true; }

  // This comes before the parent's children are visited.
  bool VisitStmt(Stmt* parent) override {
    if (!onDevice || isa<CXXRewrittenBinaryOperator, CXXForRangeStmt, PseudoObjectExpr>(parent)) return true;
    for (Stmt*& child : parent->children())
      if (Expr* call = asCall(child)) child = call;
    return true;
  }

  // An operator that is a whole default argument or initializer has no parent, so it comes to hold the call itself.
  bool VisitBinaryOperator(BinaryOperator* root) override {
    if (Expr* call = onDevice && !inType ? asCall(root) : nullptr) {
      root->setOpcode(BO_Comma);
      root->setLHS(new (context) CXXScalarValueInitExpr(
          context.VoidTy, context.getTrivialTypeSourceInfo(context.VoidTy, root->getBeginLoc()), root->getBeginLoc()));
      root->setRHS(call);
    }
    return true;
  }
  bool VisitUnaryOperator(UnaryOperator* root) override {
    if (Expr* call = onDevice && !inType ? asCall(root) : nullptr) {
      root->setOpcode(UO_Extension);
      root->setSubExpr(call);
    }
    return true;
  }

  bool VisitCXXOperatorCallExpr(CXXOperatorCallExpr* call) override {
    if (!onDevice) return true;
    const Use use{call->getOperator(), llvm::to_vector<2>(call->arguments()), call->getOperatorLoc(),
                  call->getCallee()->IgnoreImpCasts()};
    if (Expr* callee = calleeFor(use)) call->setCallee(callee);
    return true;
  }

  bool VisitCXXFoldExpr(CXXFoldExpr* fold) override {
    if (!onDevice) return true;
    const Use use{
        BinaryOperator::getOverloadedOperator(fold->getOperator()), {fold}, fold->getEllipsisLoc(), fold->getCallee()};
    if (Expr* callee = calleeFor(use)) *fold->child_begin() = callee;
    return true;
  }

  // Where Clang has found no candidate, it keeps an operator as if it were built in.
  Expr* asCall(Stmt* written) {
    Use use;
    FPOptionsOverride floating;
    if (auto* binary = dyn_cast_or_null<BinaryOperator>(written)) {
      use = {BinaryOperator::getOverloadedOperator(binary->getOpcode()),
             {binary->getLHS(), binary->getRHS()},
             binary->getOperatorLoc()};
      floating = binary->getFPFeatures();
    } else if (auto* unary = dyn_cast_or_null<UnaryOperator>(written)) {
      use = {UnaryOperator::getOverloadedOperator(unary->getOpcode()), {unary->getSubExpr()}, unary->getOperatorLoc()};
      floating = unary->getFPOptionsOverride();
    } else {
      return nullptr;
    }
    Expr *callee = calleeFor(use), *old = cast<Expr>(written);
    if (!callee) return nullptr;
    if (auto* unary = dyn_cast<UnaryOperator>(old); unary && unary->isPostfix())
      use.operands.push_back(IntegerLiteral::Create(context, llvm::APInt(32, 0), context.IntTy, {}));
    return CXXOperatorCallExpr::Create(context, use.kind, callee, use.operands, old->getType(), old->getValueKind(),
                                       use.place, floating);
  }

  // Gives nothing if no later declaration can matter.
  Expr* calleeFor(const Use& use) {
    if (llvm::is_contained({OO_None, OO_Equal, OO_Call, OO_Subscript, OO_Arrow, OO_Coawait}, use.kind) ||
        llvm::any_of(use.operands, [](const Expr* operand) { return operand->getType()->isVoidType(); }))
      return nullptr;
    const bool isOpen = llvm::any_of(use.operands, [](const Expr* operand) { return operand->isTypeDependent(); });
    // A type's expression is read again only if it depends on the template's arguments.
    if (!isOpen && (inType || llvm::none_of(use.operands, isOverloadable))) return nullptr;
    llvm::SmallSetVector<NamedDecl*, 8> candidates;
    if (const auto* names = dyn_cast_or_null<UnresolvedLookupExpr>(use.callee)) {
      candidates.insert(names->decls_begin(), names->decls_end());
    } else if (const auto* chosen = dyn_cast_or_null<DeclRefExpr>(use.callee);
               chosen && !isa<CXXMethodDecl>(chosen->getDecl())) {
      candidates.insert(const_cast<ValueDecl*>(chosen->getDecl()));
    }
    if (isOpen && llvm::any_of(candidates, isInBlock)) return nullptr;  // which hides all others

    bool changed = renew(use.kind, use, isOpen, candidates);
    if (context.getLangOpts().CPlusPlus20)
      if (const OverloadedOperatorKind other = getRewrittenOverloadedOperator(use.kind))
        changed |= renew(other, use, isOpen, candidates);
    if (!changed) return nullptr;
    UnresolvedSet<8> set;
    for (NamedDecl* candidate : candidates) set.addDecl(candidate);
    return UnresolvedLookupExpr::Create(context, nullptr, {}, {nameOf(use.kind), use.place}, /*RequiresADL=*/true,
                                        set.begin(), set.end(), /*KnownDependent=*/false,
                                        /*KnownInstantiationDependent=*/false);
  }

  bool renew(OverloadedOperatorKind kind, const Use& use, bool isOpen,
             llvm::SmallSetVector<NamedDecl*, 8>& candidates) {
    const auto [entry, isNew] = visible.try_emplace(kind);
    if (isNew) entry->second = viewpoint.find(kind);
    const Found& found = entry->second;
    const auto isHidden = [&](const NamedDecl* outer) {
      return isOpen && found.hasLate && !found.hasEarly && !hasOwnDirective && outer->getDeclName() == nameOf(kind);
    };
    if (!candidates.remove_if(isHidden) &&
        !(isOpen ? found.hasLateStranger : found.hasLate || hasLateBesideOperands(kind, use)))
      return false;
    for (const operator_lookup::Declared* part : found.parts) candidates.insert_range(part->functions);
    return true;
  }

  // C++ has already searched the operands' namespaces if their types are known, and would not do so again.
  bool hasLateBesideOperands(OverloadedOperatorKind kind, const Use& use) {
    llvm::SmallVector<Expr*, 2> operands;
    for (Expr* operand : use.operands) operands.push_back(operand->IgnoreUnlessSpelledInSource());
    Sema::AssociatedNamespaceSet namespaces;
    Sema::AssociatedClassSet classes;
    sema.FindAssociatedClassesAndNamespaces(use.place, operands, namespaces, classes);
    Found found;
    for (const DeclContext* scope : namespaces) viewpoint.add(index.of(kind, scope), found);
    return found.hasLate;
  }

  static bool isOverloadable(const Expr* operand) {
    return operand->IgnoreUnlessSpelledInSource()->getType()->isOverloadableType();
  }
  static bool isInBlock(const NamedDecl* found) { return found->getLexicalDeclContext()->isFunctionOrMethod(); }
  DeclarationName nameOf(OverloadedOperatorKind kind) const {
    return context.DeclarationNames.getCXXOperatorName(kind);
  }

  Sema& sema;
  ASTContext& context;
  operator_lookup::Index& index;
  operator_lookup::Viewpoint viewpoint;
  std::map<OverloadedOperatorKind, Found> visible;
  bool onDevice, inType = false, hasOwnDirective = false;
};

class Watcher : public clang_internals::StepWatcher {
 public:
  explicit Watcher(Sema& sema) : sema(sema), index(sema.getASTContext()) {}

  void noteDeclared(OverloadedOperatorKind kind) {
    stale.push_back(kind);
    current.clear();
  }

 private:
  void begin(const Step& step) override {
    if (step.Kind == Step::DefaultFunctionArgumentInstantiation) {
      auto* parameter = cast<ParmVarDecl>(step.Entity);
      const auto* function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
      if (function && isForDevice(*function) && parameter->hasUninstantiatedDefaultArg())
        rebind(*parameter, parameter->getUninstantiatedDefaultArg());
    }
    if (step.Kind == Step::DeducedTemplateArgumentSubstitution ||
        step.Kind == Step::ExplicitTemplateArgumentSubstitution)
      if (const auto* generic = dyn_cast_or_null<FunctionTemplateDecl>(step.Entity);
          generic && generic->getTemplatedDecl()->getDeclaredReturnType()->getAs<DecltypeType>() &&
          isWritten<CUDADeviceAttr>(generic->getTemplatedDecl()))
        rebind(*generic, {});
    if (step.Kind != Step::TemplateInstantiation || !step.Entity) return;
    if (const auto* function = dyn_cast<FunctionDecl>(step.Entity)) {
      if (const FunctionDecl* pattern = function->getTemplateInstantiationPattern()) rebind(*pattern);
    } else if (const auto* field = dyn_cast<FieldDecl>(step.Entity)) {
      const CXXRecordDecl* record = cast<CXXRecordDecl>(field->getParent())->getTemplateInstantiationPattern();
      if (const auto* pattern = record ? record->lookup(field->getDeclName()).find_first<FieldDecl>() : nullptr)
        rebind(*pattern, pattern->getInClassInitializer());
    } else if (const auto* variable = dyn_cast<VarDecl>(step.Entity)) {
      if (VarDecl* pattern = variable->getTemplateInstantiationPattern()) rebind(*pattern, pattern->getInit());
    }
  }
  void end(const Step&) override {}

  // A host function's __device__ lambdas are instantiated with it.
  void rebind(const FunctionDecl& pattern) {
    llvm::SmallVector<Stmt*, 4> parts{pattern.getBody()};
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(&pattern))
      for (const CXXCtorInitializer* initializer : constructor->inits())
        if (initializer->isWritten()) parts.push_back(initializer->getInit());
    if (parts.front()) rebind(pattern, parts, isForDevice(pattern));
  }

  void rebind(const Decl& pattern, ArrayRef<Stmt*> parts, bool onDevice = true) {
    if (isBusy) return;  // the search of a class's namespaces may instantiate it
    const llvm::SaveAndRestore busy(isBusy, true);
    // pch/early_lookups.h must see each lookup that an instantiation at a header's end depends on.
    if (!hasEnded && !sema.getPreprocessor().getCurrentFileLexer()) {
      hasEnded = true;
      for (unsigned kind = 0; kind < NUM_OVERLOADED_OPERATORS; ++kind) noteDeclared(OverloadedOperatorKind(kind));
    }
    for (const OverloadedOperatorKind kind : std::exchange(stale, {})) index.forget(kind);
    if (!current.insert(&pattern).second) return;
    Rebinder rebinder(pattern, onDevice, index, sema);
    if (const auto* generic = dyn_cast<FunctionTemplateDecl>(&pattern))
      rebinder.traverseResult(*generic->getTemplatedDecl());
    for (Stmt* part : parts) rebinder.TraverseStmt(part);
  }

  Sema& sema;
  operator_lookup::Index index;
  llvm::SmallVector<OverloadedOperatorKind> stale;
  llvm::DenseSet<const Decl*> current;  // the patterns that know of every operator so far
  bool isBusy = false, hasEnded = false;
};

class Consumer : public SemaConsumer, ASTMutationListener {
  void InitializeSema(Sema& sema) override {
    auto owned = std::make_unique<Watcher>(sema);
    watcher = owned.get();
    clang_internals::watchSteps(sema, std::move(owned));
  }

  ASTMutationListener* GetASTMutationListener() override { return this; }

  // A class's friend is declared before it is marked as one, but lies in the class.
  void AddedVisibleDecl(const DeclContext* scope, const Decl* declaration) override {
    const OverloadedOperatorKind kind = cast<NamedDecl>(declaration)->getDeclName().getCXXOverloadedOperator();
    if (kind && watcher && scope->isFileContext() && !declaration->getLexicalDeclContext()->isRecord())
      watcher->noteDeclared(kind);
  }

  Watcher* watcher = nullptr;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getLangOpts().CUDAIsDevice ? std::make_unique<Consumer>() : nullptr;
}
}  // namespace warpcc::late_operators
