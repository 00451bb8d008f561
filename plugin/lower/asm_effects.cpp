// nvcc never merges two asm statements, so kernels leave out "volatile" and "memory" where they read a clock, memory,
// the carry flag or a register of their own. Clang takes such a statement for a pure function of its operands.
// Here each gets the effects that its text shows.

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "lower/passes.h"

namespace warpcc::asm_effects {
using namespace llvm;

enum class Effect { None, ReadsMemory, Any };

static bool isNamePart(char c) { return isAlnum(c) || c == '_' || c == '$' || c == '%' || c == '.'; }

static std::string withoutComments(StringRef text) {
  std::string code;
  while (!text.empty())
    if (text.consume_front("//")) {
      text = text.drop_until([](char c) { return c == '\n'; });
    } else if (text.consume_front("/*")) {
      text = text.split("*/").second;
    } else if (text.consume_front("${")) {  // an operand with a modifier
      code += "$0";
      text = text.split('}').second;
    } else {
      code += text.front();
      text = text.drop_front();
    }
  return code;
}

static StringRef takeWord(StringRef& text) {
  text = text.drop_until(isNamePart);
  size_t end = 0;
  while (end < text.size() && (isNamePart(text[end]) || text.substr(end).starts_with("::")))
    end += text[end] == ':' ? 2 : 1;
  const StringRef word = text.take_front(end);
  text = text.drop_front(end);
  return word;
}

static bool isFixedSpecialRegister(StringRef name) {
  constexpr StringLiteral fixed[] = {"%tid",
                                     "%ntid",
                                     "%ctaid",
                                     "%nctaid",
                                     "%laneid",
                                     "%lanemask_",
                                     "%nwarpid",
                                     "%nsmid",
                                     "%gridid",
                                     "%cluster",
                                     "%nclusterid",
                                     "%envreg",
                                     "WARP_SZ",
                                     "%is_explicit_cluster",
                                     "%dynamic_smem_size",
                                     "%total_smem_size"};
  return any_of(fixed, [&](StringRef start) { return name.starts_with(start); });
}

static Effect effectOfOpcode(StringRef opcode, bool hasAddress) {
  SmallVector<StringRef, 8> parts;
  opcode.split(parts, '.');
  const auto has = [&](std::initializer_list<StringRef> wanted) {
    return any_of(parts, [&](StringRef part) { return is_contained(wanted, part); });
  };
  if (has({"cc", "addc", "subc", "madc", "call", "volatile", "relaxed", "acquire", "cv"})) return Effect::Any;
  if (!hasAddress || has({"nc", "const", "tex", "tld4", "txq"})) return Effect::None;
  return has({"ld", "ldu", "ldmatrix", "load", "suld"}) ? Effect::ReadsMemory : Effect::Any;
}

static Effect effectOf(StringRef assembly) {
  const std::string code = withoutComments(assembly);
  // Outside braces a register outlives the statement.
  const bool hasScope = StringRef(code).ltrim().starts_with("{");
  SmallVector<StringRef> locals, names;
  Effect effect = Effect::None;
  for (StringRef statement : split(code, ';')) {
    const bool isGuarded = statement.contains('@'), hasAddress = statement.contains('[');
    StringRef opcode = takeWord(statement);
    for (; statement.ltrim().starts_with(":"); opcode = takeWord(statement)) locals.push_back(opcode);
    if (isGuarded) names.push_back(std::exchange(opcode, takeWord(statement)));
    const bool declares = opcode.starts_with(".reg") && hasScope;
    if (!declares) effect = std::max(effect, effectOfOpcode(opcode, hasAddress));
    for (StringRef word; !(word = takeWord(statement)).empty();) (declares ? locals : names).push_back(word);
  }
  const auto isOwn = [&](StringRef name) {
    name = name.split('.').first;
    if (name.empty() || name == "_" || name.front() == '$' || isDigit(name.front())) return true;
    // ".reg .b32 r<4>" declares r0 to r3.
    return is_contained(locals, name) || is_contained(locals, name.rtrim("0123456789")) || isFixedSpecialRegister(name);
  };
  return all_of(names, isOwn) ? effect : Effect::Any;
}

static void declareEffects(CallInst& call) {
  const auto* assembly = cast<InlineAsm>(call.getCalledOperand());
  if (assembly->hasSideEffects()) return;
  const Effect effect = effectOf(assembly->getAsmString());
  if (effect == Effect::None) return;
  // The back end goes by the clobber, and the optimiser by the attribute.
  call.setMemoryEffects(effect == Effect::Any ? MemoryEffects::unknown()
                                              : call.getMemoryEffects() | MemoryEffects::readOnly());
  const StringRef constraints = assembly->getConstraintString();
  call.setCalledOperand(InlineAsm::get(assembly->getFunctionType(), assembly->getAsmString(),
                                       constraints.empty() ? "" : (constraints + ",~{memory}").str(),
                                       /*hasSideEffects=*/effect == Effect::Any));
}

// The back end prints a true operand as -1.
static void widenBools(CallInst& call) {
  const auto* assembly = cast<InlineAsm>(call.getCalledOperand());
  if (none_of(call.args(), [](const Use& operand) { return operand->getType()->isIntegerTy(1); })) return;
  IRBuilder<> builder(&call);
  SmallVector<Type*> types;
  for (const InlineAsm::ConstraintInfo& constraint : assembly->ParseConstraints()) {
    if (!constraint.hasArg()) continue;
    Use& operand = call.getArgOperandUse(types.size());
    const unsigned bits = StringSwitch<unsigned>(constraint.Codes.front())
                              .Cases({"n", "i", "r"}, 32)
                              .Case("h", 16)
                              .Case("l", 64)
                              .Default(1);
    if (operand->getType()->isIntegerTy(1)) operand.set(builder.CreateZExt(operand, builder.getIntNTy(bits)));
    types.push_back(operand->getType());
  }
  auto* type = FunctionType::get(call.getType(), types, false);
  call.setCalledFunction(type, InlineAsm::get(type, assembly->getAsmString(), assembly->getConstraintString(),
                                              assembly->hasSideEffects()));
}

PreservedAnalyses run(Function& function, FunctionAnalysisManager&) {
  for (Instruction& instruction : instructions(function))
    if (auto* call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm()) {
      widenBools(*call);
      declareEffects(*call);
    }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
}  // namespace warpcc::asm_effects
