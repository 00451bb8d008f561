// Without -rdc nothing outside a file can call its device functions, so nvcc drops those that no kernel
// reaches. Clang would keep them: ptxas then assembles each again after it has been inlined, and fails
// on one that calls something undefined. Functions with C names stay, for loaders that look them up.

#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "lower/passes.h"

namespace warpcc::whole_program {
using namespace llvm;

static bool staysVisible(const GlobalValue& symbol) {
  const auto* function = dyn_cast<Function>(&symbol);
  return !function || isKernel(*function) || !function->getName().starts_with("_Z");
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses, const Options& options) {
  if (!options.wholeProgram) return PreservedAnalyses::all();
  internalizeModule(module, staysVisible);
  GlobalDCEPass().run(module, analyses);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::whole_program
