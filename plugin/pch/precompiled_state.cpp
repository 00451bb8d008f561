// Carries across a precompiled header the state that Clang does not store in one:
//  - the numbers given to lambdas in namespaces and classes, without which two kernels get one name;
//  - the device variables and kernels that only host code uses, which would be dropped;
//  - messages that are due only if a function is emitted, which would be forgotten;
//  - which classes of an earlier header must be complete, without which debug information only declares them;
//  - the functions that a consteval call has made immediate, which would be left to run time;
//  - which named sections are writable, without which a __managed__ variable becomes a constant.

#include "shared/carrier.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/MangleNumberingContext.h"
#include "pch/extensions.h"
#include "pch/scope_lambdas.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

namespace warpcc::precompiled_state {
using namespace clang;

constexpr llvm::StringLiteral Kind = "state", RequiredKind = "required";
constexpr llvm::StringLiteral Lambdas = "lambdas";
constexpr llvm::StringLiteral Variables = "variables used by the host";
constexpr llvm::StringLiteral Externals = "externals used by the host";
constexpr llvm::StringLiteral Unemittable = "functions with deferred errors";
constexpr llvm::StringLiteral Escalated = "immediate functions";
constexpr llvm::StringLiteral Section = "section ";  // then its flags, a space and its name

class Consumer : public SemaConsumer, ASTMutationListener {
 public:
  Consumer(bool Precompiling, bool ForDebugger) : Precompiling(Precompiling), ForDebugger(ForDebugger) {}

  // The header's variables are emitted before Sema starts, so their sections cannot wait for it.
  void Initialize(ASTContext& Context) override {
    for (Decl* Carrier : carrier::findAll(Context, RequiredKind))
      for (NamedDecl* Class : carrier::declarations(*Carrier->getAttr<AnnotateAttr>()))
        cast<TagDecl>(Class)->setCompleteDefinitionRequired();
    for (Decl* Carrier : carrier::findAll(Context, Kind))
      for (const auto* Group : Carrier->specific_attrs<AnnotateAttr>()) {
        StringRef Name = Group->getAnnotation();
        if (Name.consume_front(Section))
          restoreSection(Context, Name, *Group);
        else
          Stored.push_back(Group);
      }
  }

  void InitializeSema(Sema& S) override {
    Actions = &S;
    for (const AnnotateAttr* Group : Stored)
      for (ValueDecl* Member : carrier::members(*Group)) restore(Group->getAnnotation(), Member);
  }

  void HandleTagDeclRequiredDefinition(const TagDecl* Class) override {
    if (Class->isFromASTFile()) Required.push_back(const_cast<TagDecl*>(Class));
  }

  ASTMutationListener* GetASTMutationListener() override { return Precompiling ? this : nullptr; }

  // Only instances, lambdas and defaulted functions can become immediate.
  void FunctionDefinitionInstantiated(const FunctionDecl* Function) override { MayEscalate.push_back(Function); }
  void CompletedImplicitDefinition(const FunctionDecl* Function) override { MayEscalate.push_back(Function); }
  void CompletedTagDefinition(const TagDecl* Tag) override {
    const auto* Closure = dyn_cast<CXXRecordDecl>(Tag);
    const CXXMethodDecl* Call = Closure && Closure->isLambda() ? Closure->getLambdaCallOperator() : nullptr;
    if (Call) MayEscalate.push_back(Call);
    if (Call && isScopeLambda(*Closure)) Numbered.push_back(Call);
  }

