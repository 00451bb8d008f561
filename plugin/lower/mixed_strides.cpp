// LLVM 22's vectorizer of loads and stores compares two addresses by base and index alone, and so takes p[i] and
// ((char*)p)[i] for neighbours. Where one array is indexed with several strides, all but one count bytes instead.
// It also works out the distance in the type of the index, where 64 floats are as far as none if that has 8 bits.

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "lower/passes.h"

namespace warpcc::mixed_strides {
using namespace llvm;

static Value* withoutConstantSteps(Value* address, const DataLayout& layout) {
  APInt offset(layout.getIndexTypeSizeInBits(address->getType()), 0);
  return address->stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
}

// The back end moves constants out of indices, so bases that differ now may be the same by then.
static std::pair<Value*, unsigned> originOf(GetElementPtrInst* element) {
  constexpr unsigned maxDepth = 16;  // unreachable code may go round in a circle
  Value* base = element;
  unsigned depth = 0;
  for (; isa<GetElementPtrInst>(base) && depth < maxDepth; ++depth)
    base = withoutConstantSteps(cast<GetElementPtrInst>(base)->getPointerOperand(), element->getDataLayout());
  return {base, depth};
}

static bool stepAlike(const GetElementPtrInst* one, const GetElementPtrInst* other) {
  const DataLayout& layout = one->getDataLayout();
  Type *first = one->getSourceElementType(), *second = other->getSourceElementType();
  return first == second || (one->getNumIndices() == 1 && other->getNumIndices() == 1 &&
                             layout.getTypeAllocSize(first) == layout.getTypeAllocSize(second));
}

static void countBytes(GetElementPtrInst* element) {
  IRBuilder<> builder(element);
  Value* bytes = emitGEPOffset(&builder, element->getDataLayout(), element);
  element->replaceAllUsesWith(builder.CreatePtrAdd(element->getPointerOperand(), bytes, "", element->getNoWrapFlags()));
  element->eraseFromParent();
}

static void widenInTwoSteps(GetElementPtrInst* element) {
  Use& index = element->getOperandUse(element->getNumIndices());
  auto* widened = dyn_cast<CastInst>(index);
  if (!isa_and_nonnull<SExtInst, ZExtInst>(widened) || !widened->getType()->isIntegerTy(64) ||
      widened->getSrcTy()->getIntegerBitWidth() >= 32)
    return;
  IRBuilder<> builder(element);
  Value* word = builder.CreateCast(widened->getOpcode(), widened->getOperand(0), builder.getInt32Ty());
  index.set(builder.CreateCast(widened->getOpcode(), word, widened->getType()));
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  MapVector<std::pair<Value*, unsigned>, SmallSetVector<GetElementPtrInst*, 4>> arrays;
  for (Instruction& instruction : instructions(function))
    if (Value* address = getLoadStorePointerOperand(&instruction))
      if (auto* element = dyn_cast<GetElementPtrInst>(withoutConstantSteps(address, function.getDataLayout())))
        arrays[originOf(element)].insert(element);
  for (auto& [origin, elements] : arrays) {
    if (elements.size() == 1) continue;
    for_each(elements, widenInTwoSteps);
    // A stride of one has no other form.
    const auto bytewise = find_if(elements, [](GetElementPtrInst* element) {
      return element->getDataLayout().getTypeAllocSize(element->getSourceElementType()) == 1;
    });
    const GetElementPtrInst* kept = bytewise == elements.end() ? elements.front() : *bytewise;
    for (GetElementPtrInst* element : elements)
      if (!stepAlike(element, kept)) countBytes(element);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::mixed_strides
