// Clang calls the body of an if(0) task itself, between two calls of the runtime. GCC's runtime must make that
// call, or the task has neither children nor control variables of its own. So where link/openmp.c has
// supplied the first of the two, which runs the task, Clang's call goes.

#include "host/passes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Local.h"

namespace warpcc::undeferred_tasks {
using namespace llvm;

// Both take the task as their last argument.
static CallBase* bodyAfter(CallBase& begin) {
  const Value* task = begin.getArgOperand(begin.arg_size() - 1);
  BasicBlock::iterator next = std::next(begin.getIterator());
  for (Instruction& instruction : make_range(next, begin.getParent()->end()))
    if (auto* call = dyn_cast<CallBase>(&instruction); call && call->arg_size() == 2 && call->getArgOperand(1) == task)
      return call;
  return nullptr;
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  Function* begin = module.getFunction("__kmpc_omp_task_begin_if0");
  if (!begin || begin->isDeclaration()) return PreservedAnalyses::all();
  for (User* user : begin->users()) {
    auto* call = dyn_cast<CallBase>(user);
    CallBase* body = call ? bodyAfter(*call) : nullptr;
    if (!body) {
      module.getContext().emitError("warpcc cannot find the body of an OpenMP task whose if clause is false");
      continue;
    }
    if (auto* mayThrow = dyn_cast<InvokeInst>(body)) body = changeToCall(mayThrow);
    body->eraseFromParent();  // nothing uses its result
  }
  return PreservedAnalyses::none();
}
}  // namespace warpcc::undeferred_tasks
