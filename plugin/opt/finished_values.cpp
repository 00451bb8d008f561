// Keeps a computation where it is if it needs more registers than its result. LLVM's back end moves arithmetic
// down to its use but leaves the loads behind, so each of several sines would hold all its coefficients till then.

#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "opt/passes.h"

namespace warpcc::finished_values {
using namespace llvm;

constexpr int64_t minRegistersSaved = 4;

using Values = SmallPtrSet<const User*, 32>;

// Gives the arithmetic that is needed only in later blocks. Work that some threads skip is better moved.
static Values neededLater(const BasicBlock& block, const PostDominatorTree& after) {
  Values late;
  for (const Instruction& value : reverse(block)) {
    const auto placeOf = [](const User* user) { return cast<Instruction>(user)->getParent(); };
    const auto needsItHere = [&](const User* user) { return placeOf(user) == &block && !late.contains(user); };
    const auto alwaysFollows = [&](const User* user) {
      return !isa<PHINode>(user) && after.dominates(placeOf(user), &block);
    };
    if (!isa<PHINode>(value) && !value.mayReadOrWriteMemory() && none_of(value.users(), needsItHere) &&
        any_of(value.users(), alwaysFollows))
      late.insert(&value);
  }
  return late;
}

// Takes the candidates that are linked to the first by their operands.
static SmallSetVector<Instruction*, 16> takeGroup(Instruction& first, Values& candidates) {
  SmallSetVector<Instruction*, 16> group;
  const auto take = [&](Value* value) {
    if (auto* part = dyn_cast<Instruction>(value); part && candidates.erase(part)) group.insert(part);
  };
  take(&first);
  for (size_t next = 0; next < group.size(); ++next) {
    for_each(group[next]->operands(), take);
    for_each(group[next]->users(), take);
  }
  return group;
}

static int64_t registersFor(const Instruction& value) {
  return value.getType()->isSingleValueType() ? value.getDataLayout().getTypeStoreSize(value.getType()) / 4 : 0;
}

// Gives the floating-point results of a group, if they take markedly fewer registers than the inputs that end in it.
static SmallVector<Instruction*> resultsWorthHolding(const SmallSetVector<Instruction*, 16>& group) {
  const auto endsInGroup = [&](Instruction* value) {
    return all_of(value->users(), [&](User* user) { return group.contains(cast<Instruction>(user)); });
  };
  SmallVector<Instruction*> results;
  Values inputs;
  int64_t saved = 0;
  for (Instruction* part : group) {
    for (Value* operand : part->operands())
      if (auto* input = dyn_cast<Instruction>(operand);
          input && !group.contains(input) && inputs.insert(input).second && endsInGroup(input))
        saved += registersFor(*input);
    if (endsInGroup(part)) continue;
    saved -= registersFor(*part);
    if (part->getType()->isFloatTy() || part->getType()->isDoubleTy()) results.push_back(part);
  }
  return saved >= minRegistersSaved ? results : SmallVector<Instruction*>();
}

// An empty statement that reads the value holds it in place, and gives ptxas nothing to do.
static void hold(Instruction& value) {
  IRBuilder<> builder(value.getParent()->getTerminator());
  auto* type = FunctionType::get(builder.getVoidTy(), value.getType(), false);
  builder.CreateCall(InlineAsm::get(type, "", value.getType()->isDoubleTy() ? "d" : "f", true), &value)
      ->setOnlyAccessesInaccessibleMemory();
}

static void holdInPlace(Function& function) {
  if (function.isDeclaration() || function.hasOptNone()) return;
  const PostDominatorTree after(function);
  for (BasicBlock& block : function) {
    Values candidates = neededLater(block, after);
    for (Instruction& value : block)
      for (Instruction* result : resultsWorthHolding(takeGroup(value, candidates))) hold(*result);
  }
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  holdInPlace(function);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::finished_values
