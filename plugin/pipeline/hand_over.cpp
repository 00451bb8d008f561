// The border between a pass's front end and its back end, which run in one process unless told otherwise. Here the
// module is written out or read in. The pass stops if the back end's result for this module is known already, or if the
// module is to be compiled in pieces.

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FileSystem.h"
#include "shared/digest.h"
#include "lower/passes.h"
#include "pipeline/hand_over.h"
#include "pipeline/pieces.h"
#include "pipeline/stored_modules.h"

namespace warpcc::hand_over {
using namespace llvm;

constexpr char warnedMark = '!';  // plugin.WarnedMark in Go

static void write(Module& module, StringRef path, function_ref<void(raw_ostream&)> fill) {
  if (Error failure = writeToOutput(path, [&](raw_ostream& out) { return fill(out), Error::success(); }))
    module.getContext().emitError("cannot write " + toString(std::move(failure)));
}

// An asm statement's place moves with every edit above it, and serves only messages.
static std::string digestOfModule(Module& module) {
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
  return digestOf(toStringRef(ArrayRef(bitcode)));
}

// A pragma can hide a warning of the back end without a trace in the module. So the mark is left whether it shows or
// not.
class WarningMarker : public DiagnosticHandler {
 public:
  WarningMarker(std::unique_ptr<DiagnosticHandler> inner, std::string digest)
      : inner(std::move(inner)), digest(std::move(digest)) {}

 private:
  bool handleDiagnostics(const DiagnosticInfo& message) override {
    if (std::error_code failure; message.getSeverity() == DS_Warning)
      raw_fd_ostream(digest, failure, sys::fs::OF_Append) << warnedMark;
    return inner->handleDiagnostics(message);
  }
  bool isAnalysisRemarkEnabled(StringRef pass) const override { return inner->isAnalysisRemarkEnabled(pass); }
  bool isMissedOptRemarkEnabled(StringRef pass) const override { return inner->isMissedOptRemarkEnabled(pass); }
  bool isPassedOptRemarkEnabled(StringRef pass) const override { return inner->isPassedOptRemarkEnabled(pass); }
  bool isAnyRemarkEnabled() const override { return inner->isAnyRemarkEnabled(); }

  std::unique_ptr<DiagnosticHandler> inner;
  std::string digest;  // the file
};

static bool writePieces(Module& module, StringRef path) {
  const std::vector<pieces::Piece> chosen = pieces::choose(module);
  if (chosen.empty()) return false;
  write(module, path, [&](raw_ostream& out) {
    for (const pieces::Piece& piece : chosen) {
      const SmallVector<char, 0> bitcode = pieces::bitcodeOf(module, piece);
      out << digestOf(toStringRef(ArrayRef(bitcode))) << ' ' << bitcode.size() << '\n'
          << toStringRef(ArrayRef(bitcode));
    }
  });
  return true;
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

static void retarget(Module& module, StringRef gpu) {
  if (gpu.empty()) return;
  for (Function& function : module) {
    const StringRef earlier = function.getFnAttribute("target-cpu").getValueAsString();
    if (earlier.empty() || earlier == gpu) continue;
    const auto [before, after] = function.getFnAttribute("target-features").getValueAsString().split(earlier);
    function.addFnAttr("target-features", (before + gpu + after).str());
    function.addFnAttr("target-cpu", gpu);
  }
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager& analyses, const Options& options) {
  if (!options.pieces.empty()) sys::fs::remove(options.pieces);  // an earlier try may have written it
  if (!options.load.empty()) {
    if (auto stored = stored_modules::read(options.load, module.getContext()))
      replace(module, **stored), retarget(module, options.gpu);
    else
      module.getContext().emitError(toString(stored.takeError()));
    whole_program::run(module, analyses, options);  // only the device link knows that joined modules are all there is
  }
  if (!options.save.empty())
    write(module, options.save,
          [&](raw_ostream& out) { WriteBitcodeToFile(module, out, /*ShouldPreserveUseListOrder=*/true); });
  bool stops = options.stop;
  if (!options.digest.empty() && !namesFile(module)) {
    const std::string digest = digestOfModule(module);
    write(module, options.digest, [&](raw_ostream& out) { out << digest; });
    stops |= is_contained(options.known, digest);
    LLVMContext& context = module.getContext();
    context.setDiagnosticHandler(std::make_unique<WarningMarker>(context.getDiagnosticHandler(), options.digest));
  }
  stops = stops || (!options.pieces.empty() && writePieces(module, options.pieces));
  if (stops) makeEmpty(module);
  return allUnless(stops || !options.load.empty());
}
}  // namespace warpcc::hand_over
