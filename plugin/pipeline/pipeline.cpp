// Puts the passes of order.h into LLVM's pipeline, and gives their names to opt.

#include "pipeline/pipeline.h"

#include "llvm/IR/PatternMatch.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "pipeline/order.h"

namespace warpcc::pipeline {
using namespace llvm;

// LLVM never skips these. Which of them an unoptimised function gets is the row's business.
class Adapter : public PassInfoMixin<Adapter> {
 public:
  Adapter(const Row& row, const Options& options, PassBuilder& builder)
      : row(row), options(options), builder(builder) {}
  static bool isRequired() { return true; }

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind*>(row.run);
  }

  PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses) {
    if (!appliesTo(module)) return PreservedAnalyses::all();
    if (is<OnModule>()) return std::get<OnModule*>(row.run)(module, analyses);
    if (is<WithOptions>()) return std::get<WithOptions*>(row.run)(module, analyses, options);
    ModulePassManager stock;
    cantFail(builder.parsePassPipeline(stock, row.name));
    return stock.run(module, analyses);
  }

  PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
    return skips(function) ? PreservedAnalyses::all() : std::get<OnFunction*>(row.run)(function, analyses);
  }

  PreservedAnalyses run(Loop& loop, LoopAnalysisManager&, LoopStandardAnalysisResults& results, LPMUpdater&) {
    const bool changed = !skips(*loop.getHeader()->getParent()) && std::get<OnLoop*>(row.run)(loop, results);
    return changed ? getLoopPassPreservedAnalyses() : PreservedAnalyses::all();
  }

 private:
  bool appliesTo(const Module& module) const {
    if (row.code == Both) return true;
    return isDeviceCode(module) == (row.code != Host) && (row.code != FastLongDouble || options.fastLongDouble);
  }

  bool skips(const Function& function) const {
    return !appliesTo(*function.getParent()) || (row.levels == Optimised && function.hasOptNone());
  }

  const Row& row;
  const Options& options;
  PassBuilder& builder;
};

static void add(LoopPassManager& passes, Adapter pass) { passes.addPass(std::move(pass)); }

static void add(FunctionPassManager& passes, Adapter pass) {
  if (pass.is<OnFunction>()) return passes.addPass(std::move(pass));
  passes.addPass(createFunctionToLoopPassAdaptor(std::move(pass)));
}

static void add(ModulePassManager& passes, Adapter pass) {
  if (!pass.is<OnFunction>() && !pass.is<OnLoop>()) return passes.addPass(std::move(pass));
  FunctionPassManager inner;
  add(inner, std::move(pass));
  passes.addPass(createModuleToFunctionPassAdaptor(std::move(inner)));
}

// Errs towards no about a loop that counts from one constant to a small other one.
static bool isShort(const Loop& loop) {
  using namespace PatternMatch;
  constexpr unsigned maxBound = 64;
  const APInt* bound;
  Value *tested, *counter;
  const ICmpInst* test = loop.getLatchCmpInst();
  if (!test || !match(test, m_ICmp(m_Value(tested), m_APInt(bound))) || bound->abs().ugt(maxBound)) return false;
  const auto* merge = dyn_cast<PHINode>(match(tested, m_Add(m_Value(counter), m_ConstantInt())) ? counter : tested);
  return merge && merge->getParent() == loop.getHeader() && loop.getLoopPredecessor() &&
         isa<ConstantInt>(merge->getIncomingValueForBlock(loop.getLoopPredecessor()));
}

// Unswitching copies a loop for each outcome of a condition. Threads that disagree run the copies one after
// the other, which for a whole nest of loops costs far more than the test that it saves. A short loop is about to be
// unrolled, and its guarded loads then need no branch at all.
static bool isWorthRunning(StringRef pass, Any unit) {
  const auto* loop = pass == "SimpleLoopUnswitchPass" ? any_cast<const Loop*>(&unit) : nullptr;
  return !loop || !isDeviceCode(*(*loop)->getHeader()->getModule()) || ((*loop)->isInnermost() && !isShort(**loop));
}

void extend(PassBuilder& builder, const Options& options) {
  const auto passesAt = [&](Point point) {
    return [point, &builder, &options](auto& passes, OptimizationLevel level, auto...) {
      const Levels excluded = level == OptimizationLevel::O0 ? Optimised : Unoptimised;
      for (const Row& row : order)
        if (row.point == point && row.levels != excluded) add(passes, Adapter(row, options, builder));
    };
  };
  if (auto* callbacks = builder.getPassInstrumentationCallbacks())
    callbacks->registerShouldRunOptionalPassCallback(isWorthRunning);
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

// Takes "warpcc-NAME" and "warpcc-NAME<OPTION;...>". All the passes of one command share their options.
static void offerByName(PassBuilder& builder) {
  builder.registerPipelineParsingCallback(
      [&builder, options = std::make_shared<Options>()](StringRef text, ModulePassManager& passes,
                                                        ArrayRef<PassBuilder::PipelineElement>) {
        auto [name, arguments] = text.split('<');
        if (!name.consume_front("warpcc-")) return false;
        const Row* named = find_if(order, [name = name](const Row& row) { return row.name == name; });
        const auto isKnown = [&](StringRef argument) { return argument.empty() || options->set(argument); };
        if (named == std::end(order) || !all_of(split(arguments.rtrim('>'), ';'), isKnown)) return false;
        add(passes, Adapter(*named, *options, builder));
        return true;
      });
}
}  // namespace warpcc::pipeline

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "warpcc", "", warpcc::pipeline::offerByName};
}
