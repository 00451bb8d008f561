// For a Windows host, a GPU has Microsoft's layout of classes but Itanium's virtual tables. With virtual bases the two
// may not fit: a constructor would put a table's address over a member, or over another's. That is made an error.

#include "clang/AST/Mangle.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "sema/extensions.h"
#include "shared/carrier.h"

namespace warpcc::microsoft_bases {
using namespace clang;

// Itanium wants the address at the start of each dynamic class, and shares it only with a primary base.
static bool fits(const CXXRecordDecl* record) {
  if (record->getNumVBases() == 0) return true;
  const ASTRecordLayout& layout = record->getASTContext().getASTRecordLayout(record);
  if (!layout.hasExtendableVFPtr()) {
    // A base's table serves as well if all that it holds is the place of the one virtual base.
    const bool mayShare = record->getNumVBases() == 1 && !record->isPolymorphic();
    if (!layout.getVBPtrOffset().isZero() || (!layout.hasOwnVBPtr() && !mayShare)) return false;
  }
  return llvm::all_of(record->bases(),
                      [](const CXXBaseSpecifier& base) { return fits(base.getType()->getAsCXXRecordDecl()); });
}

static bool isUsedByCode(const llvm::Value* value) {
  return llvm::any_of(value->users(), [](const llvm::User* user) {
    return isa<llvm::Instruction>(user) || (isa<llvm::ConstantExpr>(user) && isUsedByCode(user));
  });
}

struct Misfit {
  std::string table, name;
  SourceLocation place;
};

// Only the module shows which classes the GPU constructs.
struct Refuse : llvm::PassInfoMixin<Refuse> {
  Refuse(DiagnosticsEngine& engine, std::vector<Misfit> misfits) : engine(engine), misfits(std::move(misfits)) {}

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    for (const Misfit& misfit : misfits)
      if (const llvm::GlobalVariable* table = module.getNamedGlobal(misfit.table); table && isUsedByCode(table))
        engine.Report(misfit.place,
                      engine.getCustomDiagID(DiagnosticsEngine::Error,
                                             "device code for a Windows host cannot construct '%0', because "
                                             "of its virtual bases; make those plain bases or members"))
            << misfit.name;
    return llvm::PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  DiagnosticsEngine& engine;
  std::vector<Misfit> misfits;
};

class Consumer : public ASTConsumer {
 public:
  explicit Consumer(CompilerInstance& compiler) : compiler(compiler) {
    compiler.getCodeGenOpts().PassBuilderCallbacks.push_back(
        [&compiler, misfits = misfits](llvm::PassBuilder& builder) {
          builder.registerPipelineStartEPCallback(
              [&compiler, misfits](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
                passes.addPass(Refuse(compiler.getDiagnostics(), *misfits));
              });
        });
  }

 private:
  static constexpr llvm::StringLiteral kind = "misfits";

  void HandleTagDeclDefinition(TagDecl* tag) override {
    auto* record = dyn_cast<CXXRecordDecl>(tag);
    if (record && !record->isDependentContext() && !record->isInvalidDecl() && !fits(record)) records.push_back(record);
  }

  void HandleTranslationUnit(ASTContext& context) override {
    if (isPrecompiling(compiler)) return carrier::attachDeclarations(carrier::add(context, kind), records);
    llvm::SmallVector<NamedDecl*> all;
    for (Decl* earlier : carrier::findAll(context, kind))
      llvm::append_range(all, carrier::declarations(*earlier->getAttr<AnnotateAttr>()));
    llvm::append_range(all, records);
    const std::unique_ptr<MangleContext> mangler(context.createMangleContext());
    for (const NamedDecl* record : all) {
      Misfit& misfit = misfits->emplace_back(Misfit{{}, record->getQualifiedNameAsString(), record->getLocation()});
      llvm::raw_string_ostream table(misfit.table);
      mangler->mangleCXXVTable(cast<CXXRecordDecl>(record), table);
    }
  }

  CompilerInstance& compiler;
  llvm::SmallVector<NamedDecl*> records;
  std::shared_ptr<std::vector<Misfit>> misfits = std::make_shared<std::vector<Misfit>>();
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  const TargetInfo* host = compiler.getAuxTarget();
  return compiler.getLangOpts().CUDAIsDevice && host && host->getCXXABI().isMicrosoft()
             ? std::make_unique<Consumer>(compiler)
             : nullptr;
}
}  // namespace warpcc::microsoft_bases
