// Turns a small switch, or the chain of "else if" that LLVM has made into one, into selections. Threads
// that disagree run every arm anyway, and ptxas overlaps no loads across a branch.

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace warpcc::flat_switches {
using namespace llvm;

// The work is that of all arms together, with the selections.
constexpr unsigned maxCases = 4, maxWork = 12;

// Gives where a target of the switch leads: past it if it is an arm that any thread may run.
static BasicBlock* pastArm(BasicBlock* target, const SwitchInst& choice) {
  const auto isCheap = [&](Instruction& in) {
    return in.isTerminator() ||
           (!in.mayReadFromMemory() && !isa<CallBase>(in) && !in.isIntDivRem() && in.getOpcode() != Instruction::FDiv &&
            in.getOpcode() != Instruction::FRem && isSafeToSpeculativelyExecute(&in));
  };
  BasicBlock* next = target->getSingleSuccessor();
  return next && target->getUniquePredecessor() == choice.getParent() &&
                 !target->getTerminator()->hasMetadata(LLVMContext::MD_loop) && all_of(*target, isCheap)
             ? next
             : target;
}

static bool flatten(SwitchInst& choice) {
  if (choice.getNumCases() > maxCases) return false;
  BasicBlock *head = choice.getParent(), *join = pastArm(choice.getDefaultDest(), choice);
  SmallSetVector<BasicBlock*, maxCases + 1> arms;
  size_t work = 0;
  for (BasicBlock* target : successors(head)) {
    if (target == join) continue;
    if (pastArm(target, choice) != join) return false;
    if (arms.insert(target)) work += target->size() - 1;
  }
  const auto valueVia = [&](PHINode& merge, BasicBlock* target) {
    return merge.getIncomingValueForBlock(target == join ? head : target);
  };
  for (PHINode& merge : join->phis())
    work += count_if(choice.cases(), [&](auto each) {
      return valueVia(merge, each.getCaseSuccessor()) != valueVia(merge, choice.getDefaultDest());
    });
  // A switch that ends a loop holds its hints.
  if (work > maxWork || join == head || choice.hasMetadata(LLVMContext::MD_loop)) return false;

  for (BasicBlock* arm : arms)
    for (Instruction& in : make_early_inc_range(drop_end(*arm))) {
      in.dropUBImplyingAttrsAndMetadata();
      in.moveBefore(choice.getIterator());
    }
  IRBuilder<> builder(&choice);
  for (PHINode& merge : join->phis()) {
    Value *otherwise = valueVia(merge, choice.getDefaultDest()), *chosen = otherwise;
    for (auto each : choice.cases())
      if (Value* value = valueVia(merge, each.getCaseSuccessor()); value != otherwise)
        chosen = builder.CreateSelect(builder.CreateICmpEQ(choice.getCondition(), each.getCaseValue()), value, chosen);
    merge.removeIncomingValueIf([&](unsigned at) { return merge.getIncomingBlock(at) == head; }, false);
    merge.addIncoming(chosen, head);
  }
  builder.CreateBr(join);
  choice.eraseFromParent();
  DeleteDeadBlocks(arms.getArrayRef());
  return true;
}

static bool flattenAll(Function& function) {
  SmallVector<SwitchInst*> all;
  for (BasicBlock& block : function)
    if (auto* choice = dyn_cast<SwitchInst>(block.getTerminator()); choice && choice->getNumCases() > 0)
      all.push_back(choice);
  return count_if(all, [&](SwitchInst* choice) { return flatten(*choice); }) > 0;
}
}  // namespace warpcc::flat_switches
