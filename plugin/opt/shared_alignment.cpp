// Tells accesses to a __shared__ variable how well they are aligned, so that neighbours can be merged. LLVM does not
// follow an alignment through the cast to a generic address, and by the time that is gone it has rearranged the index.

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "opt/passes.h"

namespace warpcc::shared_alignment {
using namespace llvm;

// No access is wider than 16 bytes.
constexpr unsigned maxZeros = 4, maxDepth = 8;

// Gives how many of an address's lowest bits are sure to be zero.
static unsigned zerosOf(const Value* address, const DataLayout& layout, unsigned depth = maxDepth) {
  if (const auto* variable = dyn_cast<GlobalVariable>(address))
    return variable->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED ? Log2(variable->getAlign().valueOrOne()) : 0;
  if (depth == 0) return 0;
  if (const auto* cast = dyn_cast<AddrSpaceCastOperator>(address))
    return zerosOf(cast->getPointerOperand(), layout, depth - 1);
  const auto* element = dyn_cast<GEPOperator>(address);
  unsigned zeros = element ? zerosOf(element->getPointerOperand(), layout, depth - 1) : 0;
  const unsigned bits = layout.getIndexTypeSizeInBits(address->getType());
  SmallMapVector<Value*, APInt, 4> indices;
  APInt offset(bits, 0);
  if (zeros == 0 || !element->collectOffset(layout, bits, indices, offset)) return 0;
  for (const auto& [index, stride] : indices)
    zeros = std::min(zeros, stride.countr_zero() + computeKnownBits(index, layout).countMinTrailingZeros());
  return std::min(zeros, offset.countr_zero());
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  for (Instruction& access : instructions(function))
    if (const Value* address = getLoadStorePointerOperand(&access)) {
      const Align known(1 << std::min(zerosOf(address, function.getDataLayout()), maxZeros));
      setLoadStoreAlignment(&access, std::max(known, getLoadStoreAlignment(&access)));
    }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::shared_alignment
