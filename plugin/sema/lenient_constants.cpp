// What nvcc takes for a constant expression and Clang does not:
//  - a const float or double at namespace scope, as if it were constexpr;
//  - any value of an enumeration's underlying type, though no enumerator needs as many bits.

#include "clang/AST/ASTMutationListener.h"
#include "sema/extensions.h"
#include "shared/clang_internals.h"
#include "shared/spaces.h"

namespace warpcc::lenient_constants {
using namespace clang;

static bool isFloatingConstant(const VarDecl& variable) {
  const QualType type = variable.getType();
  // The host may overwrite a variable that lies on the GPU.
  return type.isConstQualified() && !type.isVolatileQualified() && type->isRealFloatingType() && variable.hasInit() &&
         !variable.isTemplated() && variable.hasConstantInitialization() && !variable.isWeak() &&
         !isWritten<CUDADeviceAttr>(&variable) && !isWritten<CUDAConstantAttr>(&variable);
}

class Consumer : public ASTConsumer, ASTMutationListener {
  VarDecl* last = nullptr;

  ASTMutationListener* GetASTMutationListener() override { return this; }

  // A variable is announced before its initializer is read, and in a namespace not again until that closes.
  void AddedVisibleDecl(const DeclContext* scope, const Decl* declaration) override {
    if (!scope->isFileContext() || declaration->isImplicit()) return;
    finishLast();
    last = const_cast<VarDecl*>(dyn_cast<VarDecl>(declaration));
  }

  bool HandleTopLevelDecl(DeclGroupRef) override { return finishLast(), true; }

  void finishLast() {
    if (last && isFloatingConstant(*last)) last->setConstexpr(true);
  }

  void HandleTagDeclDefinition(TagDecl* tag) override {
    auto* enumeration = dyn_cast<EnumDecl>(tag);
    if (!enumeration || enumeration->isFixed() || enumeration->isDependentType() || enumeration->isInvalidDecl())
      return;
    const ASTContext& context = tag->getASTContext();
    if (context.getLangOpts().Sanitize.has(SanitizerKind::Enum)) return;
    const QualType type = enumeration->getIntegerType();
    clang_internals::setValueBits(*enumeration, context.getIntWidth(type), type->isSignedIntegerType());
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance&, Options&) { return std::make_unique<Consumer>(); }
}  // namespace warpcc::lenient_constants
