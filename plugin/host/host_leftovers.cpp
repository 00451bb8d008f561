// A class whose first virtual function is defined inline after it gets its table in every file that
// includes it, along with all that the table names. nvcc emits none of this unless it is used, so
// programs link without the library behind it: Open MPI's mpi.h needs no -lmpi_cxx. An optimised host
// pass drops it already, and this does so at -O0.

#include "llvm/IR/Module.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "host/passes.h"

namespace warpcc::host_leftovers {
using namespace llvm;

PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
  // A debugger can still show a static variable that nothing reads.
  SmallVector<GlobalValue*> unread;
  for (GlobalVariable& variable : module.globals())
    if (variable.hasInternalLinkage() && variable.use_empty()) unread.push_back(&variable);
  appendToCompilerUsed(module, unread);
  return GlobalDCEPass().run(module, analyses);
}
}  // namespace warpcc::host_leftovers
