// A precompiled header instantiates its templates at its own end, where a plain compile waits for the
// end of the source. So an overload, a partial specialization or a variable's definition that the source
// gives afterwards would silently go unused. Such a declaration is an error here, on which warpcc
// compiles again without the header.

#include "shared/carrier.h"
#include "pch/extensions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateDeduction.h"

#include <set>

namespace warpcc::precompiled_instantiations {
using namespace clang;

// A header's carrier lists its argument-dependent lookups.
constexpr llvm::StringLiteral Kind = "lookups";

static std::string lookupText(DeclarationName Name, const DeclContext* Scope) {
  while (!Scope->isFileContext() || Scope->isInlineNamespace()) Scope = Scope->getParent();
  const auto* Space = dyn_cast<NamespaceDecl>(Scope);
  return "\n" + (Space ? Space->getQualifiedNameAsString() : "") + " " + Name.getAsString() + "\n";
}

class Consumer : public SemaConsumer {
 public:
  explicit Consumer(bool Precompiling) : Precompiling(Precompiling) {}

  void InitializeSema(Sema& S) override {
    Actions = &S;
    for (Decl* Carrier : carrier::findAll(S.getASTContext(), Kind))
      Earlier.push_back(Carrier->getAttr<AnnotateAttr>()->getAnnotation());
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl* Member : Group) {
      auto* Function = dyn_cast<FunctionDecl>(Member);
      if (!Function || !Function->isTemplateInstantiation())
        check(Member);
      else if (Precompiling)
        Instantiated.push_back(Function);
    }
    return true;
  }

  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext& Context) override {
    if (!Precompiling) return;
    while (!Instantiated.empty()) noteLookups(Instantiated.pop_back_val());
    std::set<std::string> Sorted;
    for (auto [Name, Scope] : Lookups) Sorted.insert(lookupText(Name, Scope));
    carrier::attach(carrier::add(Context, Kind), llvm::join(Sorted, ""));
  }

 private:
  void noteLookups(FunctionDecl* Function) {
    llvm::SmallVector<Stmt*> Left = {Function->getBody()};
    if (auto* Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (CXXCtorInitializer* Initializer : Constructor->inits()) Left.push_back(Initializer->getInit());
    while (!Left.empty()) {
      Stmt* Statement = Left.pop_back_val();
      if (!Statement) continue;
      llvm::append_range(Left, Statement->children());
      if (auto* Call = dyn_cast<CallExpr>(Statement); Call && !Call->isInstantiationDependent()) noteLookup(Call);
      if (auto* Binary = dyn_cast<BinaryOperator>(Statement))
        noteBuiltIn(*Binary, BinaryOperator::getOverloadedOperator(Binary->getOpcode()));
      if (auto* Unary = dyn_cast<UnaryOperator>(Statement))
        noteBuiltIn(*Unary, UnaryOperator::getOverloadedOperator(Unary->getOpcode()));
    }
  }

  void noteLookup(CallExpr* Call) {
    auto* Callee = dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreImpCasts());
    if (!Callee || Callee->hasQualifier() || !isa<FunctionDecl>(Callee->getDecl()) || Callee->getDecl()->isImplicit())
      return;
    if (isa<CXXMethodDecl>(Callee->getDecl()) && !isa<CXXOperatorCallExpr>(Call)) return;
    llvm::SmallVector<Expr*> Arguments;
    for (Expr* Argument : Call->arguments())
      if (!Argument->isDefaultArgument()) Arguments.push_back(Argument->IgnoreUnlessSpelledInSource());
    noteLookup(Callee->getDecl()->getDeclName(), Call->getExprLoc(), Arguments);
  }

  // A built-in operator on an enumeration, or on a class that converts, gives way to an overload.
  void noteBuiltIn(Expr& Operation, OverloadedOperatorKind Operator) {
    if (Operator == OO_None || Operation.isInstantiationDependent()) return;
    llvm::SmallVector<Expr*> Operands;
    for (Stmt* Operand : Operation.children()) Operands.push_back(cast<Expr>(Operand)->IgnoreUnlessSpelledInSource());
    if (llvm::any_of(Operands, [](Expr* Operand) { return Operand->getType()->isOverloadableType(); }))
      noteLookup(Actions->getASTContext().DeclarationNames.getCXXOperatorName(Operator), Operation.getExprLoc(),
                 Operands);
  }

  void noteLookup(DeclarationName Name, SourceLocation At, llvm::ArrayRef<Expr*> Arguments) {
    Sema::AssociatedNamespaceSet Scopes;
    Sema::AssociatedClassSet Classes;
    Actions->FindAssociatedClassesAndNamespaces(At, Arguments, Scopes, Classes);
    for (DeclContext* Scope : Scopes) Lookups.insert({Name, Scope});
  }

  void check(Decl* Member) {
    if (Earlier.empty() || Member->isFromASTFile() || Member->isInvalidDecl() ||
        Actions->getSourceManager().isInSystemHeader(Member->getLocation()))
      return;
    if (isa<NamespaceDecl, LinkageSpecDecl>(Member))
      for (Decl* Inner : cast<DeclContext>(Member)->noload_decls()) check(Inner);
    if (couldHaveBeenCalled(Member) || definesEarlierVariable(Member) ||
        couldHaveBeenChosen(dyn_cast<ClassTemplatePartialSpecializationDecl>(Member)) ||
        couldHaveBeenChosen(dyn_cast<VarTemplatePartialSpecializationDecl>(Member)))
      Actions->Diag(Member->getLocation(), idOf(contract::notPrecompilable, Actions->getDiagnostics()))
          << "a template there may need it";
  }

  static bool definesEarlierVariable(Decl* Member) {
    auto* Template = dyn_cast<VarTemplateDecl>(Member);
    auto* Variable = Template ? Template->getTemplatedDecl() : dyn_cast<VarDecl>(Member);
    return Variable && Variable->isTemplated() && Variable->getFirstDecl()->isFromASTFile() &&
           Variable->isThisDeclarationADefinition() == VarDecl::Definition;
  }

  bool couldHaveBeenCalled(Decl* Member) const {
    if (auto* Using = dyn_cast<UsingDecl>(Member))
      return llvm::any_of(Using->shadows(), [&](UsingShadowDecl* Shadow) {
        FunctionDecl* Function = Shadow->getTargetDecl()->getAsFunction();
        return Function && couldHaveBeenCalled(Function, Using->getDeclContext());
      });
    FunctionDecl* Function = Member->getAsFunction();
    return Function && !isa<CXXMethodDecl>(Function) && Function->isFirstDecl() &&
           !Function->isFunctionTemplateSpecialization() && couldHaveBeenCalled(Function, Function->getDeclContext());
  }

  bool couldHaveBeenCalled(FunctionDecl* Function, DeclContext* Scope) const {
    // A function that takes one of the source's own types is no better match for the header's.
    for (ParmVarDecl* Parameter : Function->parameters()) {
      const TagDecl* Tag = Parameter->getType().getNonReferenceType()->getPointeeOrArrayElementType()->getAsTagDecl();
      if (Tag && !Tag->getFirstDecl()->isFromASTFile() && !isa<ClassTemplateSpecializationDecl>(Tag)) return false;
    }
    std::string Wanted = lookupText(Function->getDeclName(), Scope);
    return llvm::any_of(Earlier, [&](StringRef Listed) { return Listed.contains(Wanted); });
  }

  template <class Partial>
  bool couldHaveBeenChosen(Partial* Specialization) const {
    if (!Specialization || !Specialization->isFirstDecl()) return false;
    auto Instances = llvm::to_vector(Specialization->getSpecializedTemplate()->specializations());
    return llvm::any_of(Instances, [&](auto* Instance) {
      sema::TemplateDeductionInfo Deduced(Specialization->getLocation());
      return Instance->isFromASTFile() && Instance->getSpecializationKind() == TSK_ImplicitInstantiation &&
             Actions->DeduceTemplateArguments(Specialization, Instance->getTemplateArgs().asArray(), Deduced) ==
                 TemplateDeductionResult::Success;
    });
  }

  bool Precompiling;
  Sema* Actions = nullptr;
  llvm::SmallVector<StringRef> Earlier;
  llvm::SmallVector<FunctionDecl*> Instantiated;
  llvm::DenseSet<std::pair<DeclarationName, DeclContext*>> Lookups;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& Compiler, Options&) {
  return std::make_unique<Consumer>(isPrecompiling(Compiler));
}
}  // namespace warpcc::precompiled_instantiations
