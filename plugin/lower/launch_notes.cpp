// Writes what sema/launch_sizes.h has found into the PTX, as comments.

#include "lower/passes.h"

namespace warpcc::launch_notes {
using namespace llvm;

PreservedAnalyses run(Module& module, ModuleAnalysisManager&, const Options& options) {
  for (const std::string& note : options.notes) module.appendModuleInlineAsm("// " + note);
  return PreservedAnalyses::all();
}
}  // namespace warpcc::launch_notes
