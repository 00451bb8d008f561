// Turns fp128 and x86_fp80, on which the back end crashes, into i128. No operation on them may be left, but for moving
// them about. Sizes, alignments and bits stay.

#include "llvm/IR/AttributeMask.h"
#include "llvm/Transforms/Utils/ValueMapper.h"
#include "lower/passes.h"
#include "lower/wide.h"

namespace warpcc::wide_types {
using namespace llvm;

class Retyper final : ValueMapTypeRemapper, ValueMaterializer {
 public:
  bool changes(Type* type) { return remapType(type) != type; }

  bool changes(const Function& function) {
    return changes(function.getFunctionType()) ||
           any_of(function.args(),
                  [&](const Argument& in) { return in.hasByValAttr() && changes(in.getParamByValType()); }) ||
           any_of(instructions(function), [&](const Instruction& in) { return changes(in); });
  }

  void retype(GlobalVariable& variable) {
    if (variable.hasInitializer()) return variable.replaceInitializer(mapper.mapConstant(*variable.getInitializer()));
    variable.replaceInitializer(Constant::getNullValue(remapType(variable.getValueType())));
    variable.setInitializer(nullptr);
  }

  void retype(Function& function) {
    for (Argument& argument : function.args()) argument.mutateType(remapType(argument.getType()));
    for (Instruction& instruction : make_early_inc_range(instructions(function))) retype(instruction);
    function.setAttributes(fitted(function.getAttributes(), function.getFunctionType(), function.getContext()));
  }

  Type* remapType(Type* type) override {
    if (type->getNumContainedTypes() == 0) return wide::isWide(type) ? Type::getInt128Ty(type->getContext()) : type;
    if (Type* found = known.lookup(type)) return found;
    const auto parts = map_to_vector(type->subtypes(), [&](Type* part) { return remapType(part); });
    return known[type] = equal(parts, type->subtypes()) ? type : withParts(type, parts);
  }

 private:
  bool changes(const Instruction& instruction) {
    if (auto* slot = dyn_cast<AllocaInst>(&instruction)) return changes(slot->getAllocatedType());
    if (auto* address = dyn_cast<GetElementPtrInst>(&instruction); address && changes(address->getSourceElementType()))
      return true;
    if (auto* call = dyn_cast<CallBase>(&instruction))
      for (unsigned index = 0; index < call->arg_size(); ++index)
        if (call->isByValArgument(index) && changes(call->getParamByValType(index))) return true;
    return changes(instruction.getType()) || any_of(instruction.operands(), [&](const Use& in) {
             return changes(in->getType()) ||
                    (isa<GEPOperator>(in) && changes(cast<GEPOperator>(in)->getSourceElementType()));
           });
  }

  static Type* withParts(Type* type, ArrayRef<Type*> parts) {
    if (auto* array = dyn_cast<ArrayType>(type)) return ArrayType::get(parts.front(), array->getNumElements());
    if (auto* vector = dyn_cast<VectorType>(type)) return VectorType::get(parts.front(), vector);
    if (auto* function = dyn_cast<FunctionType>(type))
      return FunctionType::get(parts.front(), parts.drop_front(), function->isVarArg());
    return StructType::get(type->getContext(), parts, cast<StructType>(type)->isPacked());
  }

  Value* materialize(Value* value) override {
    auto* real = dyn_cast<ConstantFP>(value);
    if (!real || !wide::isWide(real->getType())) return nullptr;
    return ConstantInt::get(remapType(real->getType()), real->getValueAPF().bitcastToAPInt().zext(128));
  }

  // Drops what only a floating-point value may have.
  AttributeList fitted(AttributeList attributes, FunctionType* type, LLVMContext& context) {
    if (changes(type->getReturnType())) attributes = attributes.removeRetAttribute(context, Attribute::NoFPClass);
    for (auto [index, parameter] : enumerate(type->params())) {
      if (changes(parameter)) attributes = attributes.removeParamAttribute(context, index, Attribute::NoFPClass);
      if (Type* copied = attributes.getParamByValType(index))
        attributes = attributes.replaceAttributeTypeAtIndex(context, AttributeList::FirstArgIndex + index,
                                                            Attribute::ByVal, remapType(copied));
    }
    return attributes;
  }

  void retype(Instruction& instruction) {
    if (isa<FPMathOperator>(instruction) && changes(instruction.getType()))
      instruction.copyFastMathFlags(FastMathFlags());
    if (auto* call = dyn_cast<CallBase>(&instruction))
      call->setAttributes(fitted(call->getAttributes(), call->getFunctionType(), call->getContext()));
    const bool comesFromReal = isa<BitCastInst>(instruction) && !changes(instruction.getType());
    mapper.remapInstruction(instruction);
    mapper.remapDbgRecordRange(instruction.getModule(), instruction.getDbgRecordRange());
    if (isa<BitCastInst>(instruction)) resize(instruction, comesFromReal);
  }

  // x87's format has only 80 of the bits.
  static void resize(Instruction& cast, bool comesFromReal) {
    Value* from = cast.getOperand(0);
    if ((comesFromReal ? cast.getType() : from->getType())->getPrimitiveSizeInBits() != 80) return;
    IRBuilder<> builder(&cast);
    Type* bits = builder.getIntNTy(80);
    cast.replaceAllUsesWith(comesFromReal ? builder.CreateBitCast(builder.CreateTrunc(from, bits), cast.getType())
                                          : builder.CreateZExt(builder.CreateBitCast(from, bits), cast.getType()));
    cast.eraseFromParent();
  }

  DenseMap<Type*, Type*> known;
  ValueToValueMapTy values;
  ValueMapper mapper{values, RF_NoModuleLevelChanges | RF_IgnoreMissingLocals, this, this};
};

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  SmallVector<std::pair<Function*, FunctionType*>> signatures;
  {
    Retyper retyper;
    const auto functions =
        to_vector(make_pointer_range(make_filter_range(module, [&](Function& in) { return retyper.changes(in); })));
    if (functions.empty() &&
        none_of(module.globals(), [&](GlobalVariable& in) { return retyper.changes(in.getValueType()); }))
      return PreservedAnalyses::all();
    for (GlobalVariable& variable : module.globals()) retyper.retype(variable);
    for (Function* function : functions) {
      retyper.retype(*function);
      if (FunctionType* type = function->getFunctionType(); retyper.changes(type))
        signatures.emplace_back(function, cast<FunctionType>(retyper.remapType(type)));
    }
  }
  for (auto [function, type] : signatures)
    if (function->isDeclaration() && function->use_empty())
      function->eraseFromParent();
    else
      changeType(*function, type);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::wide_types
