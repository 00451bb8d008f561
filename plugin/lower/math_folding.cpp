// Evaluates math functions of constants, and a repeated call once, as nvcc does.
//
// Their arguments mostly become constants only after inlining, when libdevice's body has replaced the
// call. So each call's result first passes through a marker that remembers the arguments.

#include "lower/exact_math.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "lower/passes.h"

namespace warpcc::math_folding {
using namespace llvm;
namespace exact = exact_math;

// The marker for __nv_powf is "cuda.fold.pow.f32"(result, x, y).
constexpr StringLiteral markerPrefix = "cuda.fold.";

struct Foldable {
  StringLiteral name;
  exact::Real (*ofOne)(exact::Real);
  exact::Real (*ofTwo)(exact::Real, exact::Real);
};

constexpr Foldable foldables[] = {
    {"acos", exact::acos}, {"asin", exact::asin}, {"atan", exact::atan}, {"atan2", nullptr, exact::atan2},
    {"cbrt", exact::cbrt}, {"cos", exact::cos},   {"cosh", exact::cosh}, {"erf", exact::erf},
    {"exp", exact::exp},   {"exp2", exact::exp2}, {"log", exact::log},   {"log10", exact::log10},
    {"log2", exact::log2}, {"sin", exact::sin},   {"sinh", exact::sinh}, {"pow", nullptr, exact::pow},
    {"tan", exact::tan},   {"tanh", exact::tanh}};

// A marker is not speculatable. The body before it may have been simplified for a test around the call, so its result
// is the function's only where the call stood.
static void markCalls(Function& function, StringRef name) {
  SmallVector<Type*> parameters{function.getReturnType()};
  append_range(parameters, function.getFunctionType()->params());
  auto* type = FunctionType::get(function.getReturnType(), parameters, false);
  const char* suffix = function.getReturnType()->isFloatTy() ? ".f32" : ".f64";
  auto* marker =
      cast<Function>(function.getParent()->getOrInsertFunction((markerPrefix + name + suffix).str(), type).getCallee());
  marker->setDoesNotAccessMemory();
  marker->setDoesNotThrow();
  marker->setWillReturn();
  for (User* user : function.users())
    if (auto* call = dyn_cast<CallInst>(user); call && call->getCalledOperand() == &function) {
      SmallVector<Value*> arguments{call};
      append_range(arguments, call->args());
      IRBuilder<> builder(call->getNextNode());
      builder.SetCurrentDebugLocation(call->getDebugLoc());
      CallInst* marked = builder.CreateCall(marker, arguments);
      call->replaceUsesWithIf(marked, [&](Use& use) { return use.getUser() != marked; });
    }
}

static void addMarkers(Module& module) {
  for (const Foldable& foldable : foldables)
    for (const char* suffix : {"", "f"})
      if (Function* function = module.getFunction(("__nv_" + foldable.name + suffix).str()))
        markCalls(*function, foldable.name);
}

static void removeMarkers(Module& module) {
  for (Function& marker : make_early_inc_range(module)) {
    if (!marker.getName().starts_with(markerPrefix)) continue;
    while (!marker.use_empty()) {
      auto* call = cast<CallInst>(marker.user_back());
      call->replaceAllUsesWith(call->getArgOperand(0));
      call->eraseFromParent();
    }
    marker.eraseFromParent();
  }
}

// Zeros, denormals, infinities and NaNs are left to the GPU, whose modes decide what they give.
static std::optional<double> normalConstant(const Value* value) {
  const auto* constant = dyn_cast<ConstantFP>(value);
  if (!constant || !constant->getValueAPF().isNormal()) return std::nullopt;
  return constant->getValueAPF().convertToDouble();
}

static Value* foldMarker(CallInst& call, StringRef name) {
  Value* x = call.getArgOperand(1);
  const auto first = normalConstant(x), last = normalConstant(call.getArgOperand(call.arg_size() - 1));
  // The product is correctly rounded, and a hundred times cheaper.
  if (name == "pow" && last == 2.0) return IRBuilder<>(&call).CreateFMul(x, x);
  if (!first || !last) return nullptr;
  const Foldable* foldable = find_if(foldables, [&](const Foldable& candidate) { return candidate.name == name; });
  const exact::Real value = foldable->ofOne ? foldable->ofOne(*first) : foldable->ofTwo(*first, *last);
  Constant* result = ConstantFP::get(call.getType(), call.getType()->isFloatTy() ? float(value) : double(value));
  return normalConstant(result) ? result : nullptr;
}

// LLVM would share only the branch-free pieces of two inlined bodies, and hold them all in registers.
static Value* earlierCall(CallInst& call, const DominatorTree& dominators) {
  const auto arguments = drop_begin(call.args());
  const auto variable = find_if(arguments, [](const Use& argument) { return !isa<Constant>(argument); });
  if (variable == arguments.end()) return nullptr;
  for (User* user : variable->get()->users())
    if (auto *other = dyn_cast<CallInst>(user);
        other && other != &call && other->getCalledOperand() == call.getCalledOperand() &&
        std::equal(arguments.begin(), arguments.end(), other->arg_begin() + 1,
                   [](Value* a, Value* b) { return a == b; }) &&
        dominators.isReachableFromEntry(call.getParent()) && dominators.dominates(other, &call))
      return other;
  return nullptr;
}

// libdevice takes doubles apart with intrinsics that LLVM does not fold.
static Value* foldHalves(CallInst& call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (id == Intrinsic::nvvm_d2i_hi || id == Intrinsic::nvvm_d2i_lo) {
    const auto* whole = dyn_cast<ConstantFP>(call.getArgOperand(0));
    if (!whole) return nullptr;
    return ConstantInt::get(
        call.getType(), whole->getValueAPF().bitcastToAPInt().extractBits(32, id == Intrinsic::nvvm_d2i_hi ? 32 : 0));
  }
  if (id != Intrinsic::nvvm_lohi_i2d) return nullptr;
  const auto *low = dyn_cast<ConstantInt>(call.getArgOperand(0)), *high = dyn_cast<ConstantInt>(call.getArgOperand(1));
  if (!low || !high) return nullptr;
  return ConstantFP::get(call.getType(), APFloat(APFloat::IEEEdouble(), high->getValue().concat(low->getValue())));
}

// libdevice's absolute value is opaque to LLVM, which then keeps tests for NaN and infinity that cannot
// succeed. Both become the same instruction, unless denormals are flushed.
static Value* plainAbsolute(CallInst& call) {
  if (call.getFunction()->getDenormalMode(APFloat::IEEEsingle()) != DenormalMode::getIEEE()) return nullptr;
  return IRBuilder<>(&call).CreateUnaryIntrinsic(Intrinsic::fabs, call.getArgOperand(0));
}

// Returns what can replace an instruction, or nothing.
static Value* folded(Instruction& instruction, const DominatorTree& dominators) {
  auto* call = dyn_cast<CallInst>(&instruction);
  if (!call || !call->getCalledFunction()) return nullptr;
  if (call->getIntrinsicID() == Intrinsic::nvvm_fabs && call->getType()->isFloatTy()) return plainAbsolute(*call);
  StringRef name = call->getCalledFunction()->getName();
  if (!name.consume_front(markerPrefix)) return foldHalves(*call);
  Value* constant = foldMarker(*call, name.split('.').first);
  return constant ? constant : earlierCall(*call, dominators);
}

PreservedAnalyses mark(Module& module, ModuleAnalysisManager&) {
  addMarkers(module);
  return PreservedAnalyses::none();
}

PreservedAnalyses fold(Function& function, FunctionAnalysisManager& analyses) {
  const DominatorTree& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  return replaceEach(function, [&](Instruction& instruction) { return folded(instruction, dominators); });
}

PreservedAnalyses finish(Module& module, ModuleAnalysisManager&) {
  removeMarkers(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::math_folding
