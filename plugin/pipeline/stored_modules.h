// Reads a module that a front end has written, or for -dlto several that lie one after another in a file.
#pragma once

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace warpcc::stored_modules {
llvm::Expected<std::unique_ptr<llvm::Module>> read(llvm::StringRef path, llvm::LLVMContext& context);
}
