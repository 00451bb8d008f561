// Threads exchange values through __restrict__ pointers, with a barrier between. To LLVM nothing but the pointer itself
// touches that memory, not even a barrier, so it drops the store or reuses the load. So in a function that may wait for
// other threads, a parameter is unaliased only once it is seen to be only read.

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "lower/passes.h"
#include "shared/only_read.h"

namespace warpcc::restricted_writes {
using namespace llvm;

constexpr StringLiteral withheld = "warpcc.restrict";

static bool orders(StringRef text) {
  return text.contains("bar") || text.contains("fence") || text.contains("acq") || text.contains("release");
}

// Another file's function may wait, whatever its linkage is. A library's says so in its name.
static bool mayWait(const Function& declared) {
  const StringRef name = declared.getName();
  if (declared.isIntrinsic() || name.starts_with("__nv") || name.starts_with("__warpcc_")) return orders(name);
  return !declared.doesNotAccessMemory() && !is_contained({"vprintf", "malloc", "free", "__assertfail"}, name);
}

static bool synchronises(const Instruction& instruction) {
  if (const auto* call = dyn_cast<CallBase>(&instruction)) {
    if (const auto* assembly = dyn_cast<InlineAsm>(call->getCalledOperand())) return orders(assembly->getAsmString());
    const Function* callee = call->getCalledFunction();
    return !callee || (callee->isDeclaration() && mayWait(*callee));
  }
  if (const auto* load = dyn_cast<LoadInst>(&instruction)) return isStrongerThanMonotonic(load->getOrdering());
  if (const auto* store = dyn_cast<StoreInst>(&instruction)) return isStrongerThanMonotonic(store->getOrdering());
  if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) return isStrongerThanMonotonic(update->getOrdering());
  if (const auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return isStrongerThanMonotonic(swap->getMergedOrdering());
  return isa<FenceInst>(instruction);
}

PreservedAnalyses withhold(Module& module, ModuleAnalysisManager&) {
  SetVector<Function*> waiting;
  for (Function& function : module)
    if (any_of(instructions(function), synchronises)) waiting.insert(&function);
  for (size_t next = 0; next < waiting.size(); ++next) {
    for (User* user : waiting[next]->users())
      if (auto* call = dyn_cast<CallBase>(user)) waiting.insert(call->getFunction());
    for (Argument& parameter : waiting[next]->args())
      if (parameter.hasNoAliasAttr() && !parameter.hasStructRetAttr()) {
        parameter.removeAttr(Attribute::NoAlias);
        parameter.addAttr(Attribute::get(module.getContext(), withheld));
      }
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses restore(Function& function, FunctionAnalysisManager&) {
  bool changed = false;
  for (Argument& parameter : function.args())
    if (parameter.hasAttribute(withheld) && isOnlyRead(parameter)) {
      function.removeParamAttr(parameter.getArgNo(), withheld);
      parameter.addAttr(Attribute::NoAlias);
      changed = true;
    }
  return allUnless(changed);
}
}  // namespace warpcc::restricted_writes
