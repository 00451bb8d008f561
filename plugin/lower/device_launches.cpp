// Moves <<<>>> in device code to the runtime's second interface, which nvcc uses. Clang uses the first, which refuses
// cudaStreamTailLaunch and cudaStreamFireAndForget, so those kernels would never run.

#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "lower/calls.h"
#include "lower/passes.h"

namespace warpcc::device_launches {
using namespace llvm;

constexpr StringLiteral oldLaunch = "__cudaCDP2LaunchDevice";

// The operands of cudaLaunchDevice.
enum { Kernel, Buffer, Grid, Block, Shared, Stream, Operands };

static CallInst* callOf(Value* value, StringRef mangledName, unsigned operands) {
  auto* call = dyn_cast<CallInst>(value);
  return call && call->arg_size() == operands && call->getCalledOperand()->getName().contains(mangledName) ? call
                                                                                                           : nullptr;
}

static void passByValue(CallInst& call, unsigned index) {
  LLVMContext& context = call.getContext();
  for (const Attribute attribute : {Attribute::getWithByValType(context, ArrayType::get(Type::getInt32Ty(context), 3)),
                                    Attribute::getWithAlignment(context, Align(4))}) {
    call.addParamAttr(index, attribute);
    if (Function* callee = call.getCalledFunction(); !callee->hasParamAttribute(index, attribute.getKindAsEnum()))
      callee->addParamAttr(index, attribute);
  }
}

// The second interface gives a buffer only once it knows the grid, which Clang evaluates last. So the arguments gather
// on the stack.
static void moveLaunch(CallInst& launch, StringRef streamKind) {
  CallInst* oldBuffer = callOf(launch.getArgOperand(Buffer), "22cudaGetParameterBuffer", 2);
  const auto* size = oldBuffer ? dyn_cast<ConstantInt>(oldBuffer->getArgOperand(1)) : nullptr;
  // Only a call that the user wrote has its result read.
  if (!size || !launch.use_empty()) return;
  IRBuilder<> builder(&*launch.getFunction()->getEntryBlock().begin());
  AllocaInst* arguments = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), size->getZExtValue()));
  arguments->setAlignment(Align(64));
  oldBuffer->replaceAllUsesWith(arguments);
  oldBuffer->eraseFromParent();

  builder.SetInsertPoint(&launch);
  const auto operand = [&](unsigned index) { return launch.getArgOperand(index); };
  CallInst* buffer = calls::create(builder, "__cudaCDP2GetParameterBufferV2", builder.getPtrTy(),
                                   {operand(Kernel), operand(Grid), operand(Block), operand(Shared)});
  passByValue(*buffer, 1);
  passByValue(*buffer, 2);
  // If there is no buffer, the runtime has recorded why.
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNotNull(buffer), &launch, false));
  builder.CreateMemCpy(buffer, Align(8), arguments, Align(8), size->getZExtValue());
  calls::create(builder, oldLaunch + "V2" + streamKind, builder.getInt32Ty(), {buffer, operand(Stream)});
  launch.eraseFromParent();
}

PreservedAnalyses run(Module& module, ModuleAnalysisManager&) {
  const auto old = find_if(module, [](const Function& function) { return function.getName().starts_with(oldLaunch); });
  if (old == module.end()) return PreservedAnalyses::all();
  SmallVector<CallInst*> launches;
  for (Function& function : module)
    for (Instruction& instruction : instructions(function))
      if (CallInst* launch = callOf(&instruction, "16cudaLaunchDevice", Operands)) launches.push_back(launch);
  for (CallInst* launch : launches) {
    // Clang marks a kernel only where it is defined, and nvlink would not join it with a device function.
    if (auto* kernel = dyn_cast<Function>(launch->getArgOperand(Kernel)->stripPointerCasts()))
      kernel->setCallingConv(CallingConv::PTX_Kernel);
    moveLaunch(*launch, old->getName().ends_with("_ptsz") ? "_ptsz" : "");
  }
  return PreservedAnalyses::none();
}
}  // namespace warpcc::device_launches
