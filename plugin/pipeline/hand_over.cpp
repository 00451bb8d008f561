// The border between a pass's front end and its back end, which run in one process unless told otherwise. Here the
// module is written out or read in, and the pass stops if the back end's result for this module is known already.

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"
#include "pipeline/hand_over.h"

namespace warpcc::hand_over {
using namespace llvm;

static void write(Module& module, StringRef path, function_ref<void(raw_ostream&)> fill) {
  if (Error failure = writeToOutput(path, [&](raw_ostream& out) { return fill(out), Error::success(); }))
    module.getContext().emitError("cannot write " + toString(std::move(failure)));
}

// An asm statement's place moves with every edit above it, and serves only messages.
static std::string digestOf(Module& module) {
  const unsigned kind = module.getContext().getMDKindID("srcloc");
  SmallVector<std::pair<Instruction*, MDNode*>> places;
  for (Function& function : module)
    for (Instruction& instruction : instructions(function))
      if (MDNode* place = instruction.getMetadata(kind)) {
        places.emplace_back(&instruction, place);
        instruction.setMetadata(kind, nullptr);
      }
  SmallVector<char, 0> bitcode;
  BitcodeWriter(bitcode).writeModule(module);
  for (const GlobalValue& symbol : module.global_values())
    append_range(bitcode, symbol.getName()), bitcode.push_back(0);
  for (const auto [instruction, place] : places) instruction->setMetadata(kind, place);
  const XXH128_hash_t bits = xxh3_128bits(arrayRefFromStringRef(toStringRef(ArrayRef(bitcode))));
  return utohexstr(bits.high64, true, 16) + utohexstr(bits.low64, true, 16);
}

// The assembler would read what the digest knows nothing of.
static bool namesFile(Module& module) {
  const auto names = [](StringRef text) {
    return text.contains_insensitive(".incbin") || text.contains_insensitive(".include");
  };
  return names(module.getModuleInlineAsm()) || any_of(module, [&](Function& function) {
           return any_of(instructions(function), [&](Instruction& instruction) {
             const auto* call = dyn_cast<CallBase>(&instruction);
             return call && call->isInlineAsm() && names(cast<InlineAsm>(call->getCalledOperand())->getAsmString());
           });
         });
}

static void makeEmpty(Module& module) {
  while (!module.named_metadata_empty()) module.named_metadata_begin()->eraseFromParent();
  module.setModuleInlineAsm("");
  module.dropAllReferences();
  for (GlobalValue& symbol : make_early_inc_range(module.global_values())) {
    symbol.removeDeadConstantUsers();
    symbol.eraseFromParent();
  }
}

// Module's assignment leaves behind the tables of comdats and of named metadata.
static void replace(Module& module, Module& stored) {
  makeEmpty(module);
  SmallVector<std::pair<std::string, SmallVector<MDNode*>>> named;
  for (NamedMDNode& list : make_early_inc_range(stored.named_metadata())) {
    named.emplace_back(list.getName(), to_vector(list.operands()));
    list.eraseFromParent();
  }
  module = std::move(stored);
  for (const auto& [name, nodes] : named) {
    NamedMDNode* list = module.getOrInsertNamedMetadata(name);
    for (MDNode* node : nodes) list->addOperand(node);
  }
  for (GlobalObject& object : module.global_objects())
    if (const Comdat* group = object.getComdat()) {
      Comdat* own = module.getOrInsertComdat(group->getName());
      own->setSelectionKind(group->getSelectionKind());
      object.setComdat(own);
    }
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&, const Options& options) {
  if (!options.load.empty()) {
    SMDiagnostic failure;
    if (std::unique_ptr<Module> stored = parseIRFile(options.load, failure, module.getContext()))
      replace(module, *stored);
    else
      module.getContext().emitError("cannot read " + options.load + ": " + failure.getMessage());
    return PreservedAnalyses::none();
  }
  if (!options.save.empty())
    write(module, options.save,
          [&](raw_ostream& out) { WriteBitcodeToFile(module, out, /*ShouldPreserveUseListOrder=*/true); });
  bool stops = options.stop;
  if (!options.digest.empty() && !namesFile(module)) {
    const std::string digest = digestOf(module);
    write(module, options.digest, [&](raw_ostream& out) { out << digest; });
    stops |= is_contained(options.known, digest);
  }
  if (stops) makeEmpty(module);
  return allUnless(stops);
}
}  // namespace warpcc::hand_over
