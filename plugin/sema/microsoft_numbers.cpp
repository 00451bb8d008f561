// A Windows host keeps two numbers for a local or unnamed type, its own and the GPU's. Clang gives only the first to a
// template's instances, so two such types would have one name in the kernels that the host registers.

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "sema/extensions.h"

namespace warpcc::microsoft_numbers {
using namespace clang;

static const TagDecl* patternOf(const TagDecl* tag) {
  if (const auto* enumeration = dyn_cast<EnumDecl>(tag)) return enumeration->getTemplateInstantiationPattern();
  const auto* record = dyn_cast<CXXRecordDecl>(tag);
  return record && record->getInstantiatedFromMemberClass() ? record->getTemplateInstantiationPattern() : nullptr;
}

class Consumer : public ASTConsumer, ASTMutationListener {
  ASTMutationListener* GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const TagDecl* tag) override {
    const TagDecl* pattern = patternOf(tag);
    if (!pattern) return;
    ASTContext& context = tag->getASTContext();
    constexpr unsigned deviceShift = 16;
    if (const unsigned onDevice = context.getManglingNumber(pattern, /*ForAuxTarget=*/true); onDevice > 1)
      context.setManglingNumber(tag, onDevice << deviceShift | context.getManglingNumber(tag));
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  return compiler.getLangOpts().CUDA && compiler.getTarget().getCXXABI().isMicrosoft() ? std::make_unique<Consumer>()
                                                                                       : nullptr;
}
}  // namespace warpcc::microsoft_numbers
