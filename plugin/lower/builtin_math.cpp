// Leads the __builtin_ math functions to libdevice. The C++ library calls them from its constexpr functions. Clang
// turns __builtin_sin into an intrinsic that the back end cannot select, __builtin_logb into a call to a C library that
// the GPU does not have, and __builtin_fmod into an instruction that the back end computes by a division that rounds.

#include "lower/calls.h"
#include "lower/passes.h"

namespace warpcc::builtin_math {
using namespace llvm;

constexpr StringLiteral intrinsics =
    "acos asin atan atan2 cos cosh exp exp10 exp2 llrint llround log log10 log2 lrint lround modf pow powi sin sincos "
    "sinh tan tanh";
constexpr StringLiteral functions =
    "acosh asinh atanh cbrt erf erfc expm1 fdim hypot ilogb lgamma log1p logb nextafter remainder remquo scalbn tgamma";

// Gives libdevice's name for the function of doubles that an instruction stands for.
static StringRef functionFor(const Instruction& instruction, bool onFloats) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (!call) return instruction.getOpcode() == Instruction::FRem ? "fmod" : "";
  const Function* callee = call->getCalledFunction();
  if (!callee || !callee->isDeclaration()) return {};
  StringRef name = callee->isIntrinsic() ? calls::intrinsicName(*call) : callee->getName();
  if (!callee->isIntrinsic() && onFloats && !name.consume_back("f")) return {};
  if (!calls::isAmong(name, callee->isIntrinsic() ? intrinsics : functions)) return {};
  return name == "lrint" ? "llrint" : name == "lround" ? "llround" : name;
}

static Value* callLibdevice(IRBuilder<>& builder, StringRef function, Type* result, ArrayRef<Value*> operands) {
  Type* real = operands.front()->getType();
  const std::string name = ("__nv_" + function + (real->isFloatTy() ? "f" : "")).str();
  if (function.starts_with("ll"))
    return builder.CreateTrunc(calls::create(builder, name, builder.getInt64Ty(), operands), result);
  if (!result->isStructTy()) return calls::create(builder, name, result, operands);
  AllocaInst* second = calls::slot(builder, real);
  Value* first;
  if (function == "modf") {
    first = calls::create(builder, name, real, {operands.front(), second});
  } else {
    AllocaInst* sine = calls::slot(builder, real);
    calls::create(builder, name, builder.getVoidTy(), {operands.front(), sine, second});
    first = builder.CreateLoad(real, sine);
  }
  return calls::pair(builder, result, first, builder.CreateLoad(real, second));
}

// libdevice has nothing for 16 bits.
static Value* throughFloat(IRBuilder<>& builder, StringRef function, Type* result, ArrayRef<Value*> operands) {
  const auto widened = [&](Value* in) {
    return in->getType()->isFloatingPointTy() ? builder.CreateFPExt(in, builder.getFloatTy()) : in;
  };
  Type* wider = result->isFloatingPointTy() ? builder.getFloatTy() : result;
  Value* value = callLibdevice(builder, function, wider, map_to_vector(operands, widened));
  return wider == result ? value : builder.CreateFPTrunc(value, result);
}

static Value* redirected(Instruction& instruction) {
  if (!isa<CallInst, BinaryOperator>(instruction)) return nullptr;
  Type* first = instruction.getOperand(0)->getType();
  const Type* real = first->getScalarType();
  const bool isShort = real->is16bitFPTy() && !instruction.getType()->isStructTy();
  if (!(isShort || real->isFloatTy() || real->isDoubleTy()) ||
      first->isVectorTy() != instruction.getType()->isVectorTy())
    return nullptr;
  const StringRef function = functionFor(instruction, real->isFloatTy());
  if (function.empty()) return nullptr;
  IRBuilder<> builder(&instruction);
  const SmallVector<Value*> operands(drop_end(instruction.operands(), isa<CallInst>(instruction)));
  return calls::eachLane(builder, instruction.getType(), operands, [&](Type* result, ArrayRef<Value*> scalars) {
    return (isShort ? throughFloat : callLibdevice)(builder, function, result, scalars);
  });
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  for (Function& function : module) replaceEach(function, redirected);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::builtin_math
