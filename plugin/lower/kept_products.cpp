// nvcc fuses a product into a sum only if nothing but sums use it. LLVM also does when the rounded
// product is kept, which defeats code that corrects for that rounding, such as libdevice's powf.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "lower/passes.h"

namespace warpcc::kept_products {
using namespace llvm;

static bool isSum(const User* user) {
  const unsigned opcode = cast<Instruction>(user)->getOpcode();
  return opcode == Instruction::FAdd || opcode == Instruction::FSub ||
         (opcode == Instruction::FNeg && all_of(user->users(), isSum));
}

// Returns a product that cannot be fused, for an instruction that must be replaced by one.
static Value* unfusable(Instruction& product) {
  Type* type = product.getType();
  if (product.getOpcode() != Instruction::FMul || !(type->isFloatTy() || type->isDoubleTy()) ||
      all_of(product.users(), isSum) || none_of(product.users(), isSum))
    return nullptr;
  const bool flushes = product.getFunction()->getDenormalMode(APFloat::IEEEsingle()).outputsAreZero();
  const Intrinsic::ID rounded = type->isDoubleTy() ? Intrinsic::nvvm_mul_rn_d
                                : flushes          ? Intrinsic::nvvm_mul_rn_ftz_f
                                                   : Intrinsic::nvvm_mul_rn_f;
  return IRBuilder<>(&product).CreateIntrinsic(rounded, {product.getOperand(0), product.getOperand(1)});
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) { return replaceEach(function, unfusable); }
}  // namespace warpcc::kept_products