  void HandleTranslationUnit(ASTContext& Context) override {
    // This class is Clang's own, and no header stores anything about it.
    if (auto* List = dyn_cast_or_null<TagDecl>(Context.getVaListTagDecl())) List->setCompleteDefinitionRequired();
    if (!Precompiling) return;
    if (ForDebugger) carrier::attachDeclarations(carrier::add(Context, RequiredKind), Required);
    Decl* Carrier = carrier::add(Context, Kind);
    Group Deferred;
    for (const auto& [Function, Messages] : Actions->DeviceDeferredDiags)
      if (hasMessage(Messages)) Deferred.push_back(Function);
    const auto& Used = Context.CUDADeviceVarODRUsedByHost;
    const auto& External = Context.CUDAExternalDeviceDeclODRUsedByHost;
    attach(Carrier, Lambdas, Numbered);
    attach(Carrier, Variables, Group(Used.begin(), Used.end()));
    attach(Carrier, Externals, Group(External.begin(), External.end()));
    attach(Carrier, Unemittable, Deferred);
    llvm::erase_if(MayEscalate, [](const ValueDecl* Member) {
      return !cast<FunctionDecl>(Member)->BodyContainsImmediateEscalatingExpressions();
    });
    attach(Carrier, Escalated, MayEscalate);
    for (const auto& [Name, Info] : Context.SectionInfos) {
      Group First;
      if (auto* Member = dyn_cast_or_null<ValueDecl>(Info.Decl)) First.push_back(Member);
      attach(Carrier, (Section + llvm::Twine(Info.SectionFlags) + " " + Name).str(), First);
    }
  }

 private:
  using Group = llvm::SmallVector<const ValueDecl*>;

  bool hasMessage(llvm::ArrayRef<PartialDiagnosticAt> Messages) const {
    return llvm::any_of(Messages, [&](const PartialDiagnosticAt& Message) {
      return Actions->getDiagnostics().getDiagnosticLevel(Message.second.getDiagID(), Message.first) >=
             DiagnosticsEngine::Warning;
    });
  }

  void attach(Decl* Carrier, StringRef Name, Group Members) const {
    llvm::erase_if(Members, [&](const ValueDecl* Member) { return Restored.contains(Member); });
    carrier::attach(Carrier, Name, Members);
  }

  static void restoreSection(ASTContext& Context, StringRef Description, const AnnotateAttr& First) {
    auto [Flags, Name] = Description.split(' ');
    ASTContext::SectionInfo& Info = Context.SectionInfos[Name];
    Flags.getAsInteger(10, Info.SectionFlags);
    for (ValueDecl* Member : carrier::members(First)) Info.Decl = Member;
  }

  void restore(StringRef Name, ValueDecl* Member) {
    ASTContext& Context = Actions->getASTContext();
    Restored.insert(Member);
    if (Name == Lambdas) {
      auto* Call = cast<CXXMethodDecl>(Member);
      auto& Numbers = Context.getManglingNumberContext(Call->getParent()->getDeclContext());
      Numbers.getManglingNumber(Call);
      Numbers.getDeviceManglingNumber(Call);
    } else if (Name == Variables) {
      Context.CUDADeviceVarODRUsedByHost.insert(cast<VarDecl>(Member));
    } else if (Name == Externals) {
      Context.CUDAExternalDeviceDeclODRUsedByHost.insert(Member);
    } else if (Name == Escalated) {
      cast<FunctionDecl>(Member)->setBodyContainsImmediateEscalatingExpressions(true);
    } else {
      // On this error warpcc compiles again without the header, which gives the real message.
      unsigned Error = idOf(contract::notPrecompilable, Actions->getDiagnostics());
      Actions->DeviceDeferredDiags[cast<FunctionDecl>(Member)].emplace_back(
          Member->getLocation(), Actions->PDiag(Error) << "this function draws a message on this side");
    }
  }

  bool Precompiling, ForDebugger;
  llvm::SmallVector<NamedDecl*> Required;
  Group Numbered, MayEscalate;
  Sema* Actions = nullptr;
  llvm::SmallVector<const AnnotateAttr*> Stored;
  llvm::DenseSet<const ValueDecl*> Restored;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& Compiler, Options&) {
  return std::make_unique<Consumer>(isPrecompiling(Compiler), Compiler.getCodeGenOpts().hasReducedDebugInfo());
}
}  // namespace warpcc::precompiled_state
