// Lets a signed product in host code wrap, as it mostly does under GCC. LLVM would conclude that i * i is
// never zero, which fails programs that check a GPU's results. -fwrapv would halve the speed of loops over
// matrices, so a product that only serves as an index is still taken not to overflow.

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "host/passes.h"

namespace warpcc::host_products {
using namespace llvm;

// How many steps of arithmetic may lie between a product and its address.
constexpr unsigned maxSteps = 6;

static bool onlyIndexes(const Value& value, unsigned steps) {
  return all_of(value.users(), [&](const User* user) {
    return isa<GetElementPtrInst>(user) ||
           (steps > 0 && isa<OverflowingBinaryOperator, SExtInst>(user) && onlyIndexes(*user, steps - 1));
  });
}

static void letWrap(Module& module) {
  for (Function& function : module)
    for (Instruction& instruction : instructions(function))
      if (instruction.getOpcode() == Instruction::Mul && !onlyIndexes(instruction, maxSteps))
        instruction.setHasNoSignedWrap(false);
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  letWrap(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::host_products
