// Turns the operations on fp128 and x86_fp80 into calls to the device library. So too the conversions of 128-bit
// integers, on which the back end crashes, and their division, which it does one bit at a time.

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/PatternMatch.h"
#include "lower/passes.h"
#include "lower/wide.h"

namespace warpcc::wide_operations {
using namespace llvm;
using namespace wide;

// Writes one operation on scalars. Its functions give nothing for what the library cannot do.
class Writer {
 public:
  Writer(IRBuilder<>& builder, Instruction& instruction, StringRef name, Type* format, Type* result,
         ArrayRef<Value*> operands)
      : builder(builder), instruction(instruction), name(name), format(format), result(result), operands(operands) {}

  Value* write() {
    if (operands.empty() || operands.front()->getType()->isVectorTy()) return nullptr;
    if (isa<CastInst>(instruction)) return convert(operands.front());
    if (instruction.isIntDivRem())
      return library(name.drop_front(), name.front() == 's' ? "i128" : "u128", result, operands);
    // The library's answer is 1 for equal, 2 for greater, 4 for less or 8 for unordered, as in LLVM's predicates.
    if (auto* comparison = dyn_cast<FCmpInst>(&instruction))
      return hasAnyBit(inFormat("compare", builder.getInt32Ty(), operands),
                       builder.getInt32(comparison->getPredicate()));
    if (calls::isAmong(name, "fadd fsub fmul fdiv fneg")) return inFormat(name.drop_front(), result, operands);
    // The host rounds twice.
    if (name == "fmuladd")
      return inFormat("add", result, {inFormat("mul", result, operands.take_front(2)), operands[2]});
    if (name == "is.fpclass") return hasAnyBit(inFormat("class", builder.getInt32Ty(), operands.front()), operands[1]);
    if (name == "is.constant") return builder.getFalse();
    if (name == "canonicalize" || name == "arithmetic.fence") return operands.front();
    if (calls::isAmong(name, "lrint lround llrint llround"))
      return builder.CreateTrunc(inFormat("ll" + name.ltrim('l'), builder.getInt64Ty(), operands), result);
    if (result->isStructTy()) return twoResults();
    const bool isMath =
        calls::isAmong(name, roundedMath) || calls::isAmong(name, plainMath) || calls::isAmong(name, formatMath);
    return isMath ? inFormat(name, result, operands) : nullptr;
  }

 private:
  Value* library(const Twine& function, StringRef suffix, Type* type, ArrayRef<Value*> arguments) {
    return calls::create(builder, "__warpcc_" + function + "_" + suffix, type, arguments);
  }

  Value* inFormat(const Twine& function, Type* type, ArrayRef<Value*> arguments) {
    return library(function, suffixOf(format), type, arguments);
  }

  Value* hasAnyBit(Value* bits, Value* mask) { return builder.CreateIsNotNull(builder.CreateAnd(bits, mask)); }

  Value* twoResults() {
    if (name == "sincos") {
      Value* sine = inFormat("sin", format, operands);
      return calls::pair(builder, result, sine, inFormat("cos", format, operands));
    }
    if (!calls::isAmong(name, "frexp modf complex_mul complex_div")) return nullptr;
    AllocaInst* second = calls::slot(builder, result->getStructElementType(1));
    SmallVector<Value*> arguments(operands);
    arguments.push_back(second);
    Value* first = inFormat(name, format, arguments);
    return calls::pair(builder, result, first, builder.CreateLoad(second->getAllocatedType(), second));
  }

  // The library knows only double, 128-bit integers and the wide formats. Narrower types get there exactly.
  Value* convert(Value* from) {
    if (from->getType()->getScalarSizeInBits() > 128 || result->getScalarSizeInBits() > 128) return nullptr;
    const bool isSigned = isa<SIToFPInst, FPToSIInst>(instruction);
    if (from->getType()->isIntegerTy())
      return toReal(builder.CreateIntCast(from, builder.getInt128Ty(), isSigned), isSigned ? "i128" : "u128");
    if (!isWide(from->getType())) from = builder.CreateFPExt(from, builder.getDoubleTy());
    return result->isIntegerTy() ? toInteger(from, isSigned) : toReal(from, suffixOf(from->getType()));
  }

  // A narrower type comes through a double that is rounded to odd, which a second rounding cannot spoil.
  Value* toReal(Value* from, StringRef suffix) {
    if (isWide(result) || result->isDoubleTy()) return conversion(builder, suffixOf(result), suffix, result, from);
    return builder.CreateFPTrunc(conversion(builder, "odd_f64", suffix, builder.getDoubleTy(), from), result);
  }

  // It clamps as the GPU's own conversions do; see hardware_conversions.cpp.
  Value* toInteger(Value* from, bool isSigned) {
    Value* whole =
        conversion(builder, isSigned ? "i128" : "u128", suffixOf(from->getType()), builder.getInt128Ty(), from);
    const unsigned bits = std::max(result->getIntegerBitWidth(), 32u);
    const auto limit = [&](Intrinsic::ID side, const APInt& bound) {
      whole = builder.CreateBinaryIntrinsic(side, whole, builder.getInt(isSigned ? bound.sext(128) : bound.zext(128)));
    };
    if (bits < 128 && isSigned) {
      limit(Intrinsic::smin, APInt::getSignedMaxValue(bits));
      limit(Intrinsic::smax, APInt::getSignedMinValue(bits));
    } else if (bits < 128) {
      limit(Intrinsic::umin, APInt::getMaxValue(bits));
    }
    return builder.CreateTrunc(whole, result);
  }

  IRBuilder<>& builder;
  Instruction& instruction;
  StringRef name;
  Type *format, *result;
  ArrayRef<Value*> operands;
};

static bool needsLibrary(Instruction& instruction, const Operation& operation) {
  const auto isLong = [](const Value* value) {
    const unsigned bits = value->getType()->getScalarSizeInBits();
    return bits > 64 && bits <= 128;
  };
  if (instruction.isIntDivRem())
    return instruction.getType()->getScalarType()->isIntegerTy(128) &&
           !PatternMatch::match(instruction.getOperand(1), PatternMatch::m_Power2());
  if (isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(instruction))
    return isLong(&instruction) || isLong(instruction.getOperand(0));
  return operation.format && !operation.name.empty() && !isa<BitCastInst>(instruction);
}

// The front end has named the line of what it could foresee.
static Value* refuse(Instruction& instruction, const Twine& what) {
  LLVMContext& context = instruction.getContext();
  if (!context.getDiagHandlerPtr()->HasErrors)
    context.diagnose(DiagnosticInfoUnsupported(*instruction.getFunction(),
                                               what + " is not available for long double and __float128 in device code",
                                               instruction.getDebugLoc()));
  return PoisonValue::get(instruction.getType());
}

static Value* lowered(Instruction& instruction) {
  if (auto* atomic = dyn_cast<AtomicRMWInst>(&instruction);
      atomic && atomic->isFloatingPointOperation() && isWide(atomic->getType()))
    return refuse(instruction, "atomic arithmetic");
  const Operation operation(instruction);
  if (!needsLibrary(instruction, operation)) return nullptr;
  IRBuilder<> builder(&instruction);
  Value* value =
      calls::eachLane(builder, instruction.getType(), operation.operands, [&](Type* result, ArrayRef<Value*> operands) {
        return Writer(builder, instruction, operation.name, operation.format, result, operands).write();
      });
  return value ? value : refuse(instruction, "the operation '" + operation.name + "'");
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  for (Function& function : module) replaceEach(function, lowered);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::wide_operations
