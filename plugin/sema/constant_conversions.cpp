// Clang would fold a constant that is out of an integer's range to poison, before lower/hardware_conversions.cpp sees
// it.

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace warpcc::constant_conversions {
class Action : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler, llvm::StringRef) override {
    if (compiler.getLangOpts().CUDAIsDevice) compiler.getCodeGenOpts().StrictFloatCastOverflow = false;
    return std::make_unique<clang::ASTConsumer>();
  }
  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

static clang::FrontendPluginRegistry::Add<Action> registration("warpcc_conversions", "keeps conversions from folding");
}  // namespace warpcc::constant_conversions
