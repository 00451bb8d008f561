// nvcc has one sinf for both sides. To Clang "kernel<sinf>" in host code names the host's, which the kernel may not
// call. So a GPU may name such a template's argument, and each mention then goes to the GPU's function of that name.

#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/SemaConsumer.h"
#include "sema/extensions.h"
#include "sema/statements.h"
#include "shared/clang_internals.h"
#include "shared/spaces.h"

namespace warpcc::math_arguments {
using namespace clang;

static FunctionDecl* deviceTwinOf(const ValueDecl* named) {
  const auto* function = dyn_cast<FunctionDecl>(named);
  if (!function || isa<CXXMethodDecl>(function) || isKernel(function) || isWritten<CUDADeviceAttr>(function))
    return nullptr;
  for (NamedDecl* found : function->getDeclContext()->getRedeclContext()->lookup(function->getDeclName()))
    if (auto* twin = dyn_cast<FunctionDecl>(found->getUnderlyingDecl());
        twin && isOnlyOnDevice(twin) &&
        twin->getASTContext().hasSameFunctionTypeIgnoringExceptionSpec(twin->getType(), function->getType()))
      return twin;
  return nullptr;
}

void redirect(SubstNonTypeTemplateParmExpr& argument) {
  Expr* named = argument.getReplacement()->IgnoreParenCasts();
  if (const auto* address = dyn_cast<UnaryOperator>(named)) named = address->getSubExpr()->IgnoreParenCasts();
  if (auto* name = dyn_cast<DeclRefExpr>(named))
    if (FunctionDecl* twin = deviceTwinOf(name->getDecl())) name->setDecl(twin);
}

static void admit(ArrayRef<TemplateArgument> arguments) {
  for (const TemplateArgument& argument : arguments) {
    if (argument.getKind() == TemplateArgument::Pack) admit(argument.pack_elements());
    if (argument.getKind() != TemplateArgument::Declaration || !deviceTwinOf(argument.getAsDecl())) continue;
    for (Decl* each : argument.getAsDecl()->redecls()) {
      if (each->hasAttr<CUDADeviceAttr>()) continue;
      each->addAttr(CUDAHostAttr::CreateImplicit(each->getASTContext()));
      each->addAttr(CUDADeviceAttr::CreateImplicit(each->getASTContext()));
    }
  }
}

class Watcher : public clang_internals::StepWatcher {
  void begin(const Step& step) override {
    if (step.Kind != Step::TemplateInstantiation || !isa_and_nonnull<FunctionDecl>(step.Entity)) return;
    for (const DeclContext* scope = cast<FunctionDecl>(step.Entity); scope; scope = scope->getParent()) {
      if (const auto* record = dyn_cast<ClassTemplateSpecializationDecl>(scope))
        admit(record->getTemplateArgs().asArray());
      if (const auto* function = dyn_cast<FunctionDecl>(scope); function && function->getTemplateSpecializationArgs())
        admit(function->getTemplateSpecializationArgs()->asArray());
    }
  }
  void end(const Step&) override {}
};

struct Consumer : SemaConsumer {
  void InitializeSema(Sema& sema) override { clang_internals::watchSteps(sema, std::make_unique<Watcher>()); }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getLangOpts().CUDAIsDevice ? std::make_unique<Consumer>() : nullptr;
}
}  // namespace warpcc::math_arguments
