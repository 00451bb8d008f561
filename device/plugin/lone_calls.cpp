// Inlines a function that is called from one place, however large it is, as nvcc does. No code is added, and the
// call would pass structures through local memory and hide the address spaces of its pointers.

#include "llvm/IR/Instructions.h"

namespace warpcc::lone_calls {
using namespace llvm;

// In instructions. LLVM inlines a smaller one by itself, unless the call is unlikely.
constexpr unsigned minSize = 1000;

// Functions are simplified before their callers, so the inliner has yet to see the call.
static void inlineLater(Function& function) {
  if (!function.hasLocalLinkage() || !function.hasOneUse() || function.hasFnAttribute(Attribute::NoInline)) return;
  const auto* call = dyn_cast<CallInst>(function.user_back());
  if (call && call->getCalledOperand() == &function && function.getInstructionCount() >= minSize)
    function.addFnAttr(Attribute::AlwaysInline);
}
}  // namespace warpcc::lone_calls
