// Clang hides the other side's functions from a template's signature and from a concept, although nothing there is
// ever called. So std::invoke_result fails for a __device__ functor, a test for a __device__ member silently says no,
// and a concept keeps the answer of whichever side asked first. Here both sides are seen while templates are worked on.

#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaConsumer.h"
#include "shared/clang_internals.h"
#include "sema/extensions.h"
#include "shared/spaces.h"

namespace warpcc::signatures {
using namespace clang;
using clang_internals::StepWatcher;

// Makes a function template __host__ __device__ for as long as its arguments are being substituted.
class PatternWatcher : public StepWatcher {
 public:
  explicit PatternWatcher(ASTContext& Context)
      : Host(CUDAHostAttr::CreateImplicit(Context)), Device(CUDADeviceAttr::CreateImplicit(Context)) {}

  void begin(const Step& Begun) override {
    FunctionDecl* Pattern = patternOf(Begun);
    if (!Pattern) return;
    Loan Lent{Pattern, !isKernel(Pattern) && !Pattern->hasAttr<CUDAHostAttr>(),
              !isKernel(Pattern) && !Pattern->hasAttr<CUDADeviceAttr>()};
    if (Lent.Host) Pattern->addAttr(Host);
    if (Lent.Device) Pattern->addAttr(Device);
    Loans.push_back(Lent);
  }

  // This comes before the specialization copies the template's attributes.
  void end(const Step& Ended) override {
    if (Loans.empty() || Loans.back().Pattern != patternOf(Ended)) return;
    Loan Lent = Loans.pop_back_val();
    if (Lent.Host) Lent.Pattern->dropAttr<CUDAHostAttr>();
    if (Lent.Device) Lent.Pattern->dropAttr<CUDADeviceAttr>();
  }

 private:
  struct Loan {
    FunctionDecl* Pattern;
    bool Host, Device;
  };

  static FunctionDecl* patternOf(const Step& Current) {
    if (Current.Kind != Step::DeducedTemplateArgumentSubstitution &&
        Current.Kind != Step::ExplicitTemplateArgumentSubstitution)
      return nullptr;
    auto* Template = dyn_cast_or_null<FunctionTemplateDecl>(Current.Entity);
    return Template ? Template->getTemplatedDecl() : nullptr;
  }

  Attr *Host, *Device;
  llvm::SmallVector<Loan> Loans;
};

// Takes the side away from whoever asks. Clang hides nothing from a function that is implicit.
class AskerWatcher : public StepWatcher {
 public:
  explicit AskerWatcher(Sema& Actions) : Actions(Actions) {}

  void begin(const Step& Begun) override {
    if (Begun.Kind == Step::Memoization) return;
    FunctionDecl* Asker = staysInAsker(Begun) ? Actions.getCurFunctionDecl(/*AllowLambda=*/true) : nullptr;
    if (Asker && Asker->isImplicit()) Asker = nullptr;
    if (Asker) Asker->setImplicit(true);
    Askers.push_back({Asker, Actions.CUDA().CurCUDATargetCtx});
    // That of a variable whose initializer asks.
    if (staysInAsker(Begun) || isa_and_nonnull<CXXRecordDecl>(Begun.Entity)) Actions.CUDA().CurCUDATargetCtx = {};
  }

  void end(const Step& Ended) override {
    if (Ended.Kind == Step::Memoization || Askers.empty()) return;
    const auto [Asker, Variable] = Askers.pop_back_val();
    if (Asker) Asker->setImplicit(false);
    Actions.CUDA().CurCUDATargetCtx = Variable;
  }

 private:
  static bool staysInAsker(const Step& Current) {
    switch (Current.Kind) {
      case Step::ConstraintsCheck:
      case Step::ConstraintSubstitution:
      case Step::RequirementInstantiation:
      case Step::NestedRequirementConstraintsCheck:
      case Step::DefaultTemplateArgumentInstantiation:
      case Step::PriorTemplateArgumentSubstitution:
      case Step::DeducedTemplateArgumentSubstitution:
      case Step::TypeAliasTemplateInstantiation:
        return true;
      default:
        return isa_and_nonnull<TypeAliasTemplateDecl>(Current.Entity);
    }
  }

  Sema& Actions;
  llvm::SmallVector<std::pair<FunctionDecl*, SemaCUDA::CUDATargetContext>> Askers;
};

struct Consumer : SemaConsumer {
  void InitializeSema(Sema& Actions) override {
    clang_internals::watchSteps(Actions, std::make_unique<PatternWatcher>(Actions.getASTContext()));
    clang_internals::watchSteps(Actions, std::make_unique<AskerWatcher>(Actions));
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance&, Options&) { return std::make_unique<Consumer>(); }
}  // namespace warpcc::signatures
