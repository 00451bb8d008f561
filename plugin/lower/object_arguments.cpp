// For a GPU Clang passes every object by copying its bytes, even one with a copy constructor or a destructor. The
// callee then moves from a copy that nobody destroys, and an object that points into itself points elsewhere. As in
// nvcc and on the host, such an object is passed by its address instead.
//
// sema/passed_objects.cpp has Clang mark the classes that may be copied so as "noalias", which is taken off again here.

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "lower/passes.h"

namespace warpcc::object_arguments {
using namespace llvm;

// What has no name is no class, but a complex number or a pointer to a member.
template <class FunctionOrCall>
static void mend(FunctionOrCall& holder) {
  for (unsigned index = 0; index < holder.arg_size(); ++index) {
    const AttributeSet attributes = holder.getAttributes().getParamAttrs(index);
    const auto* type = dyn_cast_or_null<StructType>(attributes.getByValType());
    if (!type || type->isLiteral()) continue;
    if (attributes.hasAttribute(Attribute::NoAlias))
      holder.removeParamAttr(index, Attribute::NoAlias);
    else if (holder.getCallingConv() != CallingConv::PTX_Kernel)
      holder.removeParamAttr(index, Attribute::ByVal);
  }
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  for (Function& function : module) {
    mend(function);
    for (Instruction& instruction : instructions(function))
      if (auto* call = dyn_cast<CallBase>(&instruction)) mend(*call);
  }
  return PreservedAnalyses::none();
}
}  // namespace warpcc::object_arguments
