// A precompiled header may instantiate its templates at its own end, where a plain compile waits for the end of the
// source. That is the same only if nothing comes between that an instantiation could have seen: an overload, a
// specialization, or the definition of what was only declared. Such a declaration is an error here, on which warpcc
// compiles again, and from then on precompiles that source's headers without instantiating.

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclFriend.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateDeduction.h"
#include "llvm/ADT/StringSet.h"
#include "pch/early_lookups.h"
#include "pch/extensions.h"
#include "pch/scope_lambdas.h"
#include "shared/carrier.h"

namespace warpcc::late_declarations {
using namespace clang;

// A header that has instantiated templates has a carrier with the lookups that this took.
constexpr llvm::StringLiteral kind = "lookups";

// Tells which declarations the headers' instantiations could have depended on.
class Dependence {
 public:
  explicit Dependence(Sema& sema) : sema(sema) {
    for (Decl* carrier : carrier::findAll(sema.getASTContext(), kind))
      lookupLists.push_back(carrier->getAttr<AnnotateAttr>()->getAnnotation());
  }

  bool isPossible() const { return !lookupLists.empty(); }

  bool on(Decl* late) {
    if (auto* partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(late)) return onPartial(*partial);
    if (auto* partial = dyn_cast<VarTemplatePartialSpecializationDecl>(late)) return onPartial(*partial);
    if (auto* generic = dyn_cast<RedeclarableTemplateDecl>(late); generic && addsDefault(*generic)) return true;
    if (auto* generic = dyn_cast<VarTemplateDecl>(late)) return on(generic->getTemplatedDecl());
    if (auto* variable = dyn_cast<VarDecl>(late)) return completes(*variable);
    if (auto* names = dyn_cast<UsingDecl>(late))
      return llvm::any_of(names->shadows(), [&](UsingShadowDecl* shadow) {
        FunctionDecl* function = shadow->getTargetDecl()->getAsFunction();
        return function && wasLookedUp(*function, names->getDeclContext());
      });
    FunctionDecl* function = late->getAsFunction();
    if (!function || function->isTemplateInstantiation()) return false;
    if (function->getFirstDecl()->isFromASTFile()) return !function->isFirstDecl() && addsTo(*function);
    return !isa<CXXMethodDecl>(function) && !function->isFunctionTemplateSpecialization() &&
           wasLookedUp(*function, function->getDeclContext());
  }

  // Nothing records who has asked whether a plain class is complete, or what an enumeration holds.
  bool onDefinition(const TagDecl& tag) {
    if (isScopeLambda(tag)) return wasNoted(early_lookups::textOfLambda(tag));
    const auto* record = dyn_cast<CXXRecordDecl>(&tag);
    if (record && llvm::any_of(record->friends(), mayDefineEarlyFunction)) return true;
    if (!tag.getFirstDecl()->isFromASTFile()) return false;
    if (ClassTemplateDecl* generic = record ? record->getDescribedClassTemplate() : nullptr;
        generic && generic->getDeclContext()->getRedeclContext()->isFileContext())
      return wasNoted(early_lookups::textOf(*generic)) || wereGuidesLookedUp(*generic);
    return !isTemplateInstantiation(record               ? record->getTemplateSpecializationKind()
                                    : isa<EnumDecl>(tag) ? cast<EnumDecl>(tag).getTemplateSpecializationKind()
                                                         : TSK_Undeclared);
  }

  // Gives a partial specialization that an early instance would have taken. That is asked at the end, as a plain
  // compile does: sooner, its condition could lack a declaration, and Clang would keep that answer.
  const Decl* chosenPartial() const {
    for (const auto& [partial, matches] : trials)
      if (matches()) return partial;
    return nullptr;
  }

 private:
  static bool mayDefineEarlyFunction(const FriendDecl* befriended) {
    const FunctionDecl* function = befriended->getFriendDecl() ? befriended->getFriendDecl()->getAsFunction() : nullptr;
    return function && function->getFirstDecl()->isFromASTFile() && function->isInlined() &&
           !function->getFirstDecl()->hasBody() &&
           (function->isConstexpr() || function->getDeclaredReturnType()->getContainedDeducedType());
  }

