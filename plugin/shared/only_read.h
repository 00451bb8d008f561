// Tells whether a function only reads through a pointer. LLVM gives up on any pointer that becomes an integer.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

namespace warpcc {
inline bool endsInReading(const llvm::Use& use) {
  using namespace llvm;
  using namespace PatternMatch;
  constexpr unsigned maxLowBits = 12;  // no address can be made again from this few of its bits
  User* user = use.getUser();
  if (auto* load = dyn_cast<LoadInst>(user)) return load->isSimple();
  if (auto* call = dyn_cast<CallBase>(user))
    return call->isArgOperand(&use) && use->getType()->isPointerTy() && call->onlyReadsMemory(use.getOperandNo()) &&
           call->doesNotCapture(use.getOperandNo());
  const APInt* mask;
  return isa<ICmpInst>(user) || (match(user, m_And(m_Value(), m_APInt(mask))) && mask->getActiveBits() <= maxLowBits);
}

inline bool isOnlyRead(llvm::Argument& pointer) {
  using namespace llvm;
  SmallSetVector<Value*, 16> derived;
  derived.insert(&pointer);
  for (size_t next = 0; next < derived.size(); ++next)
    for (const Use& use : derived[next]->uses()) {
      if (endsInReading(use)) continue;
      if (!isa<GetElementPtrInst, CastInst, BinaryOperator, PHINode, SelectInst>(use.getUser())) return false;
      derived.insert(use.getUser());
    }
  return true;
}
}  // namespace warpcc
