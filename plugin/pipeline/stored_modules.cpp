#include "pipeline/stored_modules.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

namespace warpcc::stored_modules {
using namespace llvm;

// Clang crashes on a message of the linker's that it did not cause.
struct LinkErrors : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo& message) override {
    raw_string_ostream out(text);
    DiagnosticPrinterRawOStream printer(out);
    if (message.getSeverity() == DS_Error) message.print(printer);
    return true;
  }
  std::string text;
};

static Error link(Linker& linker, std::unique_ptr<Module> part) {
  LLVMContext& context = part->getContext();
  const std::string source = part->getSourceFileName();
  std::unique_ptr<DiagnosticHandler> handler = context.getDiagnosticHandler();
  context.setDiagnosticHandler(std::make_unique<LinkErrors>());
  const bool failed = linker.linkInModule(std::move(part));
  const std::string text = static_cast<const LinkErrors*>(context.getDiagHandlerPtr())->text;
  context.setDiagnosticHandler(std::move(handler));
  return failed ? createStringError("-dlto cannot join " + source + " to the other files: " + text) : Error::success();
}

static Error noteDefinitions(const Module& part, StringMap<std::string>& sources) {
  for (const GlobalValue& symbol : part.global_values())
    if (symbol.hasExternalLinkage() && !symbol.isDeclaration())
      if (const auto [first, isNew] = sources.try_emplace(symbol.getName(), part.getSourceFileName()); !isNew)
        return createStringError("device code defines '" + demangle(symbol.getName()) + "' in both " + first->second +
                                 " and " + part.getSourceFileName() + "; keep one, or make them static or inline");
  return Error::success();
}

static Expected<std::unique_ptr<Module>> join(MutableArrayRef<BitcodeModule> parts, LLVMContext& context) {
  std::unique_ptr<Module> whole;
  std::optional<Linker> linker;
  StringMap<std::string> sources;
  for (BitcodeModule& stored : parts) {
    Expected<std::unique_ptr<Module>> part = stored.parseModule(context);
    if (!part) return part;
    if (Error failure = noteDefinitions(**part, sources)) return failure;
    if (!whole)
      linker.emplace(*(whole = std::move(*part)));
    else if (Error failure = link(*linker, std::move(*part)))
      return failure;
  }
  return whole;
}

Expected<std::unique_ptr<Module>> read(StringRef path, LLVMContext& context) {
  const auto unreadable = [&](const Twine& cause) { return createStringError("cannot read " + path + ": " + cause); };
  const auto file = MemoryBuffer::getFile(path);
  if (!file) return unreadable(file.getError().message());
  if (auto parts = expectedToOptional(getBitcodeModuleList(**file)); parts && parts->size() > 1)
    return join(*parts, context);
  SMDiagnostic failure;
  if (std::unique_ptr<Module> module = parseIR(**file, failure, context)) return module;
  return unreadable(failure.getMessage());
}
}  // namespace warpcc::stored_modules
