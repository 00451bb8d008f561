// Inline PTX takes an address in shared memory as a word, which LLVM works out in 64 bits and then cuts. This works it
// out in 32. ptxas drops the upper halves only in part, and the rest cost instructions and registers.

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/Local.h"
#include "opt/passes.h"
#include "opt/register_use.h"

namespace warpcc::short_addresses {
using namespace llvm;
using namespace PatternMatch;

constexpr unsigned wordBits = 32, maxDepth = 16;

// LowWords computes the low word of a pointer or an integer once, beside the value itself.
class LowWords {
 public:
  explicit LowWords(Function& function) : function(function) {}

  Value* of(Value* value, unsigned depth = maxDepth) {
    if (value->getType()->isIntegerTy(wordBits)) return value;
    if (Value* known = words.lookup(value)) return known;
    auto* definition = dyn_cast<Instruction>(value);
    const BasicBlock::iterator place =
        definition ? *definition->getInsertionPointAfterDef() : function.getEntryBlock().getFirstInsertionPt();
    IRBuilder<> builder(place->getParent(), place);
    Value* word = definition && depth != 0 ? fromOperands(*definition, builder, depth - 1) : nullptr;
    if (!word)
      word = value->getType()->isPointerTy() ? builder.CreatePtrToInt(value, builder.getInt32Ty())
                                             : builder.CreateSExtOrTrunc(value, builder.getInt32Ty());
    return words[value] = word;
  }

 private:
  Value* fromOperands(Instruction& value, IRBuilder<>& builder, unsigned depth) {
    const auto operand = [&](unsigned number) { return of(value.getOperand(number), depth); };
    if (function.getDataLayout().getTypeSizeInBits(value.getType()) < wordBits) return nullptr;
    switch (const APInt* count; value.getOpcode()) {
      case Instruction::SExt:
      case Instruction::ZExt:
        return builder.CreateIntCast(value.getOperand(0), builder.getInt32Ty(), isa<SExtInst>(value));
      case Instruction::Shl:
        if (!match(value.getOperand(1), m_APInt(count)) || count->uge(wordBits)) return nullptr;
        [[fallthrough]];
      case Instruction::Add:
      case Instruction::Sub:
      case Instruction::Mul:
      case Instruction::And:
      case Instruction::Or:
      case Instruction::Xor: {
        Value *left = operand(0), *right = operand(1);
        return builder.CreateBinOp(cast<BinaryOperator>(value).getOpcode(), left, right);
      }
      case Instruction::Select: {
        Value *chosen = operand(1), *other = operand(2);
        return builder.CreateSelect(value.getOperand(0), chosen, other);
      }
      case Instruction::GetElementPtr:
        return ofElement(cast<GetElementPtrInst>(value), builder, depth);
      default:
        return nullptr;
    }
  }

  Value* ofElement(GetElementPtrInst& element, IRBuilder<>& builder, unsigned depth) {
    const DataLayout& layout = function.getDataLayout();
    const unsigned bits = layout.getIndexTypeSizeInBits(element.getType());
    SmallMapVector<Value*, APInt, 4> indices;
    APInt offset(bits, 0);
    if (!element.collectOffset(layout, bits, indices, offset)) return nullptr;
    Value* sum = of(element.getPointerOperand(), depth);
    for (const auto& [index, stride] : indices) {
      Value* step = of(index, depth);
      sum = builder.CreateAdd(sum,
                              stride.isOne() ? step : builder.CreateMul(step, builder.getInt(stride.trunc(wordBits))));
    }
    return offset.isZero() ? sum : builder.CreateAdd(sum, builder.getInt(offset.trunc(wordBits)));
  }

  Function& function;
  DenseMap<Value*, Value*> words;
};

static Value* cutAddress(Instruction& instruction) {
  Value* address;
  return instruction.getType()->isIntegerTy(wordBits) &&
                 match(&instruction, m_TruncOrSelf(m_PtrToInt(m_Value(address)))) && isa<GetElementPtrInst>(address) &&
                 address->getType()->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED
             ? address
             : nullptr;
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  // Such a kernel keeps most addresses in uniform registers, and was measured to gain nothing or to lose.
  if (register_use::hasWgmma(function)) return PreservedAnalyses::all();
  SmallVector<Instruction*> cuts;
  for (Instruction& instruction : instructions(function))
    if (cutAddress(instruction)) cuts.push_back(&instruction);
  LowWords words(function);
  // One address may be made of another's cut, so none is replaced until all words are made.
  SmallVector<WeakTrackingVH> low;
  for (Instruction* cut : cuts) low.emplace_back(words.of(cutAddress(*cut)));
  for (const auto [cut, word] : zip(cuts, low)) cut->replaceAllUsesWith(word);
  SmallVector<WeakTrackingVH> dead(cuts.begin(), cuts.end());
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(dead);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::short_addresses
