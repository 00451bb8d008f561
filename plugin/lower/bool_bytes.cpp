// Masks are written as bytes and read as bool. Under nvcc any byte but 0 is true, and a copy or a conversion keeps
// the byte. Clang looks at the lowest bit alone, and promises LLVM that the others are clear.

#include "llvm/IR/IRBuilder.h"
#include "lower/passes.h"

namespace warpcc::bool_bytes {
using namespace llvm;

// Returns what is to replace an instruction, or nothing.
static Value* define(Instruction& instruction) {
  auto* load = isa<TruncInst>(instruction) ? dyn_cast<LoadInst>(instruction.getOperand(0)) : nullptr;
  if (!load || !load->getType()->isIntegerTy(8) || !instruction.getType()->isIntegerTy(1)) return nullptr;
  // A library that is already optimised tests an integer's lowest bit in the same way. It has no debug information,
  // and Clang marks a bool's load whenever it optimises.
  if (!load->hasMetadata(LLVMContext::MD_range) && !instruction.getFunction()->getSubprogram()) return nullptr;
  load->setMetadata(LLVMContext::MD_range, nullptr);
  load->setMetadata(LLVMContext::MD_noundef, nullptr);
  IRBuilder<> builder(&instruction);
  for (User* user : instruction.users())
    if (isa<ZExtInst>(user) && user->getType()->getIntegerBitWidth() >= 8)
      user->replaceAllUsesWith(builder.CreateSExt(load, user->getType()));
  return builder.CreateIsNotNull(load);
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) { return replaceEach(function, define); }
}  // namespace warpcc::bool_bytes
