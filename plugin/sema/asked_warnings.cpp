// The warnings that nvcc gives only when asked: -Wdefault-stream-launch, -Wext-lambda-captures-this and
// -Wmissing-launch-bounds. Each is also a kind of -Werror.

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "sema/extensions.h"
#include "sema/statements.h"
#include "shared/spaces.h"

namespace warpcc::asked_warnings {
using namespace clang;

static void report(StringRef name, StringRef text, SourceLocation place, ASTContext& context, const Options& options) {
  const bool isError = llvm::is_contained(options.errors, name);
  if (!isError && !llvm::is_contained(options.warnings, name)) return;
  if (context.getSourceManager().isInSystemHeader(place)) return;
  DiagnosticsEngine& engine = context.getDiagnostics();
  const bool promotes = engine.getWarningsAsErrors();
  engine.setWarningsAsErrors(false);  // -Xcompiler -Werror does not reach nvcc's warnings
  engine.Report(place,
                engine.getDiagnosticIDs()->getCustomDiagID(isError ? DiagnosticIDs::Error : DiagnosticIDs::Warning,
                                                           (text + " [-W" + name + "]").str()));
  engine.setWarningsAsErrors(promotes);
}

void check(const CUDAKernelCallExpr& launch, ASTContext& context, const Options& options) {
  constexpr unsigned stream = 3;
  const CallExpr* shape = launch.getConfig();
  if (shape && (shape->getNumArgs() <= stream || shape->getArg(stream)->isDefaultArgument()))
    report("default-stream-launch", "this launch names no stream", launch.getBeginLoc(), context, options);
}

void check(const LambdaExpr& lambda, const FunctionDecl& owner, const Options& options) {
  if (isOnlyOnDevice(&owner) || !isWritten<CUDADeviceAttr>(lambda.getCallOperator())) return;
  for (const LambdaCapture& capture : lambda.implicit_captures())
    if (capture.capturesThis())
      report("ext-lambda-captures-this", "this extended lambda captures 'this' without naming it",
             capture.getLocation(), owner.getASTContext(), options);
}

class Kernels : public ASTConsumer {
 public:
  explicit Kernels(const Options& options) : options(options) {}

 private:
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (const Decl* declaration : group) visit(declaration);
    return true;
  }
  // What a precompiled header holds was seen when it was built.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void visit(const Decl* declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      for (const Decl* member : cast<DeclContext>(declaration)->noload_decls()) visit(member);
    const FunctionDecl* function = declaration->getAsFunction();
    if (function && isKernel(function) && !function->isTemplateInstantiation() && function->isFirstDecl() &&
        !function->hasAttr<CUDALaunchBoundsAttr>())
      report("missing-launch-bounds", "this kernel has no __launch_bounds__", function->getLocation(),
             function->getASTContext(), options);
  }

  const Options& options;
};

// The host's pass does not see launch bounds.
std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  const bool isAsked = !options.warnings.empty() || !options.errors.empty();
  return isAsked && compiler.getLangOpts().CUDAIsDevice ? std::make_unique<Kernels>(options) : nullptr;
}
}  // namespace warpcc::asked_warnings
