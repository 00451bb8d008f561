// A kernel's name holds the number of the lambda that it is given, and Clang counts all of a function's lambdas. One
// that only the host's pass sees would shift the others, and the wrong kernel would be launched. So, as with nvcc,
// __device__ lambdas are counted apart, and with them the lambdas that they stand in.

#include "clang/AST/ASTLambda.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Basic/TargetInfo.h"
#include "sema/extensions.h"
#include "shared/spaces.h"

namespace warpcc::lambda_numbers {
using namespace clang;

class Consumer : public ASTConsumer, ASTMutationListener {
  ASTMutationListener* GetASTMutationListener() override { return this; }

  // Nothing can have named the closure's type yet.
  void CompletedTagDefinition(const TagDecl* tag) override {
    const auto* closure = dyn_cast<CXXRecordDecl>(tag);
    if (!closure || !closure->isLambda() || !isWritten<CUDADeviceAttr>(closure->getLambdaCallOperator())) return;
    for (const DeclContext* scope = closure; scope; scope = scope->getParent())
      if (const auto* outer = dyn_cast<CXXRecordDecl>(scope); outer && outer->isLambda())
        renumber(const_cast<CXXRecordDecl&>(*outer));
  }

  void renumber(CXXRecordDecl& closure) {
    CXXRecordDecl::LambdaNumbering numbering = closure.getLambdaNumbering();
    if (!closure.getDeclContext()->isFunctionOrMethod() || numbering.ManglingNumber == 0 ||
        numbering.DeviceManglingNumber > contract::lambdaNumberBase)
      return;
    // Only the host has the regions of OpenMP.
    numbering.DeviceManglingNumber =
        contract::lambdaNumberBase + ++counts[closure.getDeclContext()->getNonClosureAncestor()];
    // Only a Windows host takes the GPU's names from the other number.
    if (!closure.getASTContext().getTargetInfo().getCXXABI().isMicrosoft())
      numbering.ManglingNumber = numbering.DeviceManglingNumber;
    closure.setLambdaNumbering(numbering);
  }

  llvm::DenseMap<const Decl*, unsigned> counts;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance&, Options&) { return std::make_unique<Consumer>(); }
}  // namespace warpcc::lambda_numbers
