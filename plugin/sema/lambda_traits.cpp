// Answers nvcc's __nv_is_extended_*_lambda_* traits, by setting the enumerators of
// __warpcc::__lambda_kind (include/cuda/lambda_traits.h) as each specialization is made.

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "sema/extensions.h"
#include "shared/spaces.h"

namespace warpcc::lambda_traits {
using namespace clang;

// An extended lambda says __device__, and stands in a function that the host can run.
static const CXXMethodDecl* extendedLambda(QualType type) {
  const CXXRecordDecl* closure = type->getAsCXXRecordDecl();
  if (!closure || !closure->isLambda() || !isWritten<CUDADeviceAttr>(closure->getLambdaCallOperator())) return nullptr;
  const auto* owner = dyn_cast_or_null<FunctionDecl>(closure->getParentFunctionOrMethod());
  return owner && !isOnlyOnDevice(owner) ? closure->getLambdaCallOperator() : nullptr;
}

static bool namesReturnType(const CXXMethodDecl* call) {
  const auto* written = call->getTypeSourceInfo()->getType()->castAs<FunctionProtoType>();
  return written->hasTrailingReturn() && !written->getReturnType()->getContainedDeducedType() &&
         !written->getReturnType()->getAs<DecltypeType>();
}

struct Consumer : ASTConsumer {
  void HandleTagDeclDefinition(TagDecl* defined) override {
    auto* traits = dyn_cast<ClassTemplateSpecializationDecl>(defined);
    if (!traits || traits->getName() != "__lambda_kind") return;
    const CXXMethodDecl* call = extendedLambda(traits->getTemplateArgs()[0].getAsType());
    if (!call) return;
    if (isWritten<CUDAHostAttr>(call)) return setTrue(traits, "__host_device");
    setTrue(traits, "__device");
    if (namesReturnType(call)) setTrue(traits, "__preserves_return_type");
  }

  static void setTrue(CXXRecordDecl* traits, StringRef name) {
    ASTContext& context = traits->getASTContext();
    auto* answer = traits->lookup(&context.Idents.get(name)).find_first<EnumConstantDecl>();
    llvm::APSInt value = answer->getInitVal();
    answer->setInitVal(context, ++value);
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance&, Options&) { return std::make_unique<Consumer>(); }
}  // namespace warpcc::lambda_traits
