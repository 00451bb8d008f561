// Clang makes an initialised "__device__ const" variable __constant__ as well. It then counts against constant memory's
// 64 KiB, does not link with its own extern declaration or with nvcc's copy, and is left out if only the host names it.
// Here it stays in global memory, as with nvcc. Clang also copies every constant of the host's to constant memory, if
// it has external linkage. Here that happens only when device code uses it.

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Attr.h"
#include "sema/extensions.h"
#include "shared/spaces.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaConsumer.h"

namespace warpcc::const_variables {
using namespace clang;

// Reports whether Clang had moved the variable.
static bool keepInGlobalMemory(const VarDecl* variable) {
  bool moved = false;
  for (VarDecl* declaration : variable->redecls()) {
    const auto* constant = declaration->getAttr<CUDAConstantAttr>();
    if (isWritten<CUDADeviceAttr>(declaration) && constant && constant->isImplicit()) {
      declaration->dropAttr<CUDAConstantAttr>();
      moved = true;
    }
  }
  return moved;
}

static void copyOnlyIfUsed(VarDecl* variable) {
  const auto* constant = variable->getAttr<CUDAConstantAttr>();
  if (constant && constant->isImplicit() && !variable->hasAttr<CUDADeviceAttr>() && variable->hasInit() &&
      variable->isExternallyVisible() && !variable->isInline())
    variable->setImplicitlyInline();
}

static void place(VarDecl* variable) {
  keepInGlobalMemory(variable);
  copyOnlyIfUsed(variable);
}

class Consumer : public SemaConsumer, ASTMutationListener {
  Sema* sema = nullptr;

  void InitializeSema(Sema& actions) override { sema = &actions; }
  ASTMutationListener* GetASTMutationListener() override { return this; }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) visit(declaration);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl* variable) override { keepInGlobalMemory(variable); }

  // A namespace is handed over only when it closes, so a use can come first. Clang has just passed over that use, and
  // will note the later ones itself.
  void DeclarationMarkedUsed(const Decl* declaration) override {
    const auto* variable = dyn_cast<VarDecl>(declaration);
    if (!variable || !keepInGlobalMemory(variable)) return;
    const CUDAFunctionTarget user = sema->CUDA().CurrentTarget();
    if (user == CUDAFunctionTarget::Host || user == CUDAFunctionTarget::HostDevice)
      sema->getASTContext().CUDADeviceVarODRUsedByHost.insert(variable);
  }

  static void visit(Decl* declaration) {
    if (auto* variable = dyn_cast<VarDecl>(declaration))
      place(variable);
    else if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      for (Decl* member : cast<DeclContext>(declaration)->noload_decls()) visit(member);
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getLangOpts().CUDAIsDevice ? std::make_unique<Consumer>() : nullptr;
}
}  // namespace warpcc::const_variables
