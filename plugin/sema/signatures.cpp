// Clang hides the other side's functions from the signature of a function template, although nothing there is ever
// called. So std::invoke_result fails for a __device__ functor, and a test for a __device__ member silently says no.
// Here a template is __host__ __device__ for as long as its arguments are being substituted.

#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/TemplateInstCallback.h"

namespace warpcc::signatures {
using namespace clang;

class Watcher : public TemplateInstantiationCallback {
  using Step = Sema::CodeSynthesisContext;

 public:
  explicit Watcher(ASTContext& Context)
      : Host(CUDAHostAttr::CreateImplicit(Context)), Device(CUDADeviceAttr::CreateImplicit(Context)) {}

  void initialize(const Sema&) override {}
  void finalize(const Sema&) override {}

  void atTemplateBegin(const Sema&, const Step& Begun) override {
    FunctionDecl* Pattern = patternOf(Begun);
    if (!Pattern) return;
    bool IsKernel = Pattern->hasAttr<CUDAGlobalAttr>();
    Loan Lent{Pattern, !IsKernel && !Pattern->hasAttr<CUDAHostAttr>(),
              !IsKernel && !Pattern->hasAttr<CUDADeviceAttr>()};
    if (Lent.Host) Pattern->addAttr(Host);
    if (Lent.Device) Pattern->addAttr(Device);
    Loans.push_back(Lent);
  }

  // This comes before the specialization copies the template's attributes.
  void atTemplateEnd(const Sema&, const Step& Ended) override {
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

struct Consumer : SemaConsumer {
  void InitializeSema(Sema& Actions) override {
    if (Actions.getLangOpts().CUDA)
      Actions.TemplateInstCallbacks.push_back(std::make_unique<Watcher>(Actions.getASTContext()));
  }
};

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, StringRef) override {
    return std::make_unique<Consumer>();
  }
  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

static FrontendPluginRegistry::Add<Action> Registration("warpcc-signatures", "lets signatures name either side");
}  // namespace warpcc::signatures
