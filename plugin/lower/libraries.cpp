// Links what a module calls of libdevice and of the device library. Clang has linked libdevice already, but lowering
// has added calls since.

#include "llvm/ADT/StringSet.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"
#include "lower/passes.h"

namespace warpcc::libraries {
using namespace llvm;

// C's names for the wide functions, such as sinl, take or give a value of 128 bits by now.
static bool mayBeInLibrary(const Function& function) {
  if (!function.isDeclaration() || function.isIntrinsic() || function.use_empty()) return false;
  return function.getName().starts_with("__nv_") || function.getName().starts_with("__warpcc_") ||
         any_of(function.getFunctionType()->subtypes(), [](const Type* type) { return type->isIntegerTy(128); });
}

// A function is inlined only into one with the same modes.
static void copyModes(const Function& model, Function& function) {
  for (const StringRef name : {"target-cpu", "target-features", "denormal-fp-math", "denormal-fp-math-f32"}) {
    function.removeFnAttr(name);
    if (model.hasFnAttribute(name)) function.addFnAttr(model.getFnAttribute(name));
  }
}

static void link(Module& module, StringRef path) {
  SMDiagnostic failure;
  std::unique_ptr<Module> library = getLazyIRFileModule(path, failure, module.getContext());
  if (!library) return module.getContext().emitError("cannot read " + path + ": " + failure.getMessage());
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  const auto model = find_if(module, [](const Function& function) { return !function.isDeclaration(); });
  if (model != module.end())
    for (Function& function : *library)
      if (!function.isIntrinsic()) copyModes(*model, function);
  Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded, [](Module& whole, const StringSet<>& added) {
    internalizeModule(whole, [&](const GlobalValue& symbol) { return !added.contains(symbol.getName()); });
  });
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&, const Options& options) {
  bool changed = false;
  for (const std::string& path : options.libraries)
    if (any_of(module, mayBeInLibrary)) {
      link(module, path);
      changed = true;
    }
  return allUnless(changed);
}
}  // namespace warpcc::libraries
