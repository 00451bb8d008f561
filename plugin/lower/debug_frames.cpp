// Under -G Clang keeps every local on the stack, and nvcc only those whose address is taken. A recursion that fits
// the GPU's small stack with nvcc would overflow it. So functions that may recurse keep their locals in registers.

#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "lower/passes.h"
#include "llvm/Transforms/Scalar/SROA.h"

namespace warpcc::debug_frames {
using namespace llvm;

// The graph leads calls through pointers, and calls into other files, to a node that calls nothing.
static void addUnseenCalls(Module& module, CallGraph& graph) {
  const auto isUsers = [](const Function& function) {
    return !function.isIntrinsic() && !is_contained({"vprintf", "malloc", "free", "__assertfail"}, function.getName());
  };
  SmallVector<Function*> pointedAt, exported;
  for (Function& function : module) {
    if (function.isDeclaration() || isKernel(function)) continue;
    if (function.hasAddressTaken() || !function.hasLocalLinkage()) pointedAt.push_back(&function);
    if (function.hasExternalLinkage()) exported.push_back(&function);
  }
  for (Function& function : module) {
    if (function.isDeclaration() && isUsers(function))
      for (Function* callee : exported) graph[&function]->addCalledFunction(nullptr, graph[callee]);
    for (Instruction& instruction : instructions(function))
      if (auto* call = dyn_cast<CallBase>(&instruction); call && call->isIndirectCall())
        for (Function* callee : pointedAt)
          if (callee->getFunctionType() == call->getFunctionType())
            graph[&function]->addCalledFunction(nullptr, graph[callee]);
  }
}

static SmallVector<Function*> mayRecurse(Module& module) {
  CallGraph graph(module);
  addUnseenCalls(module, graph);
  SmallVector<Function*> found;
  for (auto cycle = scc_begin(&graph); !cycle.isAtEnd(); ++cycle)
    if (cycle.hasCycle())
      for (const CallGraphNode* node : *cycle)
        if (Function* function = node->getFunction(); function && !function->isDeclaration()) found.push_back(function);
  return found;
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
  auto& ofFunctions = analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  for (Function* function : mayRecurse(module)) SROAPass(SROAOptions::PreserveCFG).run(*function, ofFunctions);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::debug_frames
