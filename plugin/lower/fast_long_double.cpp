// For --long-double=fast: each operation on long double rounds its operands to double, computes there and widens the
// result. round_trips.cpp then cancels the conversions between one operation and the next, which leaves those at loads
// and stores.

#include "lower/passes.h"
#include "lower/wide.h"

namespace warpcc::fast_long_double {
using namespace llvm;

// What must see the stored value, such as nextafter and frexp, stays as it is.
static bool worksInDouble(const Instruction& instruction, StringRef name) {
  return isa<BinaryOperator, UnaryOperator, FCmpInst, FPToSIInst, FPToUIInst, SIToFPInst, UIToFPInst>(instruction) ||
         calls::isAmong(name, wide::roundedMath) || calls::isAmong(name, wide::plainMath);
}

static Value* inDouble(Instruction& instruction, unsigned longDoubleBits) {
  wide::Operation operation(instruction);
  if (!operation.format || operation.format->getScalarSizeInBits() != longDoubleBits ||
      instruction.getType()->isVectorTy() || !worksInDouble(instruction, operation.name))
    return nullptr;
  IRBuilder<> builder(&instruction);
  Type* narrow = builder.getDoubleTy();
  for (Value*& operand : operation.operands)
    if (operand->getType() == operation.format) operand = builder.CreateFPTrunc(operand, narrow);
  const bool isReal = instruction.getType() == operation.format;
  Value* result;
  if (isa<CallInst>(instruction) || instruction.getOpcode() == Instruction::FRem) {
    result = calls::create(builder, "__nv_" + operation.name, narrow, operation.operands);
  } else {
    Instruction* copy = builder.Insert(instruction.clone());
    for (auto [index, operand] : enumerate(operation.operands)) copy->setOperand(index, operand);
    if (isReal) copy->mutateType(narrow);
    result = copy;
  }
  return isReal ? builder.CreateFPExt(result, operation.format) : result;
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&, const Options& options) {
  for (Function& function : module)
    replaceEach(function, [&](Instruction& instruction) { return inDouble(instruction, options.fastLongDouble); });
  return PreservedAnalyses::none();
}
}  // namespace warpcc::fast_long_double
