// A precompiled header instantiates its function templates at its own end, where a plain compile waits
// for the end of the source. So an overload or a partial specialization that the source declares
// afterwards would silently go unused. Such a declaration is an error here, on which warpcc compiles
// again without the header.

#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateDeduction.h"

#include <set>

namespace warpcc::precompiled_instantiations {
using namespace clang;

// Each header of a chain has a hidden declaration, whose annotation lists its argument-dependent lookups.
constexpr llvm::StringLiteral CarrierName = "__warpcc_precompiled_lookups";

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
    ASTContext& Context = S.getASTContext();
    while (auto* Carrier = Context.getTranslationUnitDecl()->lookup(carrierName()).find_first<TypedefDecl>())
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
    TranslationUnitDecl* Unit = Context.getTranslationUnitDecl();
    auto* Carrier =
        TypedefDecl::Create(Context, Unit, {}, {}, carrierName(), Context.getTrivialTypeSourceInfo(Context.VoidTy));
    Carrier->setImplicit();
    Carrier->addAttr(AnnotateAttr::CreateImplicit(Context, llvm::join(Sorted, ""), nullptr, 0));
    Unit->addDecl(Carrier);
  }

 private:
  IdentifierInfo* carrierName() const {
    return &Actions->getASTContext().Idents.get((CarrierName + llvm::Twine(Earlier.size())).str());
  }

  void noteLookups(FunctionDecl* Function) {
    llvm::SmallVector<Stmt*> Left = {Function->getBody()};
    if (auto* Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (CXXCtorInitializer* Initializer : Constructor->inits()) Left.push_back(Initializer->getInit());
    while (!Left.empty()) {
      Stmt* Statement = Left.pop_back_val();
      if (!Statement) continue;
      llvm::append_range(Left, Statement->children());
      if (auto* Call = dyn_cast<CallExpr>(Statement); Call && !Call->isInstantiationDependent()) noteLookup(Call);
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
    Sema::AssociatedNamespaceSet Scopes;
    Sema::AssociatedClassSet Classes;
    Actions->FindAssociatedClassesAndNamespaces(Call->getExprLoc(), Arguments, Scopes, Classes);
    for (DeclContext* Scope : Scopes) Lookups.insert({Callee->getDecl()->getDeclName(), Scope});
  }

  void check(Decl* Member) {
    if (Earlier.empty() || Member->isFromASTFile() || Member->isInvalidDecl() ||
        Actions->getSourceManager().isInSystemHeader(Member->getLocation()))
      return;
    if (isa<NamespaceDecl, LinkageSpecDecl>(Member))
      for (Decl* Inner : cast<DeclContext>(Member)->noload_decls()) check(Inner);
    auto* Function = Member->getAsFunction();
    if (Function && couldHaveBeenCalled(Function) ||
        couldHaveBeenChosen(dyn_cast<ClassTemplatePartialSpecializationDecl>(Member)) ||
        couldHaveBeenChosen(dyn_cast<VarTemplatePartialSpecializationDecl>(Member)))
      Actions->Diag(Member->getLocation(), Actions->getDiagnostics().getCustomDiagID(
                                               DiagnosticsEngine::Error, "a precompiled template may need this"));
  }

  bool couldHaveBeenCalled(FunctionDecl* Function) const {
    if (isa<CXXMethodDecl>(Function) || !Function->isFirstDecl() || Function->isFunctionTemplateSpecialization())
      return false;
    // A function that takes one of the source's own types is no better match for the header's.
    for (ParmVarDecl* Parameter : Function->parameters()) {
      const TagDecl* Tag = Parameter->getType().getNonReferenceType()->getPointeeOrArrayElementType()->getAsTagDecl();
      if (Tag && !Tag->getFirstDecl()->isFromASTFile() && !isa<ClassTemplateSpecializationDecl>(Tag)) return false;
    }
    std::string Wanted = lookupText(Function->getDeclName(), Function->getDeclContext());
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

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& Compiler, StringRef) override {
    return std::make_unique<Consumer>(Compiler.getFrontendOpts().ProgramAction == frontend::GeneratePCH);
  }
  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

static FrontendPluginRegistry::Add<Action> Registration("warpcc-precompiled-instantiations",
                                                        "finds declarations that come after their use");
}  // namespace warpcc::precompiled_instantiations
