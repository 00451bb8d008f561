// Stops a GPU's front end after an edit to host code, before it instantiates the kernels, which can be most of its
// work.
//
// Device functions are always instantiated last. Before that, the outline is taken: all that they and the module can
// depend on, beside the command and the precompiled headers. If it is known, so is the module.
#pragma once

#include <set>

#include "clang/AST/DeclFriend.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Passes/PassBuilder.h"
#include "shared/digest.h"
#include "sema/launch_sizes.h"
#include "sema/outline_text.h"

namespace warpcc::outline {
class Consumer : public SemaConsumer {
 public:
  Consumer(CompilerInstance& compiler, Options& options, const launch_sizes::Launches& launches)
      : compiler(compiler), context(compiler.getASTContext()), options(options), launches(launches) {
    if (options.outline.empty()) return;
    Preprocessor& lexer = compiler.getPreprocessor();
    auto owned = std::make_unique<Text>(lexer);
    text = owned.get();
    lexer.addPPCallbacks(std::move(owned));
    clang_internals::watchTokens(lexer, [this](const Token& token) {
      if (phase == Parsing) text->see(token);
    });
    compiler.getCodeGenOpts().PassBuilderCallbacks.push_back([this](llvm::PassBuilder& builder) {
      builder.registerPipelineStartEPCallback(
          [this](llvm::ModulePassManager& passes, auto) { passes.addPass(FindTables{{}, *this}); });
      builder.registerOptimizerLastEPCallback(
          [this](llvm::ModulePassManager& passes, auto...) { passes.addPass(Report{{}, *this}); });
    });
  }

 private:
  enum Phase { Parsing, HostInstances, DeviceInstances };
  using Pending = std::pair<ValueDecl*, SourceLocation>;

  struct AtEnd : ExternalSemaSource {
    explicit AtEnd(Consumer& owner) : owner(owner) {}
    void ReadPendingInstantiations(SmallVectorImpl<Pending>& stored) override { owner.instantiate(stored); }
    Consumer& owner;
  };

  // A template that is instantiated while the file is read keeps its result, whatever is declared later.
  struct EarlyStep {
    const Decl* by;
    size_t tokensBefore;
    const Decl* entity;
    SmallVector<TemplateArgument, 2> arguments;
  };

  struct Steps : clang_internals::StepWatcher {
    explicit Steps(Consumer& owner) : owner(owner) {}
    void begin(const Step& step) override {
      const Decl* by = owner.sema->getCurFunctionDecl();
      if (depth == 0) warnings = owner.compiler.getDiagnostics().getNumWarnings();
      if (depth++ > 0 || owner.phase != Parsing || !by || !step.Entity || step.Kind == Step::Memoization) return;
      const bool hasArguments = step.TemplateArgs && step.Kind != Step::DeclaringSpecialMember &&
                                step.Kind != Step::BuildingBuiltinDumpStructCall;
      owner.early.push_back({by, owner.text->size(), step.Entity, {}});
      if (hasArguments) llvm::append_range(owner.early.back().arguments, step.template_arguments());
    }
    // A kernel may need the same instance, and draw its warning once the host no longer does.
    void end(const Step&) override {
      if (--depth == 0 && warnings != owner.compiler.getDiagnostics().getNumWarnings()) owner.text->isComplete = false;
    }
    Consumer& owner;
    unsigned depth = 0, warnings = 0;
  };

  // A message from here on would be lost in a pass that stops.
  struct Report : llvm::PassInfoMixin<Report> {
    static bool isRequired() { return true; }
    llvm::PreservedAnalyses run(llvm::Module&, llvm::ModuleAnalysisManager&) {
      const bool isQuiet = owner.compiler.getDiagnostics().getNumWarnings() == owner.warningsBefore;
      writeFile(owner.compiler.getDiagnostics(), owner.options.outline,
                isQuiet || owner.hasStopped ? owner.digest : "");
      return llvm::PreservedAnalyses::all();
    }
    Consumer& owner;
  };

