// Puts a file's constructors in nvcc's order. The GPU's code is registered first, so that the others can launch kernels
// and reach variables; Clang does that last. Then come the addresses of managed variables, and then the globals, in the
// order that sema/initialization_order.cpp has found. That has numbered them with priorities above the real ones.

#include <map>

#include "host/passes.h"
#include "llvm/IR/Constants.h"
#include "shared/managed.h"

namespace warpcc::constructors {
using namespace llvm;

constexpr unsigned defaultPriority = 65535;

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors");
  auto* entries = list ? dyn_cast<ConstantArray>(list->getInitializer()) : nullptr;
  if (!entries) return PreservedAnalyses::all();
  SmallVector<Constant*> sorted;
  std::map<unsigned, Constant*> marked;
  size_t next = 0;
  for (Value* value : entries->operands()) {
    auto* entry = cast<ConstantStruct>(value);
    auto* priority = cast<ConstantInt>(entry->getOperand(0));
    if (priority->getZExtValue() <= defaultPriority) {
      sorted.push_back(entry);
      continue;
    }
    next = sorted.size();
    marked[priority->getZExtValue()] =
        ConstantStruct::get(entry->getType(), ConstantInt::get(priority->getType(), defaultPriority),
                            entry->getOperand(1), entry->getOperand(2));
  }
  for (const auto [priority, entry] : marked) sorted.insert(sorted.begin() + next++, entry);
  for (const StringRef first : {StringRef(managed::addressesFunction), StringRef("__cuda_module_ctor")})
    std::stable_partition(sorted.begin(), sorted.end(),
                          [&](Constant* entry) { return entry->getOperand(1)->getName() == first; });
  list->setInitializer(ConstantArray::get(entries->getType(), sorted));
  return PreservedAnalyses::none();
}
}  // namespace warpcc::constructors
