// Where a kernel is short of registers, works addresses and the like out again at their uses. LLVM computes each once,
// outside every loop that it can leave, and ptxas spills such values sooner than compute them again.

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/Utils/Local.h"
#include "opt/minimum_cut.h"
#include "opt/opaque_copy.h"
#include "opt/parallel_pointers.h"
#include "opt/passes.h"
#include "opt/register_use.h"

namespace warpcc::crowded_registers {
using namespace llvm;
using namespace register_use;

// ptxas needs registers that the IR does not show. Leaving it more costs operations in loops that would have fitted,
// but wgmma's operands cannot be moved or spilled while it runs.
constexpr int spareRegisters = 4, spareBesideWgmma = 40;
// What a register is worth, in quarters of an operation that runs as often as the crowded place. Each is tried in turn.
constexpr int64_t operationCost = 4, worths[] = {1, 5, 10, 20, 40};
constexpr int minSaved = 2;
constexpr unsigned maxDepth = 24, maxRounds = 32;

static bool isIndexRegister(const Instruction& value) {
  const auto* call = dyn_cast<IntrinsicInst>(&value);
  return call && call->doesNotAccessMemory() && call->getCalledFunction()->getName().contains(".sreg.");
}

// A floating-point operation could be fused in one copy and not in another.
static bool canRepeat(const Value& value) {
  const auto* operation = dyn_cast<Instruction>(&value);
  const auto isInteger = [](const Value* part) { return part->getType()->isIntOrPtrTy(); };
  if (!operation || !isInteger(operation)) return false;
  if (isIndexRegister(*operation) || isOpaqueCopy(*operation)) return true;
  return isa<BinaryOperator, CastInst, GetElementPtrInst, ICmpInst, SelectInst, MinMaxIntrinsic>(operation) &&
         !operation->isIntDivRem() && all_of(operation->operand_values(), isInteger);
}

// Relief is a choice of the values to compute again, so that fewer are alive before one instruction.
class Relief {
 public:
  Relief(Instruction& place, Values live, const DominatorTree& dominators, const LoopInfo& loops)
      : place(place), live(std::move(live)), dominators(dominators), loops(loops), layout(place.getDataLayout()) {
    for (BasicBlock* next : successors(place.getParent()))
      for (BasicBlock* block : depth_first_ext(next, later)) (void)block;
    for (Value* value : this->live) gather(*value, costOfUses(*value), maxDepth);
  }

  // Makes the choice that costs least, and gives the registers that it saves.
  int choose(int64_t worth) {
    MinimumCut graph;
    // The first node of a value is on the source's side if the value is needed, and the second if it is repeated.
    DenseMap<Value*, unsigned> nodes;
    for (const auto& [value, source] : sources) nodes[value] = graph.addNode(), graph.addNode();
    for (const auto& [value, source] : sources) {
      const unsigned needed = nodes[value], again = needed + 1;
      if (live.contains(value)) graph.addEdge(graph.source, needed, graph.unbreakable);
      graph.addEdge(needed, again, worth * held(*value));
      graph.addEdge(again, graph.sink, source.isRepeatable ? source.cost * operations(*value) : graph.unbreakable);
      if (source.isRepeatable)
        for (Value* operand : cast<Instruction>(value)->operand_values())
          if (nodes.contains(operand)) graph.addEdge(again, nodes[operand], graph.unbreakable);
    }
    const BitVector side = graph.solve();
    int saved = 0;
    repeated.clear();
    for (const auto& [value, source] : sources) {
      if (live.contains(value)) saved += registersFor(*value, layout);
      if (side[nodes[value] + 1])
        repeated.insert(value);
      else if (side[nodes[value]])
        saved -= registersFor(*value, layout);
    }
    return saved;
  }

  void apply() {
    DenseMap<Instruction*, SmallVector<Use*>> usesAt;
    SmallVector<WeakTrackingVH> originals;
    for (Value* value : live)
      if (repeated.contains(value)) {
        originals.push_back(value);
        for (Use& use : value->uses())
          if (follows(use)) usesAt[placeOf(use)].push_back(&use);
      }
    // The originals keep their operands until the last copy is made.
    SmallVector<std::pair<Use*, Value*>> changes;
    for (BasicBlock& block : *place.getFunction()) {
      DenseMap<Value*, Value*> copies;
      for (Instruction& user : block) {
        if (&user == &place) copies.clear();
        IRBuilder<> builder(&user);
        for (Use* use : usesAt.lookup(&user)) changes.emplace_back(use, repeat(*use->get(), builder, copies));
      }
    }
    for (const auto [use, copy] : changes) use->set(copy);
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(originals);
  }

 private:
  struct Source {
    int64_t cost = 0;  // of one operation at the uses that would repeat it
    bool isRepeatable = false;
  };

  // Conditions are few, and ptxas moves the rest to ordinary registers.
  int held(const Value& value) const { return value.getType()->isIntegerTy(1) ? 1 : registersFor(value, layout); }

  int operations(const Value& value) const {
    if (isa<CastInst>(value) || isOpaqueCopy(value)) return 0;
    if (const auto* address = dyn_cast<GetElementPtrInst>(&value); address && address->hasAllConstantIndices())
      return 0;
    return std::max(1, registersFor(value, layout));
  }

