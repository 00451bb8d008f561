// nvcc aligns local arrays and dynamic shared memory for its widest loads and stores. Kernels read them through a
// float4* on the strength of that, and it lets neighbouring elements be moved together.

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "lower/passes.h"

namespace warpcc::array_alignment {
using namespace llvm;

constexpr uint64_t widest = 16;

static void alignLocals(Module& module) {
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    for (Instruction& instruction : function.getEntryBlock())
      if (auto* slot = dyn_cast<AllocaInst>(&instruction); slot && slot->getAllocatedType()->isArrayTy()) {
        const uint64_t bytes = module.getDataLayout().getTypeAllocSize(slot->getAllocatedType());
        slot->setAlignment(std::max(slot->getAlign(), Align(bit_floor(std::clamp<uint64_t>(bytes, 1, widest)))));
      }
  }
}

// With -rdc a sized declaration may stand for another file's variable, whose alignment is not ours to raise.
static void alignDynamicShared(Module& module) {
  for (GlobalVariable& variable : module.globals())
    if (variable.isDeclaration() && variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED &&
        variable.getValueType()->isSized() && module.getDataLayout().getTypeAllocSize(variable.getValueType()) == 0)
      variable.setAlignment(std::max(variable.getAlign().valueOrOne(), Align(widest)));
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  alignLocals(module);
  alignDynamicShared(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::array_alignment
