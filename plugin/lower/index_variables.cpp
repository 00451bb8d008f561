// Makes threadIdx and its kin, which include/cuda/prelude.h declares as plain uint3 and dim3
// variables, read the special registers.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "lower/passes.h"

namespace warpcc::index_variables {
using namespace llvm;

struct Variable {
  StringLiteral name;
  Intrinsic::ID registers[3];
};

#define WARPCC_REGISTERS(name)                                                         \
  {Intrinsic::nvvm_read_ptx_sreg_##name##_x, Intrinsic::nvvm_read_ptx_sreg_##name##_y, \
   Intrinsic::nvvm_read_ptx_sreg_##name##_z}
constexpr Variable variables[] = {{"threadIdx", WARPCC_REGISTERS(tid)},
                                  {"blockIdx", WARPCC_REGISTERS(ctaid)},
                                  {"blockDim", WARPCC_REGISTERS(ntid)},
                                  {"gridDim", WARPCC_REGISTERS(nctaid)}};
#undef WARPCC_REGISTERS

static GlobalVariable* find(Module& module, const Variable& variable) {
  GlobalVariable* global = module.getNamedGlobal(variable.name);
  return global && global->isDeclaration() ? global : nullptr;
}

// Moves the variables to the generic address space, where a local copy can stand in for them.
static void makeGeneric(Module& module) {
  for (const Variable& variable : variables) {
    GlobalVariable* global = find(module, variable);
    if (!global || global->getAddressSpace() == 0) continue;
    auto* generic = new GlobalVariable(module, global->getValueType(), true, GlobalValue::ExternalLinkage, nullptr);
    generic->setAlignment(Align(4));
    generic->takeName(global);
    global->replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(generic, global->getType()));
    global->eraseFromParent();
  }
}

// Returns the register that an instruction loads as a field, if it does. Inlining reveals more such loads.
static Value* fieldRead(Instruction& instruction) {
  auto* load = dyn_cast<LoadInst>(&instruction);
  if (!load || !isa<Constant>(load->getPointerOperand()) || !load->getType()->isIntegerTy(32)) return nullptr;
  APInt offset(load->getDataLayout().getIndexTypeSizeInBits(load->getPointerOperandType()), 0);
  const Value* base = load->getPointerOperand()->stripAndAccumulateConstantOffsets(load->getDataLayout(), offset, true);
  if (offset.uge(12) || offset.urem(4) != 0) return nullptr;
  for (const Variable& variable : variables)
    if (base->getName() == variable.name && base == find(*load->getModule(), variable))
      return IRBuilder<>(load).CreateIntrinsic(variable.registers[offset.getZExtValue() / 4], {});
  return nullptr;
}

static AllocaInst* localCopy(Function& function, const Variable& variable) {
  IRBuilder<> builder(&*function.getEntryBlock().getFirstInsertionPt());
  AllocaInst* copy = builder.CreateAlloca(ArrayType::get(builder.getInt32Ty(), 3));
  for (unsigned axis = 0; axis < 3; ++axis)
    builder.CreateStore(builder.CreateIntrinsic(variable.registers[axis], {}),
                        builder.CreateConstGEP1_32(builder.getInt32Ty(), copy, axis));
  return copy;
}

// Gives a copy to each function that still needs a variable's address.
static void copyForAddresses(Module& module) {
  for (const Variable& variable : variables) {
    GlobalVariable* global = find(module, variable);
    if (!global) continue;
    convertUsersOfConstantsToInstructions({global});
    DenseMap<Function*, AllocaInst*> copies;
    for (Use& use : make_early_inc_range(global->uses())) {
      auto* user = dyn_cast<Instruction>(use.getUser());
      if (!user) continue;
      if (isa<ReturnInst>(user))
        module.getContext().emitError("a function that is not inlined cannot return a reference to " + variable.name +
                                      "; return it by value");
      AllocaInst*& copy = copies[user->getFunction()];
      if (!copy) copy = localCopy(*user->getFunction(), variable);
      use.set(copy);
    }
    // What is left is Clang's list of the external variables that host functions name.
    global->replaceAllUsesWith(Constant::getNullValue(global->getType()));
    global->eraseFromParent();
  }
}

PreservedAnalyses prepare(Module& module, ModuleAnalysisManager&) {
  makeGeneric(module);
  for (Function& function : module) replaceEach(function, fieldRead);
  return PreservedAnalyses::none();
}

PreservedAnalyses fold(Function& function, FunctionAnalysisManager&) { return replaceEach(function, fieldRead); }

PreservedAnalyses finish(Module& module, ModuleAnalysisManager&) {
  copyForAddresses(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::index_variables
