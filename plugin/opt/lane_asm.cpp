// Clang takes all inline PTX for a warp-wide operation, and LLVM then will not unroll a loop of unknown
// length around it. The toolkit writes every half-precision operation and cache-hint load that way.

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "opt/passes.h"

namespace warpcc::lane_asm {
using namespace llvm;

static bool concernsOneThread(StringRef statement) {
  statement = statement.ltrim("{} \t\r\n");
  if (statement.starts_with("@")) statement = statement.drop_until(isSpace).ltrim();
  if (statement.empty() || statement.starts_with(".reg")) return true;
  return StringSwitch<bool>(statement.take_while(isAlnum))
      .Cases({"abs", "add", "and", "bfe", "bfi", "cos", "cvt", "cvta", "div", "dp2a", "dp4a", "ex2", "fma"}, true)
      .Cases({"ld", "lg2", "lop3", "mad", "mapa", "max", "min", "mov", "mul", "neg", "not", "or", "prmt", "rcp"}, true)
      .Cases({"rsqrt", "selp", "set", "setp", "shf", "shl", "shr", "sin", "sqrt", "st", "sub", "tanh", "xor"}, true)
      .Default(false);
}

static void dropConvergence(Module& module) {
  for (Function& function : module)
    for (Instruction& instruction : instructions(function))
      if (auto* call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm())
        if (all_of(split(cast<InlineAsm>(call->getCalledOperand())->getAsmString(), ';'), concernsOneThread))
          call->setNotConvergent();
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  dropConvergence(module);
  return PreservedAnalyses::none();
}
}  // namespace warpcc::lane_asm
