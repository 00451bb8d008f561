// nvcc aligns local arrays for its widest loads and stores. Kernels read them through a float4* on the
// strength of that, and it lets neighbouring elements be moved together.

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace warpcc::local_arrays {
using namespace llvm;

static void align(Module& module) {
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    for (Instruction& instruction : function.getEntryBlock())
      if (auto* slot = dyn_cast<AllocaInst>(&instruction); slot && slot->getAllocatedType()->isArrayTy()) {
        const uint64_t bytes = module.getDataLayout().getTypeAllocSize(slot->getAllocatedType());
        slot->setAlignment(std::max(slot->getAlign(), Align(bit_floor(std::clamp<uint64_t>(bytes, 1, 16)))));
      }
  }
}
}  // namespace warpcc::local_arrays
