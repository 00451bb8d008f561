// Makes the module the same whether or not a header was precompiled. Clang generates code as declarations arrive, and a
// precompiled header gives them in another order: its templates are instantiated sooner, and the rest is loaded when it
// is named. Here code generation gets nothing until the file has ended, and then gets it in an order that depends only
// on the source.

#include "clang/AST/Attr.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "sema/extensions.h"
#include "sema/private_names.h"
#include "sema/reversed_arguments.h"
#include "shared/carrier.h"
#include "shared/clang_internals.h"

namespace warpcc::emission_order {
using namespace clang;

// Stands before Clang's own consumer, and keeps the declarations from it.
struct Muffler : MultiplexConsumer {
  using MultiplexConsumer::MultiplexConsumer;

  bool HandleTopLevelDecl(DeclGroupRef) override { return true; }
  void HandleInterestingDecl(DeclGroupRef) override {}
  void HandleInlineFunctionDefinition(FunctionDecl*) override {}
  void HandleCXXStaticMemberVarInstantiation(VarDecl*) override {}
  void HandleVTable(CXXRecordDecl*) override {}
};

// In the order in which code generation gets them.
enum Turn { Never, OnDemand, Unnamed, AsWritten, ByName, ForDebugger };

static bool isInstance(const Decl* declaration) {
  if (const auto* function = dyn_cast<FunctionDecl>(declaration)) return function->isTemplateInstantiation();
  const auto* variable = dyn_cast<VarDecl>(declaration);
  return variable && isTemplateInstantiation(variable->getTemplateSpecializationKind());
}

// A precompiled header announces the lambdas of a requires-expression, which never run. Clang would crash on their
// names.
static bool isInRequirement(const Decl* declaration) {
  const DeclContext* scope = declaration->getDeclContext();
  while (scope && !scope->isRequiresExprBody()) scope = scope->getParent();
  return scope;
}

class Consumer : public ASTConsumer {
 public:
  Consumer(CompilerInstance& compiler, const Options& options)
      : compiler(compiler), context(compiler.getASTContext()), options(options) {}

 private:
  static constexpr llvm::StringLiteral kind = "emitted";

  void Initialize(ASTContext&) override {
    for (Decl* carrier : carrier::findAll(context, kind))
      for (NamedDecl* member : carrier::declarations(*carrier->getAttr<AnnotateAttr>())) arrived.insert(member);
    inherited = arrived.size();
    if (isPrecompiling(compiler)) return;
    std::unique_ptr<ASTConsumer>& last = clang_internals::consumersOf(compiler).back();
    generator = last.get();
    last = std::make_unique<Muffler>(std::move(last));
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) add(declaration);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl* function) override { add(function); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl* variable) override { add(variable); }
  void HandleVTable(CXXRecordDecl* record) override { tables.insert(record); }

