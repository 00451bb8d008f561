// Lets a kernel read a __restrict__ array through the read-only cache although it tests the array's alignment.
// LLVM takes any pointer that becomes an integer for one that may be written through.

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"
#include "opt/passes.h"

namespace warpcc::aligned_inputs {
using namespace llvm;
using namespace PatternMatch;

// No address can be made again from this few of its bits.
constexpr unsigned maxLowBits = 12;

static bool endsHarmlessly(User& user) {
  const APInt* mask;
  if (auto* load = dyn_cast<LoadInst>(&user)) return load->isSimple();
  return isa<ICmpInst>(user) || (match(&user, m_And(m_Value(), m_APInt(mask))) && mask->getActiveBits() <= maxLowBits);
}

static bool isOnlyRead(Argument& pointer) {
  SmallSetVector<Value*, 16> derived;
  derived.insert(&pointer);
  for (size_t next = 0; next < derived.size(); ++next)
    for (User* user : derived[next]->users()) {
      if (endsHarmlessly(*user)) continue;
      if (!isa<GetElementPtrInst, CastInst, BinaryOperator, PHINode, SelectInst>(user)) return false;
      derived.insert(user);
    }
  return true;
}

static void markReadOnly(Function& function) {
  if (!isKernel(function)) return;
  for (Argument& argument : function.args())
    if (argument.hasNoAliasAttr() && !argument.onlyReadsMemory() && isOnlyRead(argument)) {
      argument.removeAttr(Attribute::WriteOnly);
      argument.addAttr(Attribute::ReadOnly);
    }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  markReadOnly(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::aligned_inputs
