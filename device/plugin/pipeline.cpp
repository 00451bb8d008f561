// Puts the plugin's IR passes into LLVM's pipeline. Clang calls this for -fpass-plugin, which also works
// in the back end's run after the detour, so each pass may meet its own output. The plugin's files are
// compiled as one, in the order of their names.

#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SROA.h"

namespace warpcc::pipeline {
using namespace llvm;

static bool isDeviceCode(const Module& module) { return module.getTargetTriple().isNVPTX(); }
static bool isDeviceCode(const Function& function) { return isDeviceCode(*function.getParent()); }
static bool isDeviceCode(const Loop& loop) { return isDeviceCode(*loop.getHeader()->getParent()); }

struct Step : PassInfoMixin<Step> {
  void (*onDevice)(Module&);
  void (*onHost)(Module&);

  explicit Step(void (*onDevice)(Module&), void (*onHost)(Module&) = nullptr) : onDevice(onDevice), onHost(onHost) {}
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    auto* action = isDeviceCode(module) ? onDevice : onHost;
    if (!action) return PreservedAnalyses::all();
    action(module);
    return PreservedAnalyses::none();
  }
};

static bool replaceEach(Function& function, function_ref<Value*(Instruction&)> replacement) {
  bool changed = false;
  for (Instruction& instruction : make_early_inc_range(instructions(function)))
    if (Value* value = replacement(instruction)) {
      instruction.replaceAllUsesWith(value);
      instruction.eraseFromParent();
      changed = true;
    }
  return changed;
}

struct Peephole : PassInfoMixin<Peephole> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    if (!isDeviceCode(function)) return PreservedAnalyses::all();
    const DominatorTree& dominators = analyses.getResult<DominatorTreeAnalysis>(function);
    const bool changed = replaceEach(function, [&](Instruction& instruction) {
      if (Value* read = index_variables::fieldRead(instruction)) return read;
      if (Value* shift = hardware_shifts::fold(instruction)) return shift;
      if (Value* divisor = integer_divisions::fold(instruction, dominators)) return divisor;
      return math_folding::fold(instruction, dominators);
    });
    return changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
  }
};

struct ResolveMarkers : PassInfoMixin<ResolveMarkers> {
  PreservedAnalyses run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& results, LPMUpdater&) {
    if (!isDeviceCode(loop)) return PreservedAnalyses::all();
    const bool shifts = hardware_shifts::resolveInLoop(loop, results.SE);
    const bool divisors = integer_divisions::resolveInLoop(loop, results.SE);
    return shifts || divisors ? getLoopPassPreservedAnalyses() : PreservedAnalyses::all();
  }
};

struct CountBits : PassInfoMixin<CountBits> {
  PreservedAnalyses run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& results, LPMUpdater&) {
    const bool changed = isDeviceCode(loop) && bit_counts::countAtOnce(loop, results.SE);
    return changed ? getLoopPassPreservedAnalyses() : PreservedAnalyses::all();
  }
};

struct UnrollInFull : PassInfoMixin<UnrollInFull> {
  PreservedAnalyses run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& results, LPMUpdater&) {
    if (isDeviceCode(loop)) {
      loop_unrolling::unrollOverArrays(loop, results.SE);
      loop_unrolling::keepLargeNest(loop, results.SE);
    }
    return PreservedAnalyses::all();
  }
};

struct UnrollInPart : PassInfoMixin<UnrollInPart> {
  PreservedAnalyses run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& results, LPMUpdater&) {
    const bool changed = isDeviceCode(loop) && loop_unrolling::unrollInPart(loop, results.SE) &&
                         column_walks::stepPointers(loop, results.SE);
    return changed ? getLoopPassPreservedAnalyses() : PreservedAnalyses::all();
  }
};

struct UnrollGridStrides : PassInfoMixin<UnrollGridStrides> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    const bool changed = isDeviceCode(function) &&
                         loop_unrolling::unrollGridStrides(analyses.getResult<LoopAnalysis>(function),
                                                           analyses.getResult<DominatorTreeAnalysis>(function),
                                                           analyses.getResult<ScalarEvolutionAnalysis>(function));
    return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

// A remainder does not exist until LLVM's last run of its unroller is over.
struct UnrollRemainders : PassInfoMixin<UnrollRemainders> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    if (!isDeviceCode(function)) return PreservedAnalyses::all();
    return LoopUnrollPass(LoopUnrollOptions(3, /*OnlyWhenForced=*/true).setPartial(false).setRuntime(false))
        .run(function, analyses);
  }
};

struct FlattenSwitches : PassInfoMixin<FlattenSwitches> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
    const bool changed = isDeviceCode(function) && flat_switches::flattenAll(function);
    return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

struct InlineLoneCalls : PassInfoMixin<InlineLoneCalls> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
    if (isDeviceCode(function)) lone_calls::inlineLater(function);
    return PreservedAnalyses::all();
  }
};

struct ExpandCopies : PassInfoMixin<ExpandCopies> {
  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    if (!isDeviceCode(function)) return PreservedAnalyses::all();
    const auto splitLocals = [&] {
      analyses.invalidate(function, PreservedAnalyses::none());
      SROAPass(SROAOptions::ModifyCFG).run(function, analyses);
    };
    if (kernel_parameters::copyChanged(function)) splitLocals();
    block_copies::expand(function);
    if (chosen_locals::chooseValues(function)) splitLocals();
    return PreservedAnalyses::none();
  }
};

