// In relocatable code, ptxas takes the address of a device function's structure parameter whatever the condition that
// it is taken under, so "c ? a : b" always gives b. A parameter whose address is used as a value gets a copy instead.

#include "llvm/IR/IntrinsicInst.h"
#include "lower/passes.h"
#include "shared/parameter_copy.h"

namespace warpcc::parameter_addresses {
using namespace llvm;

static bool isOnlyAccessed(const Value& address) {
  return all_of(address.uses(), [](const Use& use) {
    const User* user = use.getUser();
    if (isa<GetElementPtrInst>(user)) return isOnlyAccessed(*user);
    if (isa<StoreInst>(user)) return use.getOperandNo() == StoreInst::getPointerOperandIndex();
    const auto* call = dyn_cast<CallBase>(user);
    return isa<LoadInst, MemIntrinsic>(user) ||
           (call && call->isArgOperand(&use) && call->isByValArgument(call->getArgOperandNo(&use)));
  });
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  for (Argument& parameter : function.args())
    if (!isKernel(function) && parameter.hasByValAttr() && !isOnlyAccessed(parameter)) useCopyOf(parameter);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::parameter_addresses
