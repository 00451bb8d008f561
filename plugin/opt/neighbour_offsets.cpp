// Lets "a[i - 1]" and "a[i + 1]" share one address, with constant offsets. Where LLVM has proved that such an
// index is not negative it widens it as unsigned, and its back end can then take no constant out of a signed sum.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "opt/passes.h"

namespace warpcc::neighbour_offsets {
using namespace llvm;
using namespace PatternMatch;

constexpr unsigned maxDepth = 6;

static bool hasNegativeTerm(Value* sum, unsigned depth = maxDepth) {
  Value *left, *right;
  return depth != 0 && match(sum, m_NSWAddLike(m_Value(left), m_Value(right))) &&
         (match(right, m_Negative()) || hasNegativeTerm(left, depth - 1) || hasNegativeTerm(right, depth - 1));
}

// All the indices into an array are widened alike, or they would share nothing.
static void widenAsSigned(Function& function) {
  SmallVector<std::pair<GetElementPtrInst*, Value*>> elements;
  SmallPtrSet<Value*, 8> arrays;
  for (Instruction& instruction : instructions(function)) {
    auto* element = dyn_cast<GetElementPtrInst>(&instruction);
    Value* index;
    if (!element || element->getNumIndices() != 1 || !match(element->getOperand(1), m_NNegZExt(m_Value(index))))
      continue;
    elements.emplace_back(element, index);
    if (hasNegativeTerm(index)) arrays.insert(element->getPointerOperand());
  }
  for (auto [element, index] : elements)
    if (arrays.contains(element->getPointerOperand()))
      element->setOperand(1, IRBuilder<>(element).CreateSExt(index, element->getOperand(1)->getType()));
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  widenAsSigned(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::neighbour_offsets
