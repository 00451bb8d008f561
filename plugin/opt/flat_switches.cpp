// Turns a small switch, or the chain of "else if" that LLVM has made into one, into selections. Threads
// that disagree run every arm anyway, and ptxas overlaps no loads across a branch.

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "opt/passes.h"

namespace warpcc::flat_switches {
using namespace llvm;
using namespace PatternMatch;

// The work is that of all arms together, with the selections.
constexpr unsigned maxCases = 4, maxWork = 12;

// Choice is a switch or a conditional branch.
struct Choice {
  Instruction* jump;
  Value* condition;
  BasicBlock* otherwise;
  SmallVector<std::pair<ConstantInt*, BasicBlock*>> cases;
};

// Gives where a target of the switch leads: past it if it is an arm that any thread may run.
static BasicBlock* pastArm(BasicBlock* target, const Instruction& jump) {
  const auto isCheap = [&](Instruction& in) {
    return in.isTerminator() ||
           (!in.mayReadFromMemory() && !isa<CallBase>(in) && !in.isIntDivRem() && in.getOpcode() != Instruction::FDiv &&
            in.getOpcode() != Instruction::FRem && isSafeToSpeculativelyExecute(&in));
  };
  BasicBlock* next = target->getSingleSuccessor();
  return next && target->getUniquePredecessor() == jump.getParent() &&
                 !target->getTerminator()->hasMetadata(LLVMContext::MD_loop) && all_of(*target, isCheap)
             ? next
             : target;
}

static bool flatten(const Choice& choice) {
  Instruction& jump = *choice.jump;
  BasicBlock *head = jump.getParent(), *join = pastArm(choice.otherwise, jump);
  SmallSetVector<BasicBlock*, maxCases + 1> arms;
  size_t work = 0;
  for (BasicBlock* target : successors(head)) {
    if (target == join) continue;
    if (pastArm(target, jump) != join) return false;
    if (arms.insert(target)) work += target->size() - 1;
  }
  const auto valueVia = [&](PHINode& merge, BasicBlock* target) {
    return merge.getIncomingValueForBlock(target == join ? head : target);
  };
  for (PHINode& merge : join->phis())
    work += count_if(choice.cases,
                     [&](auto each) { return valueVia(merge, each.second) != valueVia(merge, choice.otherwise); });
  // A switch that ends a loop holds its hints.
  if (work > maxWork || join == head || jump.hasMetadata(LLVMContext::MD_loop)) return false;

  for (BasicBlock* arm : arms)
    for (Instruction& in : make_early_inc_range(drop_end(*arm))) {
      in.dropUBImplyingAttrsAndMetadata();
      in.moveBefore(jump.getIterator());
    }
  IRBuilder<> builder(&jump);
  for (PHINode& merge : join->phis()) {
    Value *otherwise = valueVia(merge, choice.otherwise), *chosen = otherwise;
    for (auto [label, target] : choice.cases)
      if (Value* value = valueVia(merge, target); value != otherwise)
        chosen = builder.CreateSelect(builder.CreateICmpEQ(choice.condition, label), value, chosen);
    merge.removeIncomingValueIf([&](unsigned at) { return merge.getIncomingBlock(at) == head; }, false);
    merge.addIncoming(chosen, head);
  }
  builder.CreateBr(join);
  jump.eraseFromParent();
  DeleteDeadBlocks(arms.getArrayRef());
  return true;
}

// LLVM flattens an "if" with an "else" by itself, but only where nothing else leads to their end.
static std::optional<Choice> choiceAt(Instruction& jump) {
  if (auto* many = dyn_cast<SwitchInst>(&jump)) {
    if (many->getNumCases() == 0 || many->getNumCases() > maxCases) return {};
    Choice choice{&jump, many->getCondition(), many->getDefaultDest()};
    for (auto each : many->cases()) choice.cases.emplace_back(each.getCaseValue(), each.getCaseSuccessor());
    return choice;
  }
  Value* condition;
  BasicBlock *yes, *no;
  if (!match(&jump, m_Br(m_Value(condition), yes, no)) || !yes->getSingleSuccessor() ||
      yes->getSingleSuccessor() != no->getSingleSuccessor() || !yes->getSingleSuccessor()->hasNPredecessorsOrMore(3))
    return {};
  return Choice{&jump, condition, no, {{ConstantInt::getTrue(jump.getContext()), yes}}};
}

// Only arms are deleted, and they end in no choice.
static bool flattenAll(Function& function) {
  SmallVector<Instruction*> jumps;
  for (BasicBlock& block : function)
    if (block.getTerminator()->getNumSuccessors() > 1) jumps.push_back(block.getTerminator());
  return count_if(jumps, [](Instruction* jump) {
           const auto choice = choiceAt(*jump);
           return choice && flatten(*choice);
         }) > 0;
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) { return allUnless(flattenAll(function)); }
}  // namespace warpcc::flat_switches
