// Lets relocatable code share classes with nvcc's, which expects other symbols for __device__ virtual functions. A
// class's key function is its first virtual one that is not inline, and Clang defines the virtual table only beside
// that.
//  - On a GPU nvcc defines the table only in the files that use it. So each of those gets a copy here too.
//  - On the host nvcc has a stub for each __device__ function, which its tables name and which can be the key function.

#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/SemaConsumer.h"
#include "sema/extensions.h"
#include "shared/carrier.h"
#include "shared/spaces.h"
#include "shared/trap_body.h"

namespace warpcc::virtual_tables {
using namespace clang;

class Consumer : public SemaConsumer {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {}

 private:
  static constexpr llvm::StringLiteral kind = "keyed";

  void HandleTagDeclDefinition(TagDecl* tag) override {
    auto* record = dyn_cast<CXXRecordDecl>(tag);
    if (record && !record->isDependentContext() && !record->isInvalidDecl() && record->isPolymorphic() &&
        !isTemplateInstantiation(record->getTemplateSpecializationKind()) &&
        llvm::any_of(record->methods(), [](const CXXMethodDecl* method) {
          return method->isVirtual() && method->hasAttr<CUDADeviceAttr>() && !method->isInlined();
        }))
      candidates.push_back(record);
  }

  void HandleTranslationUnit(ASTContext& context) override {
    if (isPrecompiling(compiler)) carrier::attachDeclarations(carrier::add(context, kind), candidates);
  }

  // Sema asks this once, after the last instantiation and while it can still look names up.
  struct AtEnd : ExternalSemaSource {
    explicit AtEnd(Consumer& owner) : owner(owner) {}
    void ReadDeclsToCheckForDeferredDiags(llvm::SmallSetVector<Decl*, 4>&) override { owner.finish(); }
    Consumer& owner;
  };

  void InitializeSema(Sema& sema) override {
    if (!isPrecompiling(compiler)) sema.addExternalSource(llvm::makeIntrusiveRefCnt<AtEnd>(*this));
  }

  void finish() {
    ASTContext& context = compiler.getASTContext();
    if (context.getDiagnostics().hasErrorOccurred()) return;
    llvm::SmallVector<NamedDecl*> all;
    for (Decl* earlier : carrier::findAll(context, kind))
      llvm::append_range(all, carrier::declarations(*earlier->getAttr<AnnotateAttr>()));
    llvm::append_range(all, candidates);
    for (NamedDecl* record : all)
      if (context.getLangOpts().CUDAIsDevice)
        copyTable(cast<CXXRecordDecl>(record));
      else
        defineStubs(cast<CXXRecordDecl>(record));
  }

  void defineStubs(CXXRecordDecl* record) {
    ASTContext& context = compiler.getASTContext();
    bool seeksKey = !context.getCurrentKeyFunction(record);
    for (CXXMethodDecl* method : llvm::to_vector(record->methods())) {
      if (!method->isVirtual() || method->getMostRecentDecl()->isInlined() || !method->isUserProvided()) continue;
      const bool isKey = !method->isPureVirtual() && std::exchange(seeksKey, false);
      FunctionDecl* definition = method->getDefinition();
      if (!definition || !isOnlyOnDevice(definition)) continue;
      definition->addAttr(CUDAHostAttr::CreateImplicit(context));
      giveTrapBody(compiler.getSema(), definition);
      if (!isKey) continue;
      method->addAttr(CUDAHostAttr::CreateImplicit(context));
      compiler.getSema().MarkVTableUsed(definition->getLocation(), record, /*DefinitionRequired=*/true);
      compiler.getSema().DefineUsedVTables();
      compiler.getSema().PerformPendingInstantiations();
    }
  }

  void copyTable(CXXRecordDecl* record) {
    ASTContext& context = compiler.getASTContext();
    const CXXMethodDecl* key = context.getCurrentKeyFunction(record);
    const auto needsTable = [](const CXXMethodDecl* method) {
      return isa<CXXConstructorDecl, CXXDestructorDecl>(method) && method->isUsed();
    };
    if (!key || key->hasBody() || llvm::none_of(record->methods(), needsTable)) return;
    for (; key; key = context.getCurrentKeyFunction(record)) {
      CXXMethodDecl* first = const_cast<CXXMethodDecl*>(key)->getCanonicalDecl();
      first->setInlineSpecified(true);  // such a function is never the key, and keeps its place in the table
      first->setImplicitlyInline(false);
      context.setNonKeyFunction(first);
    }
    compiler.getSema().MarkVirtualMembersReferenced(record->getLocation(), record);
    compiler.getSema().PerformPendingInstantiations();
  }

  CompilerInstance& compiler;
  llvm::SmallVector<NamedDecl*> candidates;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getLangOpts().GPURelocatableDeviceCode ? std::make_unique<Consumer>(compiler) : nullptr;
}
}  // namespace warpcc::virtual_tables