struct ShrinkDebugFrames : PassInfoMixin<ShrinkDebugFrames> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
    if (!isDeviceCode(module)) return PreservedAnalyses::all();
    auto& ofFunctions = analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
    for (Function* function : debug_frames::mayRecurse(module))
      SROAPass(SROAOptions::PreserveCFG).run(*function, ofFunctions);
    return PreservedAnalyses::none();
  }
};

// Gives what C++ leaves open the meaning that it has under nvcc, before LLVM can assume that it never happens.
static void defineAsNvcc(Module& module) {
  // After the detour the module has been through this, and the device library that has joined it needs no markers.
  constexpr StringLiteral flag = "warpcc.defined";
  const bool isFromSource = !module.getModuleFlag(flag);
  module.setModuleFlag(Module::Max, flag, 1);
  filled_unions::fillAll(module);
  for (Function& function : module) {
    replaceEach(function, hardware_conversions::define);
    if (isFromSource)
      replaceEach(function, [](Instruction& instruction) {
        asm_effects::define(instruction);
        integer_divisions::mark(instruction);
        Value* truth = bool_bytes::define(instruction);
        return truth ? truth : hardware_shifts::mark(instruction);
      });
  }
  hardware_conversions::eraseDeclarations(module);
}

static void prepareDevice(Module& module) {
  defineAsNvcc(module);
  index_variables::makeGeneric(module);
  for (Function& function : module) {
    replaceEach(function, index_variables::fieldRead);
    kernel_parameters::markDefined(function);
    bit_counts::boundSearches(function);
    if (!function.hasOptNone()) early_exits::shorten(function);
  }
  managed::lowerForDevice(module);
  atomic_scope::narrow(module);
  array_alignment::alignLocals(module);
  array_alignment::alignDynamicShared(module);
  lane_asm::dropConvergence(module);
}

static void finishInlining(Module& module) {
  math_folding::removeMarkers(module);
  index_variables::copyForAddresses(module);
}

static void finishDevice(Module& module) {
  for (Function& function : module) {
    replaceEach(function, kept_products::unfusable);
    offset_merges::recompute(function);
    matrix_addresses::nameSpaces(function);
    neighbour_offsets::widenAsSigned(function);
    aligned_inputs::markReadOnly(function);
    finished_values::holdInPlace(function);
    back_edges::putFirst(function);
    lagging_counters::keepAsCopies(function);
    replaceEach(function, [](Instruction& instruction) {
      Value* divisor = integer_divisions::finish(instruction);
      return divisor ? divisor : hardware_shifts::finish(instruction);
    });
  }
  marker::eraseDeclarations(module);
}

// Unswitching copies a loop for each outcome of a condition. Threads that disagree run the copies one after
// the other, which for a whole nest of loops costs far more than the test that it saves.
static bool isWorthRunning(StringRef pass, Any unit) {
  const auto* loop = pass == "SimpleLoopUnswitchPass" ? any_cast<const Loop*>(&unit) : nullptr;
  return !loop || (*loop)->isInnermost() || !isDeviceCode(**loop);
}

static void extend(PassBuilder& builder) {
  if (auto* callbacks = builder.getPassInstrumentationCallbacks())
    callbacks->registerShouldRunOptionalPassCallback(isWorthRunning);
  builder.registerPipelineStartEPCallback(
      [](ModulePassManager& passes, OptimizationLevel) { passes.addPass(Step(prepareDevice, managed::lowerForHost)); });
  builder.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager& passes, OptimizationLevel level, ThinOrFullLTOPhase) {
        if (level != OptimizationLevel::O0) passes.addPass(Step(math_folding::addMarkers, host_products::letWrap));
      });
  builder.registerPeepholeEPCallback(
      [](FunctionPassManager& passes, OptimizationLevel) { passes.addPass(Peephole()); });
  builder.registerLateLoopOptimizationsEPCallback([](LoopPassManager& passes, OptimizationLevel) {
    passes.addPass(ResolveMarkers());
    passes.addPass(CountBits());
    passes.addPass(UnrollInFull());
  });
  builder.registerScalarOptimizerLateEPCallback(
      [](FunctionPassManager& passes, OptimizationLevel) { passes.addPass(InlineLoneCalls()); });
  builder.registerVectorizerStartEPCallback([](FunctionPassManager& passes, OptimizationLevel level) {
    if (level == OptimizationLevel::O0) return;
    passes.addPass(FlattenSwitches());
    passes.addPass(createFunctionToLoopPassAdaptor(UnrollInPart()));
    // The pass before has left every loop in canonical form.
    passes.addPass(UnrollGridStrides());
  });
  builder.registerVectorizerEndEPCallback([](FunctionPassManager& passes, OptimizationLevel level) {
    if (level == OptimizationLevel::O0) return;
    passes.addPass(UnrollRemainders());
    // The last copies of loops have new constants.
    passes.addPass(Peephole());
  });
  builder.registerOptimizerLastEPCallback([](ModulePassManager& passes, OptimizationLevel level, ThinOrFullLTOPhase) {
    passes.addPass(Step(finishDevice));
    if (level != OptimizationLevel::O0) return;
    passes.addPass(ShrinkDebugFrames());
    passes.addPass(host_leftovers::Drop());
  });
  builder.registerOptimizerEarlyEPCallback([](ModulePassManager& passes, OptimizationLevel, ThinOrFullLTOPhase) {
    passes.addPass(Step(finishInlining));
    passes.addPass(createModuleToFunctionPassAdaptor(ExpandCopies()));
  });
}
}  // namespace warpcc::pipeline

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "warpcc", "", warpcc::pipeline::extend};
}