  static bool addsDefault(const RedeclarableTemplateDecl& generic) {
    const RedeclarableTemplateDecl* earlier = generic.getPreviousDecl();
    return earlier && generic.getFirstDecl()->isFromASTFile() &&
           llvm::any_of(*generic.getTemplateParameters(), [](NamedDecl* parameter) {
             const auto isOwn = [](const auto* typed) {
               return typed && typed->hasDefaultArgument() && !typed->defaultArgumentWasInherited();
             };
             return isOwn(dyn_cast<TemplateTypeParmDecl>(parameter)) ||
                    isOwn(dyn_cast<NonTypeTemplateParmDecl>(parameter)) ||
                    isOwn(dyn_cast<TemplateTemplateParmDecl>(parameter));
           });
  }

  static bool completes(const VarDecl& variable) {
    const VarDecl* first = variable.getFirstDecl();
    if (!first->isFromASTFile()) return false;
    if (variable.isTemplated()) return variable.isThisDeclarationADefinition() == VarDecl::Definition;
    return first->getType()->isIncompleteArrayType() ||
           (variable.hasInit() && variable.mightBeUsableInConstantExpressions(variable.getASTContext()));
  }

  // Whether a function of the headers' gets what its callers would have had to know.
  bool addsTo(FunctionDecl& function) {
    if (function.isThisDeclarationADefinition() &&
        (function.isConstexpr() || function.getDeclaredReturnType()->getContainedDeducedType()))
      return true;
    const FunctionDecl* earlier = function.getPreviousDecl();
    if (function.getMinRequiredArguments() < earlier->getMinRequiredArguments()) return true;
    if (earlier->getFriendObjectKind() == Decl::FOK_Undeclared && !isa<CXXMethodDecl>(function) &&
        wasLookedUp(function, function.getDeclContext()))
      return true;  // it was a hidden friend
    const auto isNew = [&](const Attr* added) {
      return llvm::none_of(earlier->attrs(), [&](const Attr* old) { return old->getKind() == added->getKind(); });
    };
    return llvm::any_of(function.attrs(), isNew) && wasLookedUp(function, function.getDeclContext());
  }

  bool wasLookedUp(const FunctionDecl& function, const DeclContext* scope) {
    return wasNoted(early_lookups::textOf(function.getDeclName(), scope));
  }

  // The deduction of a class's arguments needs its constructors, and no instance.
  bool wereGuidesLookedUp(ClassTemplateDecl& generic) {
    return wasNoted(early_lookups::textOf(sema.Context.DeclarationNames.getCXXDeductionGuideName(&generic),
                                          generic.getDeclContext()));
  }

  bool wasNoted(StringRef line) {
    if (lookups.empty())
      for (const StringRef list : lookupLists) lookups.insert_range(llvm::split(list, '\n'));
    return lookups.contains(line);
  }

  template <class Partial>
  bool onPartial(Partial& partial) {
    if (!partial.getSpecializedTemplate()->getFirstDecl()->isFromASTFile()) return false;
    if (partial.getDeclContext()->isDependentContext()) return true;  // its instances lie in those of its class
    for (auto* instance : partial.getSpecializedTemplate()->specializations())
      // A class chooses when it is completed, and a variable when it is named.
      if (instance->isFromASTFile() && !instance->isExplicitSpecialization() &&
          (isa<VarDecl>(instance) || instance->getSpecializationKind() != TSK_Undeclared))
        trials.emplace_back(&partial, [this, &partial, instance] {
          sema::TemplateDeductionInfo deduced(partial.getLocation());
          return sema.DeduceTemplateArguments(&partial, instance->getTemplateArgs().asArray(), deduced) ==
                 TemplateDeductionResult::Success;
        });
    return false;
  }

