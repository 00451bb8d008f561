// Inlines a function that is called from one place, however large it is, as nvcc does. No code is added, and the
// call would pass structures through local memory and hide the address spaces of its pointers.

#include "llvm/IR/Instructions.h"
#include "opt/passes.h"

namespace warpcc::lone_calls {
using namespace llvm;

// In instructions. LLVM inlines a smaller one by itself, unless the call is unlikely.
constexpr unsigned minSize = 1000;

// Gives whether a cycle of calls, or a call through a pointer, can lead to the function.
static bool mayFollowRecursion(const Function& function, DenseMap<const Function*, bool>& known) {
  if (isKernel(function)) return false;
  // A function that is met again before its answer is known is in a cycle.
  if (const auto [entry, isNew] = known.try_emplace(&function, true); !isNew) return entry->second;
  const bool answer = any_of(function.uses(), [&](const Use& use) {
    const auto* call = dyn_cast<CallBase>(use.getUser());
    return !call || !call->isCallee(&use) || mayFollowRecursion(*call->getFunction(), known);
  });
  return known[&function] = answer;
}

// Functions are simplified before their callers, so the inliner has yet to see the call.
static void inlineLater(Function& function) {
  if (!function.hasLocalLinkage() || !function.hasOneUse() || function.hasFnAttribute(Attribute::NoInline)) return;
  // Inside a recursion its frame would be on the stack at every level.
  DenseMap<const Function*, bool> known;
  if (function.getInstructionCount() >= minSize && !mayFollowRecursion(function, known))
    function.addFnAttr(Attribute::AlwaysInline);
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  inlineLater(function);
  return PreservedAnalyses::all();
}
}  // namespace warpcc::lone_calls
