// What the passes over long double, __float128 and __int128 have in common.
#pragma once

#include "lower/calls.h"

namespace warpcc::wide {
using namespace llvm;

inline bool isWide(const Type* type) {
  return type->getScalarType()->isFP128Ty() || type->getScalarType()->isX86_FP80Ty();
}

// The library's functions have this in their names.
inline StringRef suffixOf(const Type* real) {
  return real->isX86_FP80Ty() ? "f80" : real->isFP128Ty() ? "f128" : "f64";
}

inline std::string conversionName(StringRef to, StringRef from) { return ("__warpcc_to_" + to + "_" + from).str(); }

// LLVM may drop such a call, and see past it, before the library is linked.
inline Value* conversion(IRBuilder<>& builder, StringRef to, StringRef from, Type* result, Value* value) {
  CallInst* call = calls::create(builder, conversionName(to, from), result, value);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(Attribute::WillReturn);
  return call;
}

// The functions whose result is rounded, and whose types are all one.
constexpr StringLiteral roundedMath =
    "sqrt cbrt hypot fma pow exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh "
    "asinh acosh atanh";
// The exact ones that do not depend on how a number is stored, and those that do.
constexpr StringLiteral plainMath =
    "fabs copysign fmin fmax fdim fmod remainder floor ceil trunc round rint ldexp powi";
constexpr StringLiteral formatMath =
    "remquo lrint llrint lround llround scalbln frexp modf ilogb logb nextafter sincos";

// Gives C's name for an instruction or an intrinsic.
inline StringRef nameInC(StringRef name) {
  return StringSwitch<StringRef>(name)
      .Case("frem", "fmod")
      .Case("minnum", "fmin")
      .Case("maxnum", "fmax")
      .Cases({"roundeven", "nearbyint"}, "rint")
      .Case("scalbn", "ldexp")
      .Default(name);
}

// Arithmetic, a comparison, a conversion, or a call of what is only declared.
struct Operation {
  StringRef name;  // an opcode, or C's name for the function of doubles; empty if it is none of these
  SmallVector<Value*> operands;
  Type* format = nullptr;  // the first wide type among the operands and the result

  explicit Operation(Instruction& instruction) {
    auto* call = dyn_cast<CallInst>(&instruction);
    if (!call && !isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(instruction)) return;
    append_range(operands, drop_end(instruction.operands(), call != nullptr));
    if (isWide(instruction.getType())) format = instruction.getType()->getScalarType();
    for (Value* operand : reverse(operands))
      if (isWide(operand->getType())) format = operand->getType()->getScalarType();
    name = nameInC(!call ? instruction.getOpcodeName() : format ? nameOf(*call) : "");
  }

 private:
  static StringRef nameOf(const CallInst& call) {
    const Function* callee = call.getCalledFunction();
    if (!callee || !callee->isDeclaration()) return {};
    if (callee->isIntrinsic()) return calls::intrinsicName(call);
    StringRef name = callee->getName();
    if (name == "__mulxc3" || name == "__multc3") return "complex_mul";
    if (name == "__divxc3" || name == "__divtc3") return "complex_div";
    const auto isMath = [&](StringRef names) { return calls::isAmong(nameInC(name), names); };
    return name.consume_back("l") && (isMath(roundedMath) || isMath(plainMath) || isMath(formatMath)) ? name : "";
  }
};
}  // namespace warpcc::wide