  Sema& sema;
  llvm::SmallVector<StringRef> lookupLists;
  llvm::StringSet<> lookups;
  std::vector<std::pair<const Decl*, std::function<bool()>>> trials;
};

// Sees the steps that Sema takes once a header's text has ended.
class EndWatcher : public clang_internals::StepWatcher {
 public:
  EndWatcher(Preprocessor& lexer, std::function<void(const Step&)> see) : lexer(lexer), see(std::move(see)) {}

 private:
  void begin(const Step& step) override {
    if (hasEnded |= !lexer.getCurrentFileLexer()) see(step);
  }
  void end(const Step&) override {}

  Preprocessor& lexer;
  std::function<void(const Step&)> see;
  bool hasEnded = false;
};

class Consumer : public SemaConsumer, ASTMutationListener {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {}

 private:
  void InitializeSema(Sema& sema) override {
    if (dependence.emplace(sema); !dependence->isPossible()) dependence.reset();
    if (!isPrecompiling(compiler) || !sema.getLangOpts().PCHInstantiateTemplates) return;
    clang_internals::watchSteps(
        sema, std::make_unique<EndWatcher>(sema.getPreprocessor(), [this](const auto& step) { record(step.Entity); }));
  }

  void record(const Decl* instance) {
    if (!recorder) {
      warningsBefore = compiler.getDiagnosticClient().getNumWarnings();
      recorder = llvm::makeIntrusiveRefCnt<early_lookups::Recorder>(compiler.getASTContext(), compiler.getASTReader());
      recorder->start();
    }
    recorder->noteInstance(instance);
  }

  ASTMutationListener* GetASTMutationListener() override { return this; }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) check(declaration);
    return true;
  }

  void HandleInterestingDecl(DeclGroupRef group) override {
    for (Decl* declaration : group)
      if (auto* function = dyn_cast<FunctionDecl>(declaration);
          function && function->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
        instances.push_back(function);
      else if (auto* variable = dyn_cast<VarDecl>(declaration);
               variable && variable->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
        variables.push_back(variable);
  }

  void CompletedTagDefinition(const TagDecl* tag) override {
    if (dependence && dependence->onDefinition(*tag)) refuse(*tag);
    if (recorder && isScopeLambda(*tag)) recorder->noteLambda(*tag);
  }

  void check(Decl* late) {
    if (!dependence || late->isFromASTFile() || late->isInvalidDecl()) return;
    if (isa<NamespaceDecl, LinkageSpecDecl>(late))
      for (Decl* member : cast<DeclContext>(late)->noload_decls()) check(member);
    else if (dependence->on(late))
      refuse(*late);
  }

  void HandleTranslationUnit(ASTContext& context) override {
    if (const Decl* partial = dependence ? dependence->chosenPartial() : nullptr) refuse(*partial);
    // After "extern template" a plain compile would not have instantiated these.
    for (const FunctionDecl* function : instances)
      if (dependence && function->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration)
        refuse(*function);
    for (const VarDecl* variable : variables)
      if (dependence &&
          variable->getFirstDecl()->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration)
        refuse(*variable);
    if (!recorder) return;
    carrier::attach(carrier::add(context, kind), recorder->finish());
    // They would come before the source's own, and name another place as their cause.
    if (compiler.getDiagnosticClient().getNumWarnings() != warningsBefore)
      refusePrecompiled(context.getDiagnostics(), {}, "its templates draw warnings");
  }

  void refuse(const Decl& late) {
    refusePrecompiled(compiler.getDiagnostics(), late.getLocation(), "its templates were instantiated without it");
  }

  CompilerInstance& compiler;
  std::optional<Dependence> dependence;
  llvm::SmallVector<const FunctionDecl*> instances;
  llvm::SmallVector<const VarDecl*> variables;
  llvm::IntrusiveRefCntPtr<early_lookups::Recorder> recorder;
  unsigned warningsBefore = 0;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return std::make_unique<Consumer>(compiler);
}
}  // namespace warpcc::late_declarations
