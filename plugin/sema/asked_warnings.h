// The warnings that nvcc gives only when asked: -Wdefault-stream-launch, -Wext-lambda-captures-this and
// -Wmissing-launch-bounds. Each is also a kind of -Werror.
#pragma once

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "shared/contract.h"
#include "shared/spaces.h"

namespace warpcc::asked_warnings {
using namespace clang;

class Checks {
 public:
  explicit Checks(const Options& options) : options(options) {}

  // What stands between <<< and >>> is a call of its own.
  void check(const CallExpr& call, ASTContext& context) {
    constexpr unsigned stream = 3;
    if (call.getNumArgs() > stream && call.getArg(stream)->isDefaultArgument() &&
        declaresSameEntity(call.getDirectCallee(), context.getcudaConfigureCallDecl()))
      report("default-stream-launch", "this launch names no stream", call.getBeginLoc(), context);
  }

  void check(const LambdaExpr& lambda, const FunctionDecl& owner) {
    if (isOnlyOnDevice(&owner) || !isWritten<CUDADeviceAttr>(lambda.getCallOperator())) return;
    for (const LambdaCapture& capture : lambda.implicit_captures())
      if (capture.capturesThis())
        report("ext-lambda-captures-this", "this extended lambda captures 'this' without naming it",
               capture.getLocation(), owner.getASTContext());
  }

  // The host's pass does not see launch bounds.
  void check(const FunctionDecl& function) {
    ASTContext& context = function.getASTContext();
    if (context.getLangOpts().CUDAIsDevice && isKernel(&function) && !function.isTemplateInstantiation() &&
        function.isFirstDecl() && !function.hasAttr<CUDALaunchBoundsAttr>())
      report("missing-launch-bounds", "this kernel has no __launch_bounds__", function.getLocation(), context);
  }

 private:
  void report(StringRef name, StringRef text, SourceLocation place, ASTContext& context) {
    const bool isError = llvm::is_contained(options.errors, name);
    if (!isError && !llvm::is_contained(options.warnings, name)) return;
    if (context.getSourceManager().isInSystemHeader(place) || !reported.insert(place).second) return;
    DiagnosticsEngine& engine = context.getDiagnostics();
    const bool promotes = engine.getWarningsAsErrors();
    engine.setWarningsAsErrors(false);  // -Xcompiler -Werror does not reach nvcc's warnings
    engine.Report(place,
                  engine.getDiagnosticIDs()->getCustomDiagID(isError ? DiagnosticIDs::Error : DiagnosticIDs::Warning,
                                                             (text + " [-W" + name + "]").str()));
    engine.setWarningsAsErrors(promotes);
  }

  const Options& options;
  llvm::DenseSet<SourceLocation> reported;
};
}  // namespace warpcc::asked_warnings
