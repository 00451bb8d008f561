// For --long-double=fast: a double that was widened and is narrowed again stays a double, also through the choices of
// branches and loops. This works on the library's calls, since LLVM must not optimise before wide_types.cpp has run:
// it would keep only 10 of a union's 16 bytes, and make poison of a conversion that is out of range.

#include "llvm/ADT/SetVector.h"
#include "lower/passes.h"
#include "lower/wide.h"

namespace warpcc::round_trips {
using namespace llvm;

class Shortener {
 public:
  explicit Shortener(Type* format) : format(format), suffix(wide::suffixOf(format)) {}

  void run(Function& function) {
    findChoices(function);
    for (Instruction* choice : choices) {
      Instruction* twin = twins[choice] = choice->clone();
      twin->mutateType(Type::getDoubleTy(function.getContext()));
      twin->insertBefore(choice->getIterator());
    }
    for (Instruction* choice : choices)
      for (Use& way : waysOf(*twins[choice]))
        replace(way, [&](IRBuilder<>& builder) { return narrowed(builder, way); });
    replaceEach(function, [&](Instruction& instruction) { return withoutRoundTrip(instruction); });
    // What else needs the wide value converts it itself, which is mostly once, after a loop.
    for (Instruction* choice : exact)
      for (Use* use : to_vector(make_pointer_range(choice->uses())))
        if (*use == choice && !exact.contains(cast<Instruction>(use->getUser())))
          replace(*use, [&](IRBuilder<>& builder) {
            return convert(builder, suffix, "f64", choice->getType(), twins[choice]);
          });
  }

 private:
  static User::op_range waysOf(Instruction& choice) { return drop_begin(choice.operands(), isa<SelectInst>(choice)); }

  static void replace(Use& use, function_ref<Value*(IRBuilder<>&)> make) {
    auto* merge = dyn_cast<PHINode>(use.getUser());
    IRBuilder<> builder(merge ? merge->getIncomingBlock(use)->getTerminator() : cast<Instruction>(use.getUser()));
    merge ? merge->setIncomingValueForBlock(merge->getIncomingBlock(use), make(builder)) : use.set(make(builder));
  }

  // The program may never have computed with this value, and the library branches on it.
  static Value* convert(IRBuilder<>& builder, StringRef to, StringRef from, Type* result, Value* value) {
    return wide::conversion(builder, to, from, result, builder.CreateFreeze(value));
  }

  static Value* sourceOf(Value* value, StringRef to, StringRef from) {
    auto* call = dyn_cast<CallInst>(value);
    const Function* callee = call ? call->getCalledFunction() : nullptr;
    return callee && callee->getName() == wide::conversionName(to, from) ? call->getArgOperand(0) : nullptr;
  }

  // Gives the double that a constant or a widened value equals.
  Value* asDouble(Value* value) const {
    if (isa<UndefValue>(value)) return ConstantFP::getZero(Type::getDoubleTy(value->getContext()));
    const auto* bits = dyn_cast<ConstantInt>(value);
    if (!bits) return sourceOf(value, suffix, "f64");
    APFloat number(format->getFltSemantics(), bits->getValue().trunc(format->getScalarSizeInBits()));
    const APFloat stored = number;
    bool isRounded;
    number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &isRounded);
    // These bytes may be no number at all, but a union's other member.
    const bool isPlain = !stored.isNaN() && stored.bitcastToAPInt().zext(128) == bits->getValue();
    return isPlain && !isRounded ? ConstantFP::get(value->getContext(), number) : nullptr;
  }

  void findChoices(Function& function) {
    const auto addUsers = [&](Value& value) {
      for (User* user : value.users())
        if (isa<PHINode, SelectInst>(user)) choices.insert(cast<Instruction>(user));
    };
    for (Instruction& instruction : instructions(function))
      if (asDouble(&instruction)) addUsers(instruction);
    for (size_t next = 0; next < choices.size(); ++next) addUsers(*choices[next]);
    exact = choices;
    const auto isExact = [&](Value* way) { return asDouble(way) || exact.contains(dyn_cast<Instruction>(way)); };
    for (bool shrank = true; std::exchange(shrank, false);)
      for (Instruction* choice : choices)
        if (!all_of(waysOf(*choice), isExact)) shrank |= exact.remove(choice);
  }

  Value* narrowed(IRBuilder<>& builder, Value* value) const {
    if (value->getType()->isDoubleTy()) return value;  // a second edge from one block
    if (Value* twin = twins.lookup(value)) return twin;
    Value* known = asDouble(value);
    return known ? known : convert(builder, "f64", suffix, builder.getDoubleTy(), value);
  }

  Value* withoutRoundTrip(Instruction& instruction) const {
    Value *nearest = sourceOf(&instruction, "f64", suffix),
          *from = nearest ? nearest : sourceOf(&instruction, "odd_f64", suffix);
    if (!from) return nullptr;
    if (Value* known = asDouble(from)) return known;
    return nearest || exact.contains(dyn_cast<Instruction>(from)) ? twins.lookup(from) : nullptr;
  }

  Type* format;
  StringRef suffix;
  SetVector<Instruction*> choices;       // the phis and selects that a widened value reaches
  SetVector<Instruction*> exact;         // those that nothing but doubles reach
  DenseMap<Value*, Instruction*> twins;  // each makes the same choice among doubles
};

PreservedAnalyses run(Module& module, ModuleAnalysisManager&, const Options& options) {
  LLVMContext& context = module.getContext();
  Type* format = options.fastLongDouble == 80 ? Type::getX86_FP80Ty(context) : Type::getFP128Ty(context);
  for (Function& function : module) Shortener(format).run(function);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::round_trips
