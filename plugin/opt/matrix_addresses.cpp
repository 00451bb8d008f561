// Tells wmma's loads and stores which memory they use. LLVM works that out for plain accesses only, and without it
// ptxas cannot read a tile of shared memory with one instruction.

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "opt/passes.h"

namespace warpcc::matrix_addresses {
using namespace llvm;
using namespace NVPTXAS;

static const Argument* kernelParameter(const Value* value) {
  const auto* parameter = dyn_cast<Argument>(value);
  return parameter && isKernel(*parameter->getParent()) ? parameter : nullptr;
}

// A kernel is given no pointer but to global memory, also inside a structure.
static unsigned spaceOfObject(const Value* object) {
  if (isa<GlobalVariable>(object)) return object->getType()->getPointerAddressSpace();
  const auto* field = dyn_cast<LoadInst>(object);
  const Argument* parameter = kernelParameter(field ? getUnderlyingObject(field->getPointerOperand()) : object);
  const bool isGiven =
      parameter && (field ? parameter->hasByValAttr() && parameter->onlyReadsMemory() : !parameter->hasByValAttr());
  return isGiven ? ADDRESS_SPACE_GLOBAL : ADDRESS_SPACE_GENERIC;
}

static unsigned spaceOf(const Value* address) {
  SmallVector<const Value*> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/32);
  const auto spaces = map_to_vector(objects, spaceOfObject);
  return !spaces.empty() && all_equal(spaces) ? spaces.front() : ADDRESS_SPACE_GENERIC;
}

static void nameSpaces(Function& function) {
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<IntrinsicInst>(&instruction);
    if (!call || !call->getCalledFunction()->getName().starts_with("llvm.nvvm.wmma.")) continue;
    Value* address = call->getArgOperand(0);
    if (address->getType() != PointerType::get(function.getContext(), ADDRESS_SPACE_GENERIC)) continue;
    const unsigned space = spaceOf(address);
    if (space != ADDRESS_SPACE_GLOBAL && space != ADDRESS_SPACE_SHARED) continue;
    Type* type = PointerType::get(function.getContext(), space);
    call->setArgOperand(0, IRBuilder<>(call).CreateAddrSpaceCast(address, type));
    call->setCalledFunction(Intrinsic::getOrInsertDeclaration(function.getParent(), call->getIntrinsicID(), type));
  }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  nameSpaces(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::matrix_addresses
