// Marks __managed__ variables for the back end.

#include "llvm/IR/Constants.h"
#include "lower/passes.h"
#include "shared/managed.h"

namespace warpcc::managed {
PreservedAnalyses onDevice(Module& module, ModuleAnalysisManager&) {
  LLVMContext& context = module.getContext();
  for (GlobalVariable* variable : takeVariables(module)) {
    Metadata* mark[] = {ValueAsMetadata::get(variable), MDString::get(context, "managed"),
                        ValueAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1))};
    module.getOrInsertNamedMetadata("nvvm.annotations")->addOperand(MDNode::get(context, mark));
  }
  return PreservedAnalyses::none();
}
}  // namespace warpcc::managed
