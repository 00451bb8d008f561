// Lets accesses whose addresses differ by a constant, like "a[i - 1]" and "a[(row + 1) * 64 + i]", share one address.
// LLVM's back end takes a constant only out of a plain signed sum, and shares nothing among guarded accesses.

#include <map>

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "opt/passes.h"

namespace warpcc::common_addresses {
using namespace llvm;
using namespace PatternMatch;

constexpr unsigned addressBits = 64, maxParts = 48;

// Part is an integer, and whether it is widened as a signed one.
using Part = std::pair<Value*, unsigned>;
using Parts = SmallDenseSet<Part, 16>;

// Sum is an address as a base, multiples of integers, and a constant. It rests on LLVM's promises that nothing
// overflows, which hold only where the access is made.
struct Sum {
  // The parts in whole are not taken apart.
  Sum(Value* address, const DataLayout& layout, const Parts& whole = {}) : base(address) {
    while (auto* element = dyn_cast<GetElementPtrInst>(base)) {
      SmallMapVector<Value*, APInt, 4> indices;
      APInt offset(addressBits, 0);
      if (whole.contains({base, true}) || !element->collectOffset(layout, addressBits, indices, offset)) break;
      parts.insert({base, true});
      constant += offset.getZExtValue();
      for (const auto& [index, stride] : indices) add(index, true, stride.getZExtValue(), whole);
      base = element->getPointerOperand();
    }
  }

  void add(Value* value, bool isSigned, uint64_t factor, const Parts& whole) {
    const unsigned bits = value->getType()->getIntegerBitWidth();
    isSigned |= bits >= addressBits;
    parts.insert({value, isSigned});
    if (++steps > maxParts) return;
    if (bits > addressBits || whole.contains({value, isSigned}) || !addOperands(value, isSigned, factor, whole))
      terms[{value, isSigned}] += factor;
  }

  bool addOperands(Value* value, bool isSigned, uint64_t factor, const Parts& whole) {
    const auto widened = [&](const APInt& number) { return isSigned ? number.getSExtValue() : number.getZExtValue(); };
    const auto into = [&](Value* operand, uint64_t times) { return add(operand, isSigned, times, whole), true; };
    const APInt* number;
    Value *left, *right;
    if (match(value, m_APInt(number))) return constant += factor * widened(*number), true;
    if (isSigned && match(value, m_SExtLike(m_Value(left)))) return into(left, factor);
    if (match(value, m_ZExt(m_Value(left)))) return add(left, false, factor, whole), true;
    if (match(value, m_DisjointOr(m_Value(left), m_Value(right)))) return into(left, factor) && into(right, factor);
    const auto* operation = dyn_cast<OverflowingBinaryOperator>(value);
    const unsigned bits = value->getType()->getIntegerBitWidth();
    if (!operation ||
        (bits != addressBits && !(isSigned ? operation->hasNoSignedWrap() : operation->hasNoUnsignedWrap())))
      return false;
    if (match(value, m_Add(m_Value(left), m_Value(right)))) return into(left, factor) && into(right, factor);
    if (match(value, m_Sub(m_Value(left), m_Value(right)))) return into(left, factor) && into(right, -factor);
    if (match(value, m_Mul(m_Value(left), m_APInt(number)))) return into(left, factor * widened(*number));
    return match(value, m_Shl(m_Value(left), m_APInt(number))) && number->ult(bits) &&
           into(left, factor << number->getZExtValue());
  }

  // Leaves out the constant. In 64 bits nothing can overflow that does not in the address itself.
  Value* emit(IRBuilder<>& builder) const {
    Value* address = base;
    for (const auto& [part, factor] : terms) {
      Value* wide = builder.CreateIntCast(part.first, builder.getInt64Ty(), part.second);
      address = builder.CreatePtrAdd(address, factor == 1 ? wide : builder.CreateMul(wide, builder.getInt64(factor)));
    }
    return address;
  }

  Value* base;
  SmallMapVector<Part, uint64_t, 4> terms;
  uint64_t constant = 0;
  Parts parts;  // all that the address was made of
  unsigned steps = 0;

  bool isComplete() const { return steps <= maxParts; }
};

static Use& addressOf(Instruction& access) { return access.getOperandUse(isa<StoreInst>(access)); }

struct Access {
  Instruction* instruction;
  Sum sum;

  Use& address() const { return addressOf(*instruction); }
};

// An instruction has 24 bits for its offset.
static void stepFrom(Value* address, uint64_t constant, const Access& access, SmallVectorImpl<WeakTrackingVH>& old) {
  const int64_t distance = access.sum.constant - constant;
  if (!isInt<24>(distance) || access.address() == address) return;
  IRBuilder<> builder(access.instruction);
  old.emplace_back(access.address());
  access.address().set(distance == 0 ? address : builder.CreatePtrAdd(address, builder.getInt64(distance)));
}

// An access comes after those that dominate it.
static void share(ArrayRef<Access> accesses, const DominatorTree& dominators, SmallVectorImpl<WeakTrackingVH>& old) {
  const Access& first = accesses.front();
  Instruction* place = first.instruction;
  Parts common = first.sum.parts;
  for (const Access& access : accesses.drop_front()) {
    place = dominators.findNearestCommonDominator(place, access.instruction);
    set_intersect(common, access.sum.parts);
  }
  if (place == first.instruction) {
    for (const Access& access : accesses.drop_front()) stepFrom(first.address(), first.sum.constant, access, old);
    return;
  }
  // None is sure to be made. But whichever is, the parts that all have in common have not overflowed.
  const auto isLate = [&](Part part) { return !dominators.dominates(part.first, place); };
  for (const Part part : Parts(common))
    if (isLate(part)) common.erase(part);
  const Sum shared(first.address(), place->getDataLayout(), common);
  if (!shared.isComplete() || isLate({shared.base, true}) || any_of(make_first_range(shared.terms), isLate)) return;
  IRBuilder<> builder(place);
  Value* address = shared.emit(builder);
  old.emplace_back(address);
  for (const Access& access : accesses) stepFrom(address, first.sum.constant - shared.constant, access, old);
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager& analyses) {
  const DataLayout& layout = function.getDataLayout();
  using Key = std::pair<Value*, std::map<Part, uint64_t>>;
  MapVector<Key, SmallVector<Access, 0>, std::map<Key, unsigned>> groups;
  for (BasicBlock* block : ReversePostOrderTraversal(&function))
    for (Instruction& instruction : *block)
      if (isa<LoadInst, StoreInst, AtomicRMWInst>(instruction))
        if (Value* address = addressOf(instruction); layout.getIndexTypeSizeInBits(address->getType()) == addressBits)
          if (Sum sum(address, layout); sum.isComplete() && !sum.terms.empty()) {
            const Key key{sum.base, {sum.terms.begin(), sum.terms.end()}};
            groups[key].push_back({&instruction, std::move(sum)});
          }
  SmallVector<WeakTrackingVH> old;
  for (const auto& [key, accesses] : groups) share(accesses, analyses.getResult<DominatorTreeAnalysis>(function), old);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(old);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::common_addresses