  // A virtual table gets a trap for each host function that any code calls in vain, even code that the GPU never runs.
  struct FindTables : llvm::PassInfoMixin<FindTables> {
    static bool isRequired() { return true; }
    llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
      for (const llvm::GlobalVariable& table : module.globals())
        if (table.getName().starts_with("_ZTV") && table.hasInitializer() &&
            (table.isConstantUsed() || !table.isDiscardableIfUnused()))
          owner.digest.clear();
      return llvm::PreservedAnalyses::all();
    }
    Consumer& owner;
  };

  void InitializeSema(Sema& begun) override {
    sema = &begun;
    sema->addExternalSource(llvm::makeIntrusiveRefCnt<AtEnd>(*this));
    if (text) clang_internals::watchSteps(begun, std::make_unique<Steps>(*this));
  }

  // Clang announces an instance before it goes on to those that the instance needs.
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (phase == HostInstances) deferDeviceInstances();
    for (const Decl* declaration : group) arrive(declaration);
    return true;
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl* variable) override { arrive(variable); }
  void HandleInterestingDecl(DeclGroupRef) override {}
  void HandleVTable(CXXRecordDecl* record) override { note(record); }

  // A class can define a function that is found without it, and so leave a trace of having been instantiated.
  void HandleTagDeclDefinition(TagDecl* type) override {
    const auto* record = dyn_cast<CXXRecordDecl>(type);
    if (!text || phase == DeviceInstances || !record || record->isInvalidDecl() ||
        !record->getTemplateInstantiationPattern())
      return;
    const auto takesClass = [&](const ParmVarDecl* parameter) {
      return declaresSameEntity(parameter->getType().getNonReferenceType()->getAsCXXRecordDecl(), record);
    };
    for (const FriendDecl* each : record->friends())
      if (const FunctionDecl* function = each->getFriendDecl() ? each->getFriendDecl()->getAsFunction() : nullptr;
          function && function->isThisDeclarationInstantiatedFromAFriendDefinition() &&
          (function->getPreviousDecl() || llvm::none_of(function->parameters(), takesClass)))
        note(record);
  }

  void HandleTranslationUnit(ASTContext&) override {
    if (hasStopped) compiler.getDiagnostics().setSuppressAllDiagnostics(false);
  }

  void note(const NamedDecl* declaration) {
    if (text && phase != DeviceInstances) noted.push_back(declaration);
  }

  void arrive(const Decl* declaration) {
    const auto* function = dyn_cast<FunctionDecl>(declaration);
    const auto* variable = dyn_cast<VarDecl>(declaration);
    const Decl* pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
    if (!text || declaration->isInvalidDecl() || declaration->isTemplated()) return;
    // The GPU has come to use a plain function after all.
    if (phase == DeviceInstances && (text->plain.contains(pattern) || text->plain.contains(function))) digest.clear();
    if ((pattern || (variable && variable->getTemplateInstantiationPattern())) && phase != DeviceInstances)
      instances.push_back(cast<NamedDecl>(declaration));
  }

  void deferDeviceInstances() {
    llvm::erase_if(sema->PendingInstantiations, [&](const Pending& pending) {
      const auto* function = dyn_cast<FunctionDecl>(pending.first);
      return function && isOnlyOnDevice(function) && (deferred.push_back(pending), true);
    });
  }

  // Clang puts those of a precompiled header first, and instantiates whatever is left here.
  void instantiate(SmallVectorImpl<Pending>& stored) {
    if (phase != Parsing) return;
    phase = HostInstances;
    for (const Pending& pending : stored)
      if (auto* function = dyn_cast<FunctionDecl>(pending.first)) function->setInstantiationIsPending(true);
    sema->PendingInstantiations.insert(sema->PendingInstantiations.begin(), stored.begin(), stored.end());
    deferDeviceInstances();
    sema->PerformPendingInstantiations();
    phase = DeviceInstances;
    DiagnosticsEngine& engine = compiler.getDiagnostics();
    if (text && text->isComplete && !engine.hasErrorOccurred()) digest = take();
    warningsBefore = engine.getNumWarnings();
    stored.clear();
    if (!(hasStopped = !digest.empty() && llvm::is_contained(options.known, digest))) return stored.append(deferred);
    options.stop = true;
    engine.setSuppressAllDiagnostics(true);
  }

  std::string nameOf(const Decl* declaration) const {
    std::string name;
    llvm::raw_string_ostream out(name);
    PrintingPolicy whole = context.getPrintingPolicy();
    whole.SuppressDefaultTemplateArgs = whole.UsePreferredNames = false;
    whole.SuppressInlineNamespace = unsigned(PrintingPolicy::SuppressInlineNamespaceMode::None);
    whole.PrintAsCanonical = whole.AlwaysIncludeTypeForTemplateArgument = whole.EntireContentsOfLargeArray = true;
    if (const auto* named = dyn_cast<NamedDecl>(declaration))
      named->getNameForDiagnostic(out, whole, /*Qualified=*/true);
    if (const auto* function = dyn_cast<FunctionDecl>(declaration)) function->getType().print(out, whole);
    return name;
  }

  std::set<std::string> earlyInstances(ArrayRef<size_t> declaring) const {
    std::set<std::string> names;
    for (const EarlyStep& step : early)
      if (const size_t seen = llvm::lower_bound(declaring, step.tokensBefore) - declaring.begin();
          text->plain.contains(step.by) && seen < declaring.size()) {
        std::string name = llvm::utostr(seen) + " " + nameOf(step.entity);
        llvm::raw_string_ostream out(name);
        printTemplateArgumentList(out, step.arguments, context.getPrintingPolicy());
        names.insert(name);
      }
    return names;
  }

  // What Clang looks at for its warnings at the end of the file.
  void writeUses(llvm::raw_ostream& out) const {
    for (auto each = sema->UnusedFileScopedDecls.begin(nullptr, /*LocalOnly=*/true);
         each != sema->UnusedFileScopedDecls.end(); ++each)
      out << (*each)->isUsed() << (*each)->isReferenced();
    SmallVector<std::pair<NamedDecl*, SourceLocation>> undefined;
    sema->getUndefinedButUsed(undefined);
    for (const auto& [used, place] : undefined) out << nameOf(used) << '\n';
    out << llvm::count_if(sema->UnusedLocalTypedefNameCandidates,
                          [](const Decl* name) { return !name->isReferenced(); })
        << ' ' << sema->UnusedPrivateFields.size() << ' ' << sema->DeleteExprs.size() << '\n';
  }

  std::string take() {
    std::string outline;
    llvm::raw_string_ostream out(outline);
    for (const std::string& name : earlyInstances(text->write(out, *context.getTranslationUnitDecl())))
      out << name << '\n';
    for (const std::string& line : launches.notes(context)) out << line << '\n';
    writeUses(out);
    llvm::copy_if(instances, std::back_inserter(noted),
                  [&](const Decl* instance) { return context.DeclMustBeEmitted(instance); });
    llvm::append_range(noted, context.CUDADeviceVarODRUsedByHost);
    llvm::append_range(noted, context.CUDAExternalDeviceDeclODRUsedByHost);
    std::set<std::string> names;
    ASTNameGenerator symbols(context);
    for (const NamedDecl* declaration : noted) names.insert(nameOf(declaration) + symbols.getName(declaration));
    for (const std::string& name : names) out << name << '\n';
    for (const auto [function, place] : deferred) out << nameOf(function) << symbols.getName(function) << '\n';
    return digestOf(outline);
  }

  CompilerInstance& compiler;
  ASTContext& context;
  Options& options;
  const launch_sizes::Launches& launches;
  Sema* sema = nullptr;
  Text* text = nullptr;  // set if the outline is wanted
  Phase phase = Parsing;
  SmallVector<Pending> deferred;
  std::vector<EarlyStep> early;
  SmallVector<const NamedDecl*> instances, noted;
  std::string digest;  // empty if the outline does not tell the module
  unsigned warningsBefore = 0;
  bool hasStopped = false;
};
}  // namespace warpcc::outline
