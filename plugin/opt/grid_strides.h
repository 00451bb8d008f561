// Unrolls "for (i = first; i < n; i += stride)" without the division that its length would take. Copies without
// exits between them, whose loads can overlap, run while enough trips are left. The loop itself does the rest.
#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace warpcc::grid_strides {
using namespace llvm;
using namespace PatternMatch;

// The loop goes on while "counter + stride < limit", or "<=".
struct Shape {
  PHINode* counter;
  Value *stride, *limit;
  CmpInst::Predicate less;
};

static std::optional<Shape> shapeOf(const Loop& loop) {
  ICmpInst* test =
      loop.isLoopSimplifyForm() && loop.getExitingBlock() == loop.getLoopLatch() ? loop.getLatchCmpInst() : nullptr;
  if (!test) return {};
  Value *next = test->getOperand(0), *limit = test->getOperand(1), *stride = nullptr;
  const bool goesOnIfTrue = loop.getLoopLatch()->getTerminator()->getSuccessor(0) == loop.getHeader();
  CmpInst::Predicate less = goesOnIfTrue ? test->getPredicate() : test->getInversePredicate();
  if (!loop.isLoopInvariant(limit)) {
    std::swap(next, limit);
    less = CmpInst::getSwappedPredicate(less);
  }
  if (!(ICmpInst::isLT(less) || ICmpInst::isLE(less)) || !loop.isLoopInvariant(limit)) return {};
  for (PHINode& counter : loop.getHeader()->phis())
    if (counter.getIncomingValueForBlock(loop.getLoopLatch()) == next &&
        match(next, m_c_Add(m_Specific(&counter), m_Value(stride))) && loop.isLoopInvariant(stride) &&
        !isa<Constant>(stride))
      return Shape{&counter, stride, limit, less};
  return {};
}

// A stride that is negative, or so large that the product would wrap, reaches further than any limit.
static Value* reachOf(IRBuilder<>& builder, Value* stride, unsigned steps) {
  Type* type = stride->getType();
  const APInt most = APInt::getMaxValue(type->getIntegerBitWidth());
  return builder.CreateSelect(builder.CreateICmpULE(stride, builder.getInt(most.udiv(steps + 1))),
                              builder.CreateMul(stride, ConstantInt::get(type, steps)), builder.getInt(most));
}

static Value* mapped(Value* value, const ValueToValueMapTy& copyOf) {
  Value* copy = copyOf.lookup(value);
  return copy ? copy : value;
}

// Appends one trip to a block that has no end yet, and gives the block in which the trip ends, again with no end.
// The state is the values of the header's phis.
static BasicBlock* appendTrip(const Loop& loop, BasicBlock* last, MutableArrayRef<Value*> state,
                              ValueToValueMapTy& copyOf) {
  BasicBlock *header = loop.getHeader(), *latch = loop.getLoopLatch();
  SmallVector<BasicBlock*> blocks;
  for (BasicBlock* block : loop.blocks()) {
    copyOf[block] = blocks.emplace_back(CloneBasicBlock(block, copyOf));
    blocks.back()->insertInto(header->getParent(), header);
  }
  for (auto [merge, value] : zip(header->phis(), state)) {
    cast<Instruction>(copyOf[&merge])->eraseFromParent();
    copyOf[&merge] = value;
  }
  remapInstructionsInBlocks(blocks, copyOf);
  SmallVector<MDNode*> scopes;
  identifyNoAliasScopesToClone(loop.getBlocks(), scopes);
  cloneAndAdaptNoAliasScopes(scopes, blocks, header->getContext(), "trip");
  for (auto [merge, value] : zip(header->phis(), state)) value = mapped(merge.getIncomingValueForBlock(latch), copyOf);
  IRBuilder<>(last).CreateBr(blocks.front());
  auto* end = cast<BasicBlock>(copyOf[latch]);
  end->getTerminator()->eraseFromParent();
  return end;
}

// The loop must be in LCSSA form. Analyses of the function are stale afterwards.
static void unroll(const Loop& loop, const Shape& shape, unsigned copies) {
  BasicBlock *header = loop.getHeader(), *before = loop.getLoopPreheader(), *latch = loop.getLoopLatch(),
             *exit = loop.getExitBlock();
  const auto newBlock = [&] { return BasicBlock::Create(header->getContext(), "", header->getParent(), header); };
  BasicBlock *top = newBlock(), *last = newBlock();
  IRBuilder<> builder(before->getTerminator());
  Value* reach = reachOf(builder, shape.stride, copies - 1);
  before->getTerminator()->setSuccessor(0, top);

  builder.SetInsertPoint(top);
  SmallVector<Value*> state;
  Value* counter = nullptr;
  for (PHINode& merge : header->phis()) {
    PHINode* outer = builder.CreatePHI(merge.getType(), 2);
    const int entry = merge.getBasicBlockIndex(before);
    outer->addIncoming(merge.getIncomingValue(entry), before);
    merge.setIncomingValue(entry, outer);
    merge.setIncomingBlock(entry, top);
    state.push_back(outer);
    if (&merge == shape.counter) counter = outer;
  }
  Value* hasRoom = builder.CreateAnd(builder.CreateICmp(shape.less, counter, shape.limit),
                                     builder.CreateICmpULT(reach, builder.CreateSub(shape.limit, counter)));
  builder.CreateCondBr(hasRoom, last, header);

  ValueToValueMapTy copyOf;
  for (unsigned trip = 0; trip < copies; ++trip) {
    copyOf.clear();
    last = appendTrip(loop, last, state, copyOf);
  }
  for (auto [outer, value] : zip(top->phis(), state)) outer.addIncoming(value, last);
  for (PHINode& result : exit->phis()) result.addIncoming(mapped(result.getIncomingValueForBlock(latch), copyOf), last);
  builder.SetInsertPoint(last);
  Value* next = mapped(shape.counter->getIncomingValueForBlock(latch), copyOf);
  builder.CreateCondBr(builder.CreateICmp(shape.less, next, shape.limit), top, exit)
      ->setMetadata(LLVMContext::MD_loop,
                    makePostTransformationMetadata(header->getContext(), loop.getLoopID(), {}, {}));
}
}  // namespace warpcc::grid_strides
