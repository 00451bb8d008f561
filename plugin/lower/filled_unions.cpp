// Clang gives a union the LLVM type of one member, and passes and returns it field by field. Bytes that are padding
// in that member are then lost, though another may hold them. Here such padding becomes fields. Sizes, alignments
// and offsets stay, and with them the calling convention.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "lower/passes.h"

namespace warpcc::filled_unions {
using namespace llvm;

class Filler {
  const DataLayout& layout;
  DenseMap<std::pair<Type*, unsigned>, Type*> known;

  static void pad(SmallVectorImpl<Type*>& fields, uint64_t from, uint64_t to, Align most, LLVMContext& context) {
    for (uint64_t size; from < to; from += size) {
      size = std::min({commonAlignment(most, from).value(), bit_floor(to - from), uint64_t{8}});
      fields.push_back(Type::getIntNTy(context, 8 * size));
    }
  }

  // A union's own type has no gaps, and Clang takes apart only the outermost value, so no field that it names moves.
  Type* fillStruct(StructType* type, bool inUnion) {
    const bool isUnion = type->hasName() && type->getName().starts_with("union.");
    const StructLayout* places = layout.getStructLayout(type);
    SmallVector<Type*> fields;
    uint64_t end = 0;
    for (auto [index, field] : enumerate(type->elements())) {
      const uint64_t start = places->getElementOffset(index);
      if (inUnion) pad(fields, end, start, places->getAlignment(), type->getContext());
      fields.push_back(fill(field, inUnion || isUnion));
      end = start + layout.getTypeAllocSize(field);
    }
    if (inUnion) pad(fields, end, places->getSizeInBytes(), places->getAlignment(), type->getContext());
    return equal(fields, type->elements()) ? type : StructType::get(type->getContext(), fields, type->isPacked());
  }

  // Such as a vector of three, or a bit-field of 24 bits. wide_types.cpp gives long double all its 16 bytes.
  Type* fillScalar(Type* type) const {
    const uint64_t bytes = layout.getTypeAllocSize(type);
    if (layout.getTypeSizeInBits(type) == 8 * bytes || type->isX86_FP80Ty()) return type;
    if (auto* vector = dyn_cast<FixedVectorType>(type))
      return FixedVectorType::get(vector->getElementType(), 8 * bytes / vector->getScalarSizeInBits());
    return Type::getIntNTy(type->getContext(), 8 * bytes);
  }

  Type* fillAnew(Type* type, bool inUnion) {
    if (auto* array = dyn_cast<ArrayType>(type))
      return ArrayType::get(fill(array->getElementType(), inUnion), array->getNumElements());
    return fillStruct(cast<StructType>(type), inUnion);
  }

  Type* fill(Type* type, bool inUnion) {
    if (!type->isSized()) return type;
    if (!type->isAggregateType()) return inUnion ? fillScalar(type) : type;
    if (Type* filled = known.lookup({type, inUnion})) return filled;
    Type* filled = fillAnew(type, inUnion);
    return known[{type, inUnion}] = filled;
  }

 public:
  explicit Filler(const DataLayout& layout) : layout(layout) {}

  Type* fill(Type* type) { return fill(type, false); }

  FunctionType* fillResult(FunctionType* type) {
    Type* result = fill(type->getReturnType());
    return result == type->getReturnType() ? type : FunctionType::get(result, type->params(), type->isVarArg());
  }

  AttributeList fillParameters(AttributeList attributes, unsigned count, LLVMContext& context) {
    for (unsigned index = 0; index < count; ++index)
      if (Type* type = attributes.getParamByValType(index); type && fill(type) != type)
        attributes = attributes.replaceAttributeTypeAtIndex(context, AttributeList::FirstArgIndex + index,
                                                            Attribute::ByVal, fill(type));
    return attributes;
  }
};

static Value* throughMemory(Value* value, Type* type, Instruction& before) {
  IRBuilder<> builder(&*before.getFunction()->getEntryBlock().begin());
  AllocaInst* slot = builder.CreateAlloca(type);
  builder.SetInsertPoint(&before);
  builder.CreateStore(value, slot);
  return builder.CreateLoad(type, slot);
}

// Clang stores a result whole or by its fields, or returns it at once.
static void retype(Instruction& value, Type* type) {
  Type* old = value.getType();
  if (type == old) return;
  value.mutateType(type);
  for (Use& use : make_early_inc_range(value.uses())) {
    auto* user = cast<Instruction>(use.getUser());
    if (auto* field = dyn_cast<ExtractValueInst>(user); field && field->getNumIndices() == 1 && old->isStructTy() &&
                                                        old->getStructNumElements() == type->getStructNumElements())
      retype(*field, type->getStructElementType(field->getIndices().front()));
    else if (!isa<StoreInst, ReturnInst>(user))
      use.set(throughMemory(&value, old, *user));
  }
}

static void fillReturn(ReturnInst& exit, Type* type) {
  Value* value = exit.getReturnValue();
  if (!value || value->getType() == type) return;
  if (auto* load = dyn_cast<LoadInst>(value); load && load->hasOneUse())
    load->mutateType(type);
  else
    exit.setOperand(0, throughMemory(value, type, exit));
}

static void replace(Function& old, FunctionType* type) {
  for (BasicBlock& block : changeType(old, type))
    if (auto* exit = dyn_cast<ReturnInst>(block.getTerminator())) fillReturn(*exit, type->getReturnType());
}

static void fillAll(Module& module) {
  Filler filler(module.getDataLayout());
  LLVMContext& context = module.getContext();
  for (Function& function : make_early_inc_range(module)) {
    for (Instruction& instruction : instructions(function))
      if (auto* call = dyn_cast<CallBase>(&instruction); call && !call->isInlineAsm()) {
        call->setAttributes(filler.fillParameters(call->getAttributes(), call->arg_size(), context));
        FunctionType* type = filler.fillResult(call->getFunctionType());
        retype(*call, type->getReturnType());
        call->mutateFunctionType(type);
      }
    function.setAttributes(filler.fillParameters(function.getAttributes(), function.arg_size(), context));
    if (FunctionType* type = filler.fillResult(function.getFunctionType()); type != function.getFunctionType())
      replace(function, type);
  }
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  fillAll(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::filled_unions
