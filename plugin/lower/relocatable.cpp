// Mends what Clang writes for -rdc and nvlink cannot link.

#include "llvm/IR/Constants.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "lower/passes.h"

namespace warpcc::relocatable {
using namespace llvm;

// Clang lists the kernels and variables of other files that this file's host code uses. The device link need not find
// them: such a kernel may be in a shared library, or in an object that was compiled without -rdc.
static void dropHostUses(Module& module) {
  GlobalVariable* uses = module.getNamedGlobal("__clang_gpu_used_external");
  if (!uses) return;
  // Clang marks a kernel only where it is defined, and nvlink would not join it with a device function.
  for (Value* used : uses->getInitializer()->operands())
    if (auto* kernel = dyn_cast<Function>(used->stripPointerCasts())) kernel->setCallingConv(CallingConv::PTX_Kernel);
  removeFromUsedLists(module, [&](Constant* kept) { return kept == uses; });
  uses->removeDeadConstantUsers();
  uses->eraseFromParent();
}

// Clang renames a static variable at its first use in host code. Device functions above that use are left with the old
// name, which nothing defines.
static void joinStaticVariables(Module& module) {
  SmallVector<GlobalVariable*> stale;
  for (GlobalVariable& variable : module.globals())
    if (const auto [name, unit] = variable.getName().rsplit("__static__"); !unit.empty())
      if (GlobalVariable* old = module.getNamedGlobal(name); old && old->isDeclaration()) {
        old->replaceAllUsesWith(ConstantExpr::getPointerBitCastOrAddrSpaceCast(&variable, old->getType()));
        stale.push_back(old);
      }
  for (GlobalVariable* old : stale) old->eraseFromParent();
}

// Debug information has the address that is a template's argument, even if that is the host's and no GPU defines it.
static void dropDescribedArguments(Module& module) {
  const auto isDescribed = [](const Value* address) { return isa<Constant>(address) && address->isUsedByMetadata(); };
  SmallVector<GlobalObject*> described;
  for (GlobalObject& global : module.global_objects())
    if (global.isDeclaration() && (isDescribed(&global) || any_of(global.users(), isDescribed)))
      described.push_back(&global);
  for (GlobalObject* global : described) {
    global->removeDeadConstantUsers();
    if (global->use_empty()) global->eraseFromParent();
  }
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  dropHostUses(module);
  joinStaticVariables(module);
  dropDescribedArguments(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::relocatable
