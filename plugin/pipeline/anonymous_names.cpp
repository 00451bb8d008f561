// Clang numbers the types that have no name, "$_7", as it comes to mangle them, and it mangles less of a precompiled
// header. Here a private symbol's name loses those numbers, so that it is the same either way.

#include "llvm/IR/DebugInfoMetadata.h"
#include "pipeline/hand_over.h"

namespace warpcc::anonymous_names {
using namespace llvm;

static std::string withoutNumbers(StringRef name) {
  std::string plain;
  for (size_t mark; (mark = name.find("$_")) != StringRef::npos;) {
    const StringRef digits = name.drop_front(mark + 2).take_while(isDigit);
    // The length before it says how many of the digits are its own.
    const size_t own = mark > 0 && isDigit(name[mark - 1]) ? name[mark - 1] - '2' : 0;
    const bool isNumber = own > 0 && own <= digits.size();
    plain += isNumber ? (name.take_front(mark - 1) + "3$_0").str() : name.take_front(mark + 2).str();
    name = name.drop_front(mark + 2 + (isNumber ? own : 0));
  }
  return plain + name.str();
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  SmallVector<std::pair<GlobalValue*, std::string>> renamed;
  for (GlobalValue& symbol : module.global_values()) {
    // The host finds kernels and device variables by name.
    const bool isRegistered = isDeviceCode(module) && (!isa<Function>(symbol) || isKernel(cast<Function>(symbol)));
    if (symbol.hasLocalLinkage() && !isRegistered && symbol.getName().contains("$_")) {
      renamed.emplace_back(&symbol, withoutNumbers(symbol.getName()));
      symbol.setName("");
    }
  }
  for (const auto& [symbol, name] : renamed) {
    symbol->setName(name);
    auto* function = dyn_cast<Function>(symbol);
    if (DISubprogram* described = function ? function->getSubprogram() : nullptr)
      for (DISubprogram* each : {described, described->getDeclaration()})
        if (each && each->getRawLinkageName()) each->replaceLinkageName(MDString::get(module.getContext(), name));
  }
  return allUnless(!renamed.empty());
}
}  // namespace warpcc::anonymous_names
