// Puts the passes of order.h into LLVM's pipeline, and gives their names to opt. Clang calls this for -fpass-plugin,
// which also works in the back end's run after the detour, so each pass may meet its own output.

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "pipeline/order.h"

namespace warpcc::pipeline {
using namespace llvm;

// After the detour a module has been through the first passes, and the device library that has joined it needs none.
constexpr StringLiteral pastSource = "warpcc.defined";

static bool appliesTo(const Row& row, const Module& module) {
  return isDeviceCode(module) == (row.code == Device) && !(row.point == Source && module.getModuleFlag(pastSource));
}

// LLVM never skips these. Which of them an unoptimised function gets is the row's business.
struct Adapter : PassInfoMixin<Adapter> {
  const Row& row;

  explicit Adapter(const Row& row) : row(row) {}
  static bool isRequired() { return true; }

  bool skips(const Function& function) const {
    return !appliesTo(row, *function.getParent()) || (row.levels == Optimised && function.hasOptNone());
  }

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
    return appliesTo(row, module) ? std::get<OnModule*>(row.run)(module, analyses) : PreservedAnalyses::all();
  }

  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    return skips(function) ? PreservedAnalyses::all() : std::get<OnFunction*>(row.run)(function, analyses);
  }

  PreservedAnalyses run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& results, LPMUpdater&) {
    const bool changed = !skips(*loop.getHeader()->getParent()) && std::get<OnLoop*>(row.run)(loop, results);
    return changed ? getLoopPassPreservedAnalyses() : PreservedAnalyses::all();
  }
};

struct LeaveSource : PassInfoMixin<LeaveSource> {
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
    if (isDeviceCode(module)) module.setModuleFlag(Module::Max, pastSource, 1);
    return PreservedAnalyses::all();
  }
};

static void add(LoopPassManager& passes, const Row& row) { passes.addPass(Adapter(row)); }

static void add(FunctionPassManager& passes, const Row& row) {
  if (std::holds_alternative<OnFunction*>(row.run)) return passes.addPass(Adapter(row));
  passes.addPass(createFunctionToLoopPassAdaptor(Adapter(row)));
}

static void add(ModulePassManager& passes, const Row& row) {
  if (std::holds_alternative<OnModule*>(row.run)) return passes.addPass(Adapter(row));
  FunctionPassManager inner;
  add(inner, row);
  passes.addPass(createModuleToFunctionPassAdaptor(std::move(inner)));
}

static auto passesAt(Point point) {
  return [point](auto& passes, OptimizationLevel level, auto...) {
    const Levels excluded = level == OptimizationLevel::O0 ? Optimised : Unoptimised;
    for (const Row& row : order)
      if (row.point == point && row.levels != excluded) add(passes, row);
  };
}

static bool addByName(StringRef name, ModulePassManager& passes, ArrayRef<PassBuilder::PipelineElement>) {
  if (!name.consume_front("warpcc-")) return false;
  const Row* named = find_if(order, [&](const Row& row) { return row.name == name; });
  if (named != std::end(order)) add(passes, *named);
  return named != std::end(order);
}

// Unswitching copies a loop for each outcome of a condition. Threads that disagree run the copies one after
// the other, which for a whole nest of loops costs far more than the test that it saves.
static bool isWorthRunning(StringRef pass, Any unit) {
  const auto* loop = pass == "SimpleLoopUnswitchPass" ? any_cast<const Loop*>(&unit) : nullptr;
  return !loop || (*loop)->isInnermost() || !isDeviceCode(*(*loop)->getHeader()->getModule());
}

static void extend(PassBuilder& builder) {
  if (auto* callbacks = builder.getPassInstrumentationCallbacks())
    callbacks->registerShouldRunOptionalPassCallback(isWorthRunning);
  builder.registerPipelineParsingCallback(addByName);
  builder.registerPipelineStartEPCallback(passesAt(Source));
  builder.registerPipelineStartEPCallback(
      [](ModulePassManager& passes, OptimizationLevel) { passes.addPass(LeaveSource()); });
  builder.registerPipelineStartEPCallback(passesAt(Start));
  builder.registerPipelineEarlySimplificationEPCallback(passesAt(BeforeInlining));
  builder.registerPeepholeEPCallback(passesAt(Peephole));
  builder.registerLateLoopOptimizationsEPCallback(passesAt(EachLoop));
  builder.registerScalarOptimizerLateEPCallback(passesAt(EachFunction));
  builder.registerOptimizerEarlyEPCallback(passesAt(AfterInlining));
  builder.registerVectorizerStartEPCallback(passesAt(BeforeUnrolling));
  builder.registerVectorizerEndEPCallback(passesAt(AfterUnrolling));
  builder.registerOptimizerLastEPCallback(passesAt(Last));
}
}  // namespace warpcc::pipeline

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "warpcc", "", warpcc::pipeline::extend};
}
