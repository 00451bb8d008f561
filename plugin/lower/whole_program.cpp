// Without -rdc nothing outside a file can call its device functions, so nvcc drops those that no kernel
// reaches. Clang would keep them: ptxas then assembles each again after it has been inlined, and fails
// on one that calls something undefined. Functions with C names stay, for loaders that look them up.

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "shared/ir.h"

namespace warpcc::whole_program {

static bool staysVisible(const llvm::GlobalValue& symbol) {
  const auto* function = llvm::dyn_cast<llvm::Function>(&symbol);
  return !function || isKernel(*function) || !function->getName().starts_with("_Z");
}

class Action : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler, llvm::StringRef) override {
    auto& callbacks = compiler.getCodeGenOpts().PassBuilderCallbacks;
    // Before the detour, which hands the module on.
    callbacks.insert(callbacks.begin(), [](llvm::PassBuilder& builder) {
      builder.registerPipelineStartEPCallback([](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
        passes.addPass(llvm::InternalizePass(staysVisible));
        passes.addPass(llvm::GlobalDCEPass());
      });
    });
    return std::make_unique<clang::ASTConsumer>();
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& arguments) override {
    return !arguments.empty();
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

static clang::FrontendPluginRegistry::Add<Action> registration("warpcc_whole_program", "drops unused device functions");

}  // namespace warpcc::whole_program