  void add(Decl* declaration) {
    if (declaration->isTemplated() || isInRequirement(declaration)) return;
    if (generating && isDevice()) symbols.settle(declaration);
    // Code generation loads what it names, and must have each definition before it asks for it.
    if (arrived.insert(declaration) && generating && turnOf(declaration) != Never) generate(declaration);
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(declaration))
      for (Decl* member : cast<DeclContext>(declaration)->noload_decls())
        if (!isa<CXXRecordDecl>(declaration) || isa<VarDecl, CXXRecordDecl, OMPThreadPrivateDecl>(member)) add(member);
    if (auto* function = dyn_cast<FunctionDecl>(declaration); function && describesDeviceCode())
      for (Decl* local : function->noload_decls())
        if (isDynamicShared(local)) add(local);
  }

  void generate(Decl* declaration) {
    if (isDynamicShared(declaration))
      generator->CompleteExternalDeclaration(cast<VarDecl>(declaration));
    else
      generator->HandleTopLevelDecl(DeclGroupRef(declaration));
    // The host's own symbol is known by now, and stays. Only the name that it registers changes.
    if (!isDevice()) symbols.settle(declaration);
  }

  bool isDevice() const { return context.getLangOpts().CUDAIsDevice; }

  bool describesDeviceCode() const { return isDevice() && compiler.getCodeGenOpts().hasReducedDebugInfo(); }

  // Clang describes to a debugger only the variables that a file defines, and no file defines these.
  bool isDynamicShared(const Decl* declaration) const {
    const auto* variable = dyn_cast<VarDecl>(declaration);
    return variable && describesDeviceCode() && variable->hasAttr<CUDASharedAttr>() && variable->hasExternalStorage() &&
           variable->getType()->isIncompleteArrayType();
  }

  Turn turnOf(Decl* declaration) const {
    if (const auto* function = dyn_cast<FunctionDecl>(declaration)) {
      if (!context.DeclMustBeEmitted(function)) return function->doesThisDeclarationHaveABody() ? OnDemand : Never;
      return isInstance(function) || function->isInlined() ? ByName : AsWritten;
    }
    if (isDynamicShared(declaration)) return ByName;
    if (const auto* variable = dyn_cast<VarDecl>(declaration)) {
      const bool isDefinition = variable->isThisDeclarationADefinition() == VarDecl::Definition;
      if (isDefinition && !isInstance(variable) && variable->hasInit() && !variable->hasConstantInitialization())
        return AsWritten;
      if (!context.DeclMustBeEmitted(variable)) return isDefinition ? OnDemand : Never;
      return isInstance(variable) || variable->isInline() || forced.contains(variable) ? ByName : AsWritten;
    }
    if (!isa<NamedDecl>(declaration))
      return isa<LinkageSpecDecl, ExportDecl, StaticAssertDecl, EmptyDecl>(declaration) ? Never : Unnamed;
    return isForDebugger(declaration) ? ForDebugger : Never;
  }

  bool isForDebugger(const Decl* declaration) const {
    const CodeGenOptions& generation = compiler.getCodeGenOpts();
    if (!generation.hasReducedDebugInfo()) return false;
    if (const auto* instance = dyn_cast<ClassTemplateSpecializationDecl>(declaration))
      return instance->getSpecializationKind() == TSK_ExplicitInstantiationDefinition;
    return isa<BaseUsingDecl, UsingDirectiveDecl, NamespaceAliasDecl>(declaration) ||
           (isa<TypeDecl>(declaration) && generation.hasMaybeUnusedDebugInfo());
  }

  void HandleTranslationUnit(ASTContext&) override {
    if (context.getDiagnostics().hasErrorOccurred()) return;
    if (isPrecompiling(compiler)) return precompile();
    if (options.stop && options.save.empty()) return;  // nobody wants the module
    if (isDevice()) orderHostUses();
    llvm::SmallVector<Decl*> turns[ForDebugger + 1];
    size_t sorted = 0;
    const auto sortArrivals = [&] {
      for (; sorted < arrived.size(); ++sorted) turns[turnOf(arrived[sorted])].push_back(arrived[sorted]);
    };
    sortArrivals();
    if (options.reversedArguments)
      reversed_arguments::applyFrom(
          context, llvm::to_vector_of<Decl*>(llvm::concat<Decl* const>(turns[AsWritten], turns[ByName])));
    sortArrivals();
    sortByName(turns[ByName]);
    auto records = llvm::to_vector_of<Decl*>(tables);
    sortByName(records);
    sortArrivals();
    for (size_t next = 0; isDevice() && next < arrived.size(); ++next) symbols.settle(arrived[next]);
    sortArrivals();
    generating = true;
    for (const auto& turn : llvm::drop_begin(turns))
      for (Decl* declaration : turn) generate(declaration);
    for (Decl* record : records) generator->HandleVTable(cast<CXXRecordDecl>(record));
  }

  // Clang would emit the variables that only the host names in the order of their addresses.
  void orderHostUses() {
    for (const VarDecl* used : llvm::to_vector(context.CUDADeviceVarODRUsedByHost))
      if (VarDecl* definition = const_cast<VarDecl*>(used)->getDefinition();
          definition && definition->isFileVarDecl()) {
        const bool isDue = context.DeclMustBeEmitted(definition);
        if (isDue && definition->isExternallyVisible()) continue;
        forced.insert(
            definition);  // a static one is due only since that use, which may lie behind a precompiled header
        if (!isDue) definition->addAttr(UsedAttr::CreateImplicit(context));
        add(definition);
      }
    llvm::SmallVector<Decl*> externals;
    for (const ValueDecl* used : context.CUDAExternalDeviceDeclODRUsedByHost.takeVector())
      externals.push_back(const_cast<ValueDecl*>(used));
    sortByName(externals);
    for (Decl* used : externals) context.CUDAExternalDeviceDeclODRUsedByHost.insert(cast<ValueDecl>(used));
  }

  void sortByName(llvm::MutableArrayRef<Decl*> declarations) const {
    ASTNameGenerator names(context);
    const std::unique_ptr<MangleContext> types(context.createMangleContext());
    llvm::SmallVector<std::pair<std::string, Decl*>> named;
    for (Decl* declaration : declarations) {
      llvm::raw_string_ostream name(named.emplace_back("", declaration).first);
      if (const auto* record = dyn_cast<CXXRecordDecl>(declaration))
        types->mangleCanonicalTypeName(context.getCanonicalTagType(record), name);
      else
        names.writeName(declaration, name);
    }
    llvm::stable_sort(named, llvm::less_first());
    llvm::copy(llvm::make_second_range(named), declarations.begin());
  }

  // Clang itself loads the unnamed ones at the start, in their order.
  void precompile() {
    llvm::SmallVector<NamedDecl*> due;
    for (size_t next = inherited; next < arrived.size(); ++next)
      if (turnOf(arrived[next]) >= AsWritten) due.push_back(cast<NamedDecl>(arrived[next]));
    carrier::attachDeclarations(carrier::add(context, kind), due);
  }

  CompilerInstance& compiler;
  ASTContext& context;
  const Options& options;
  ASTConsumer* generator = nullptr;
  llvm::SetVector<Decl*> arrived;
  size_t inherited = 0;
  llvm::SetVector<CXXRecordDecl*> tables;
  llvm::DenseSet<const Decl*> forced;
  private_names::Symbols symbols;
  bool generating = false;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  return std::make_unique<Consumer>(compiler, options);
}
}  // namespace warpcc::emission_order
