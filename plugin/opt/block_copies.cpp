// Turns copies and fills of a known size into loads and stores. LLVM's back end would move 64 bytes or more
// one byte at a time. It would move fewer in alternating pieces that are never merged or read through the
// read-only cache, and would leave the temporary of a swap in local memory.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "opt/passes.h"

namespace warpcc::block_copies {
using namespace llvm;

// A batch is loaded in full before any of it is stored, so its loads overlap and merge.
constexpr uint64_t maxPieceBytes = 8, piecesInBatch = 16, maxBatchesWithoutLoop = 2;

class Mover {
  MemIntrinsic& whole;
  MemTransferInst* copy = dyn_cast<MemTransferInst>(&whole);
  Align toAlign = whole.getDestAlign().valueOrOne(), fromAlign = copy ? copy->getSourceAlign().valueOrOne() : Align();
  uint64_t pieceBytes = std::min(std::max(toAlign, fromAlign).value(), maxPieceBytes);

  Value* fill(IRBuilder<>& builder, Type* type) const {
    return builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(whole).getValue(), type),
                             builder.getInt(APInt::getSplat(type->getIntegerBitWidth(), APInt(8, 1))));
  }

  // The start is a multiple of a batch's size.
  void moveBatch(IRBuilder<>& builder, Value* start, uint64_t bytes) const {
    const auto address = [&](Value* base, uint64_t at) {
      return builder.CreateInBoundsPtrAdd(builder.CreateInBoundsPtrAdd(base, start), builder.getInt64(at));
    };
    const auto alignment = [&](Align base, uint64_t at) {
      return commonAlignment(commonAlignment(base, batchBytes()), at);
    };
    SmallVector<std::pair<uint64_t, Value*>, piecesInBatch> pieces;
    for (uint64_t at = 0, size; at < bytes; at += size) {
      size = std::min(pieceBytes, bit_floor(bytes - at));
      Type* type = builder.getIntNTy(8 * size);
      pieces.emplace_back(
          at, copy ? builder.CreateAlignedLoad(type, address(copy->getRawSource(), at), alignment(fromAlign, at))
                   : fill(builder, type));
    }
    for (auto [at, value] : pieces)
      builder.CreateAlignedStore(value, address(whole.getRawDest(), at), alignment(toAlign, at));
  }

  void moveInLoop(uint64_t batches) const {
    auto [body, index] = SplitBlockAndInsertSimpleForLoop(IRBuilder<>(&whole).getInt64(batches), whole.getIterator());
    IRBuilder<> builder(body);
    builder.SetCurrentDebugLocation(whole.getDebugLoc());
    moveBatch(builder, builder.CreateNUWMul(index, builder.getInt64(batchBytes())), batchBytes());
    LLVMContext& context = whole.getContext();
    MDNode* rolled = MDNode::get(context, MDString::get(context, "llvm.loop.unroll.disable"));
    body->getParent()->getTerminator()->setMetadata(LLVMContext::MD_loop,
                                                    makePostTransformationMetadata(context, nullptr, {}, rolled));
  }

 public:
  explicit Mover(MemIntrinsic& whole) : whole(whole) {}

  uint64_t batchBytes() const { return pieceBytes * piecesInBatch; }

  void move(uint64_t bytes) const {
    const uint64_t batches = bytes / batchBytes(), looped = batches > maxBatchesWithoutLoop ? batches : 0;
    if (looped != 0) moveInLoop(looped);
    IRBuilder<> builder(&whole);
    for (uint64_t at = looped * batchBytes(); at < bytes; at += batchBytes())
      moveBatch(builder, builder.getInt64(at), std::min(batchBytes(), bytes - at));
  }
};

// This runs after inlining: until then a whole copy is easier to split by fields or to remove.
static void expand(Function& function) {
  SmallVector<MemIntrinsic*> all;
  for (Instruction& instruction : instructions(function))
    if (isa<MemTransferInst, MemSetInst>(instruction)) all.push_back(cast<MemIntrinsic>(&instruction));
  for (MemIntrinsic* whole : all) {
    const auto* length = dyn_cast<ConstantInt>(whole->getLength());
    const Mover mover(*whole);
    if (!length || whole->isVolatile() || (isa<MemMoveInst>(whole) && length->getZExtValue() > mover.batchBytes()))
      continue;
    mover.move(length->getZExtValue());
    whole->eraseFromParent();
  }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  expand(function);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::block_copies
