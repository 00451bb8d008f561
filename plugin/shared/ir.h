// What the passes over LLVM's IR have in common.
#pragma once

#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "shared/contract.h"

namespace warpcc {
// A pass is a function of one of these types. One over loops reports whether it changed the code.
using OnModule = llvm::PreservedAnalyses(llvm::Module&, llvm::ModuleAnalysisManager&);
using WithOptions = llvm::PreservedAnalyses(llvm::Module&, llvm::ModuleAnalysisManager&, const Options&);
using OnFunction = llvm::PreservedAnalyses(llvm::Function&, llvm::FunctionAnalysisManager&);
using OnLoop = bool(llvm::Loop&, llvm::LoopStandardAnalysisResults&);

inline bool isDeviceCode(const llvm::Module& module) { return module.getTargetTriple().isNVPTX(); }

inline bool isKernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

inline llvm::PreservedAnalyses allUnless(bool changed) {
  return changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

// Puts in each instruction's place the value that the callback gives for it, if any.
inline llvm::PreservedAnalyses replaceEach(llvm::Function& function,
                                           llvm::function_ref<llvm::Value*(llvm::Instruction&)> replacement) {
  bool changed = false;
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
    if (llvm::Value* value = replacement(instruction)) {
      instruction.replaceAllUsesWith(value);
      instruction.eraseFromParent();
      changed = true;
    }
  return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
}

// Puts a function of another type in one's place. Its arguments and its returns must be made to fit.
inline llvm::Function& changeType(llvm::Function& old, llvm::FunctionType* type) {
  llvm::Function* function = llvm::Function::Create(type, old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), function);
  function->takeName(&old);
  function->copyAttributesFrom(&old);
  function->setComdat(old.getComdat());
  function->copyMetadata(&old, 0);
  function->stealArgumentListFrom(old);
  function->splice(function->end(), &old);
  old.replaceAllUsesWith(function);
  old.eraseFromParent();
  return *function;
}

// Takes a changed function's local variables out of memory.
inline llvm::PreservedAnalyses splitLocals(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
  analyses.invalidate(function, llvm::PreservedAnalyses::none());
  llvm::SROAPass(llvm::SROAOptions::ModifyCFG).run(function, analyses);
  return llvm::PreservedAnalyses::none();
}
}  // namespace warpcc
