// Lets device code use long double and __float128.
//
// Sema refuses both types on a target that does not claim binary128, and no
// flag changes that. The GPU gets them from internal/lower.

#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace warpcc::wide {

// Names a protected member, as a derived class may.
struct TargetAccess : clang::TargetInfo {
  static constexpr auto hasFloat128 = &TargetAccess::HasFloat128;
};

class Action : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler, llvm::StringRef) override {
    if (compiler.getLangOpts().CUDAIsDevice) compiler.getTarget().*TargetAccess::hasFloat128 = true;
    return std::make_unique<clang::ASTConsumer>();
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override { return true; }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

static clang::FrontendPluginRegistry::Add<Action> registration("warpcc_wide", "allows the wide types in device code");

}  // namespace warpcc::wide