  // Gives whether a use can keep its value alive at the crowded place.
  bool follows(const Use& use) const {
    const Instruction *user = placeOf(use), *value = cast<Instruction>(use.get());
    if (user->getParent() == place.getParent() && !user->comesBefore(&place)) return true;
    if (user->getParent() == value->getParent() || !later.contains(user->getParent())) return false;
    // The way back to an earlier use may lead through the definition.
    const Loop* loop = loops.getLoopFor(place.getParent());
    while (loop && !loop->contains(user)) loop = loop->getParentLoop();
    return !loop || !loop->contains(value) || !dominators.dominates(user->getParent(), place.getParent());
  }

  int64_t costOfUses(const Value& value) const {
    if (!canRepeat(value)) return 0;
    const unsigned depth = loops.getLoopDepth(place.getParent());
    int64_t cost = 1;
    for (const Use& use : value.uses())
      if (const unsigned own = loops.getLoopDepth(placeOf(use)->getParent()); own >= depth && follows(use))
        cost = std::max(cost, operationCost << 3 * std::min(own - depth, 2u));
    return cost;
  }

  void gather(Value& value, int64_t cost, unsigned depth) {
    if (isa<Constant>(value)) return;
    const auto [entry, isNew] = sources.try_emplace(&value);
    if (!isNew && entry->second.cost >= cost && (entry->second.isRepeatable || depth == 0 || !canRepeat(value))) return;
    entry->second.cost = cost = std::max(cost, entry->second.cost);
    entry->second.isRepeatable |= depth != 0 && canRepeat(value);
    if (depth != 0 && canRepeat(value))
      for (Value* operand : cast<Instruction>(value).operand_values()) gather(*operand, cost, depth - 1);
  }

  // The back end would hoist and merge the copies again if it knew their inputs.
  Value* repeat(Value& value, IRBuilder<>& builder, DenseMap<Value*, Value*>& copies) const {
    if (isa<Constant>(value)) return &value;
    if (Value* copy = copies.lookup(&value)) return copy;
    if (!repeated.contains(&value)) return copies[&value] = opaqueCopy(builder, &value);
    if (isOpaqueCopy(value)) return repeat(*cast<CallInst>(value).getOperand(0), builder, copies);
    Instruction* again = cast<Instruction>(value).clone();
    for (Use& operand : again->operands()) operand.set(repeat(*operand.get(), builder, copies));
    again->insertBefore(builder.GetInsertPoint());
    return copies[&value] = isIndexRegister(*again) ? opaqueCopy(builder, again) : again;
  }

  Instruction& place;
  const Values live;
  const DominatorTree& dominators;
  const LoopInfo& loops;
  const DataLayout& layout;
  df_iterator_default_set<BasicBlock*> later;
  MapVector<Value*, Source> sources;
  SmallPtrSet<Value*, 32> repeated;
};

// Gives the registers that each reachable block may use.
static MapVector<BasicBlock*, int> limitsOf(Function& function, const DominatorTree& dominators) {
  MapVector<BasicBlock*, int> limits;
  for (const DomTreeNode* node : depth_first(dominators.getRootNode())) {
    int limit = node->getIDom() ? limits[node->getIDom()->getBlock()] : limitOf(function);
    for (const Instruction& instruction : *node->getBlock()) limit = limitSetBy(instruction).value_or(limit);
    limits[node->getBlock()] = limit;
  }
  return limits;
}

static SmallVector<Loop*> loopsAround(ArrayRef<Liveness::Peak> places, const LoopInfo& loops) {
  SmallSetVector<Loop*, 4> around;
  for (const auto [place, excess] : places)
    for (Loop* loop = loops.getLoopFor(place->getParent()); loop; loop = loop->getParentLoop()) around.insert(loop);
  return {around.begin(), around.end()};
}

static bool relieve(Relief relief, int excess) {
  int saved = 0;
  for (const int64_t worth : worths)
    if (saved < excess) saved = relief.choose(worth);
  if (saved >= minSaved) relief.apply();
  return saved >= minSaved;
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  auto limits = limitsOf(function, dominators);
  const int spare = hasWgmma(function) ? spareBesideWgmma : spareRegisters;
  std::optional<Liveness> liveness;
  SmallVector<Liveness::Peak> crowded;  // by the excess of registers, with the worst last
  for (unsigned round = 0; round < maxRounds; ++round) {
    if (!liveness) {
      liveness.emplace(function);
      crowded.clear();
      for (const auto [block, limit] : limits) {
        const auto [place, registers] = liveness->peakOf(*block);
        const int target = limit - std::min(spare, limit / 4);
        if (registers > target) crowded.push_back({place, registers - target});
      }
      stable_sort(crowded, [](const auto& left, const auto& right) { return left.registers < right.registers; });
    }
    if (crowded.empty()) break;
    if (round == 0) {
      parallel_pointers::merge(function, loopsAround(crowded, loops), dominators, loops);
      liveness.reset();
      continue;
    }
    const auto [place, excess] = crowded.pop_back_val();
    if (relieve(Relief(*place, liveness->before(*place), dominators, loops), excess))
      liveness.reset();
    else
      limits.erase(place->getParent());
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::crowded_registers
