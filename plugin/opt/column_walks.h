// Steps a pointer down a matrix's column, as nvcc does. For a GPU, LLVM keeps "a[i * n + j]" as a 32-bit
// index and widens it on each trip. That takes the registers in which ptxas would keep more loads in flight.
#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace warpcc::column_walks {
using namespace llvm;
using namespace PatternMatch;

// A pointer takes two registers, where one index can serve many arrays.
constexpr unsigned maxWalks = 2, maxDepth = 6;

// Gives a 32-bit value as 64-bit arithmetic, which is the same wherever it is defined not to overflow.
static const SCEV* widen(Value* value, const Loop& loop, ScalarEvolution& evolution, unsigned depth = maxDepth) {
  const auto extend = [&](Value* part) {
    return evolution.getSignExtendExpr(evolution.getSCEV(part), Type::getInt64Ty(value->getContext()));
  };
  const auto inner = [&](Value* part) { return widen(part, loop, evolution, depth - 1); };
  if (depth == 0 || loop.isLoopInvariant(value)) return extend(value);
  Value *left, *right;
  if (match(value, m_NSWAddLike(m_Value(left), m_Value(right)))) return evolution.getAddExpr(inner(left), inner(right));
  if (match(value, m_NSWSub(m_Value(left), m_Value(right)))) return evolution.getMinusSCEV(inner(left), inner(right));
  if (match(value, m_NSWMul(m_Value(left), m_Value(right)))) return evolution.getMulExpr(inner(left), inner(right));
  auto* counter = dyn_cast<PHINode>(value);
  if (counter && counter->getParent() == loop.getHeader() &&
      match(
          counter->getIncomingValueForBlock(loop.getLoopLatch()),
          m_CombineOr(m_NSWAdd(m_Specific(counter), m_Value(right)), m_NSWAdd(m_Value(right), m_Specific(counter)))) &&
      loop.isLoopInvariant(right))
    return evolution.getAddRecExpr(extend(counter->getIncomingValueForBlock(loop.getLoopPreheader())), extend(right),
                                   &loop, SCEV::FlagAnyWrap);
  return extend(value);
}

static const SCEV* beforeWidening(const SCEV* value) {
  const auto* wide = dyn_cast<SCEVSignExtendExpr>(value);
  return wide && wide->getOperand()->getType()->isIntegerTy(32) ? wide->getOperand() : nullptr;
}

// Walk is an address that moves by rowLength * bytes on each trip.
struct Walk {
  GetElementPtrInst* address;
  const SCEV *firstIndex, *rowLength;
  int64_t bytes;
};

static std::optional<Walk> walkOf(Instruction& instruction, const Loop& loop, ScalarEvolution& evolution) {
  auto* address = dyn_cast<GetElementPtrInst>(&instruction);
  Value* narrow;
  if (!address || address->getNumIndices() != 1 || !loop.isLoopInvariant(address->getPointerOperand()) ||
      isa<AllocaInst, GlobalVariable>(getUnderlyingObject(address)) ||
      !match(address->getOperand(1), m_SExtLike(m_Value(narrow))) || !narrow->getType()->isIntegerTy(32))
    return {};
  const auto* index = dyn_cast<SCEVAddRecExpr>(widen(narrow, loop, evolution));
  if (!index || index->getLoop() != &loop || !index->isAffine()) return {};
  const SCEV* rowLength = beforeWidening(index->getStepRecurrence(evolution));
  const int64_t bytes = address->getDataLayout().getTypeAllocSize(address->getSourceElementType());
  if (!rowLength || !isInt<32>(bytes)) return {};
  return Walk{address, index->getStart(), rowLength, bytes};
}

// ptxas folds this form into a sum. The feigned effect keeps it in place: LLVM would hoist and share its
// parts, which then hold registers throughout the loop.
static Value* wideProduct(IRBuilder<>& builder, Value* left, Value* right) {
  auto* type = FunctionType::get(builder.getInt64Ty(), {left->getType(), right->getType()}, false);
  CallInst* product =
      builder.CreateCall(InlineAsm::get(type, "mul.wide.s32 $0, $1, $2;", "=l,r,n", true), {left, right});
  product->setOnlyAccessesInaccessibleMemory();
  product->setDoesNotThrow();
  product->addFnAttr(Attribute::WillReturn);
  return product;
}

static bool stepPointers(Loop& loop, ScalarEvolution& evolution) {
  if (!loop.isInnermost() || !loop.isLoopSimplifyForm()) return false;
  SmallVector<Walk> walks;
  for (BasicBlock* block : loop.blocks())
    for (Instruction& instruction : *block)
      if (auto walk = walkOf(instruction, loop, evolution)) walks.push_back(*walk);
  Instruction* entry = loop.getLoopPreheader()->getTerminator();
  SCEVExpander expander(evolution, "column");
  if (walks.empty() || walks.size() > maxWalks || !all_of(walks, [&](const Walk& walk) {
        return expander.isSafeToExpandAt(walk.firstIndex, entry) && expander.isSafeToExpandAt(walk.rowLength, entry);
      }))
    return false;
  SmallVector<WeakTrackingVH> unused;
  for (const Walk& walk : walks) {
    IRBuilder<> builder(entry);
    const auto expand = [&](const SCEV* value) { return expander.expandCodeFor(value, nullptr, entry); };
    Value *bytes = builder.getInt32(walk.bytes), *rowLength = expand(walk.rowLength);
    const SCEV* column = beforeWidening(walk.firstIndex);
    Value* first =
        builder.CreatePtrAdd(walk.address->getPointerOperand(),
                             column ? wideProduct(builder, expand(column), bytes)
                                    : builder.CreateMul(expand(walk.firstIndex), builder.getInt64(walk.bytes)));
    PHINode* pointer = PHINode::Create(first->getType(), 2, "column", loop.getHeader()->begin());
    builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
    pointer->addIncoming(first, loop.getLoopPreheader());
    pointer->addIncoming(builder.CreatePtrAdd(pointer, wideProduct(builder, rowLength, bytes)), loop.getLoopLatch());
    walk.address->replaceAllUsesWith(pointer);
    unused.push_back(walk.address);
  }
  expander.clear();
  evolution.forgetLoop(&loop);
  RecursivelyDeleteTriviallyDeadInstructions(unused);
  return true;
}
}  // namespace warpcc::column_walks
