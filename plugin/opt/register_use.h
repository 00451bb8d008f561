// Estimates how many registers a function needs at each place, and how many ptxas may give it there.
#pragma once

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "shared/ir.h"

namespace warpcc::register_use {
using namespace llvm;

constexpr int maxPerThread = 255, maxPerMultiprocessor = 65536;

// A kernel's parameters lie in constant memory, which instructions read directly.
inline bool isParameter(const Value& value) {
  if (const auto* argument = dyn_cast<Argument>(&value)) return isKernel(*argument->getParent());
  const auto* load = dyn_cast<LoadInst>(&value);
  return load && load->getPointerAddressSpace() == NVPTXAS::ADDRESS_SPACE_PARAM;
}

// Conditions have registers of their own, and the upper half of an address in shared or local memory is dropped.
inline int registersFor(const Value& value, const DataLayout& layout) {
  Type* type = value.getType();
  if (!isa<Instruction, Argument>(value) || isParameter(value) || !type->isSized() || type->isIntegerTy(1)) return 0;
  if (type->isPointerTy() && type->getPointerAddressSpace() > NVPTXAS::ADDRESS_SPACE_GLOBAL) return 1;
  return divideCeil(layout.getTypeStoreSize(type), 4);
}

inline int limitOf(const Function& function) {
  const auto attribute = [&](StringRef name) {
    uint64_t product = 1, factor;
    for (StringRef text : split(function.getFnAttribute(name).getValueAsString(), ','))
      if (!text.getAsInteger(10, factor)) product *= std::clamp<uint64_t>(factor, 1, maxPerMultiprocessor);
    return product;
  };
  const uint64_t threads = std::max(attribute("nvvm.maxntid"), attribute("nvvm.reqntid"));
  const uint64_t asked = function.hasFnAttribute("nvvm.maxnreg") ? attribute("nvvm.maxnreg") : maxPerThread;
  return std::min(asked, alignDown(maxPerMultiprocessor / threads / attribute("nvvm.minctasm"), 8));
}

// Gives the count that a "setmaxnreg" sets.
inline std::optional<int> limitSetBy(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  if (!call) return {};
  const auto* assembly = dyn_cast<InlineAsm>(call->getCalledOperand());
  const StringRef text = assembly ? assembly->getAsmString() : call->getCalledOperand()->getName();
  const StringRef rest = text.split("setmaxnreg.").second;
  if (rest.empty()) return {};
  if (const auto* count = call->arg_size() == 1 ? dyn_cast<ConstantInt>(call->getArgOperand(0)) : nullptr)
    return count->getLimitedValue(maxPerThread);
  unsigned count;
  if (rest.drop_until(isSpace).ltrim().take_while(isDigit).getAsInteger(10, count)) return {};
  return std::min<unsigned>(count, maxPerThread);
}

inline bool hasWgmma(const Function& function) {
  return any_of(instructions(function), [](const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call && call->isInlineAsm() && cast<InlineAsm>(call->getCalledOperand())->getAsmString().contains("wgmma.");
  });
}

using Values = SetVector<Value*>;

// A phi needs its value at the end of the block that it comes from.
inline Instruction* placeOf(const Use& use) {
  if (auto* merge = dyn_cast<PHINode>(use.getUser())) return merge->getIncomingBlock(use)->getTerminator();
  return cast<Instruction>(use.getUser());
}

class Liveness {
 public:
  explicit Liveness(Function& function) : layout(function.getDataLayout()) {
    for (Argument& argument : function.args()) follow(argument, nullptr);
    for (Instruction& instruction : instructions(function)) follow(instruction, instruction.getParent());
  }

  // Peak is the instruction of a block before which the most registers are in use.
  struct Peak {
    Instruction* place;
    int registers;
  };

  Peak peakOf(BasicBlock& block) const {
    Peak peak{block.getTerminator(), 0};
    walkBack(block, [&](Instruction& place, const Set&, int registers) {
      if (registers > peak.registers) peak = {&place, registers};
      return true;
    });
    return peak;
  }

  // The order is that of the function's text.
  Values before(Instruction& wanted) const {
    Values found;
    walkBack(*wanted.getParent(), [&](Instruction& place, const Set& live, int) {
      if (&place != &wanted) return true;
      for (Argument& argument : place.getFunction()->args())
        if (live.contains(&argument)) found.insert(&argument);
      for (Instruction& instruction : instructions(place.getFunction()))
        if (live.contains(&instruction)) found.insert(&instruction);
      return false;
    });
    return found;
  }

 private:
  using Set = DenseSet<Value*>;

  void follow(Value& value, const BasicBlock* home) {
    if (registersFor(value, layout) == 0) return;
    SmallVector<BasicBlock*> pending;
    const auto enter = [&](BasicBlock* block) {
      if (block != home) append_range(pending, predecessors(block));
    };
    for (const Use& use : value.uses())
      if (BasicBlock* block = placeOf(use)->getParent(); isa<PHINode>(use.getUser()))
        pending.push_back(block);
      else
        enter(block);
    while (!pending.empty()) {
      BasicBlock* block = pending.pop_back_val();
      if (auto& live = leaving[block]; live.empty() || live.back() != &value) {
        live.push_back(&value);
        enter(block);
      }
    }
  }

  void walkBack(BasicBlock& block, function_ref<bool(Instruction&, const Set&, int)> goesOn) const {
    Set live;
    int registers = 0;
    const auto need = [&](Value* value) {
      if (const int count = registersFor(*value, layout); count != 0 && live.insert(value).second) registers += count;
    };
    for_each(leaving.lookup(&block), need);
    for (Instruction& place : reverse(block)) {
      if (isa<PHINode>(place)) return;
      if (live.erase(&place)) registers -= registersFor(place, layout);
      // The fields of a statement's result are the result's own registers.
      if (isa<ExtractValueInst>(place)) continue;
      for_each(place.operand_values(), need);
      if (!goesOn(place, live, registers)) return;
    }
  }

  const DataLayout& layout;
  DenseMap<const BasicBlock*, SmallVector<Value*, 0>> leaving;
};
}  // namespace warpcc::register_use
