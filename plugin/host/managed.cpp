// Makes a __managed__ variable a pointer on the host.

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "host/passes.h"
#include "shared/managed.h"

namespace warpcc::managed {
using namespace llvm;

// On the host a variable becomes a pointer, which the runtime sets when it loads the module.
class HostLowering {
 public:
  explicit HostLowering(Module& module) : module(module), builder(module.getContext()) {}

  void run(ArrayRef<GlobalVariable*> variables) {
    for (GlobalVariable* variable : variables) initializeUsersAtStart(variable);
    for (GlobalVariable* variable : variables) lower(variable);
  }

 private:
  // Filling Clang's list of other files' variables would load the module before the last of those files registers it.
  static bool isCompilersList(const GlobalVariable& holder) {
    return holder.getName().starts_with("llvm.") || holder.getName() == "__clang_gpu_used_external";
  }

  // "int* p = &variable;" is no longer a constant.
  void initializeUsersAtStart(Constant* used) {
    for (User* user : to_vector(used->users())) {
      auto* holder = dyn_cast<GlobalVariable>(user);
      if (holder && !isCompilersList(*holder) && !holder->getInitializer()->isNullValue()) {
        initializeAtRunTime(*holder);
      } else if (isa<ConstantExpr, ConstantAggregate>(user)) {
        initializeUsersAtStart(cast<Constant>(user));
      }
    }
  }

  void initializeAtRunTime(GlobalVariable& holder) {
    SmallVector<Instruction*> users;
    if (holder.isThreadLocal()) {
      convertUsersOfConstantsToInstructions({&holder});
      for (User* user : holder.users())
        if (auto* instruction = dyn_cast<Instruction>(user)) users.push_back(instruction);
    } else {
      users.push_back(startup()->getTerminator());
    }
    Function* initialize = initializerOf(holder);
    for (Instruction* user : users) IRBuilder<>(user).CreateCall(initialize);
    holder.setInitializer(Constant::getNullValue(holder.getValueType()));
    holder.setConstant(false);
  }

  // It stores the first value once, in each thread if each has a copy, however many files define the variable.
  Function* initializerOf(GlobalVariable& holder) {
    LLVMContext& context = module.getContext();
    auto* guard = new GlobalVariable(module, builder.getInt8Ty(), false, holder.getLinkage(), builder.getInt8(0),
                                     holder.getName() + ".initialized", nullptr, holder.getThreadLocalMode());
    guard->setVisibility(holder.getVisibility());
    guard->setComdat(holder.getComdat());
    Function* function = Function::Create(FunctionType::get(builder.getVoidTy(), false), holder.getLinkage(),
                                          initializerName(holder), module);
    function->setVisibility(holder.getVisibility());
    function->setComdat(holder.getComdat());
    auto *entry = BasicBlock::Create(context, "", function), *store = BasicBlock::Create(context, "", function),
         *done = BasicBlock::Create(context, "", function);
    IRBuilder<> body(entry);
    const auto address = [&](GlobalVariable* variable) -> Value* {
      return variable->isThreadLocal() ? body.CreateThreadLocalAddress(variable) : static_cast<Value*>(variable);
    };
    body.CreateCondBr(body.CreateIsNull(body.CreateLoad(body.getInt8Ty(), address(guard))), store, done);
    body.SetInsertPoint(store);
    body.CreateStore(body.getInt8(1), address(guard));
    body.CreateStore(holder.getInitializer(), address(&holder));
    body.CreateBr(done);
    IRBuilder<>(done).CreateRetVoid();
    return function;
  }

  // Other files call a function of the Itanium ABI's name, if there is one, before they use an extern thread_local.
  static std::string initializerName(const GlobalVariable& holder) {
    StringRef name = holder.getName();
    if (!holder.isThreadLocal()) return (name + ".initialize").str();
    return name.consume_front("_Z") ? ("_ZTH" + name).str() : ("_ZTH" + Twine(name.size()) + name).str();
  }

  BasicBlock* startup() {
    if (!startupBlock) {
      Function* function = Function::Create(FunctionType::get(builder.getVoidTy(), false), GlobalValue::InternalLinkage,
                                            addressesFunction, module);
      startupBlock = BasicBlock::Create(module.getContext(), "", function);
      IRBuilder<>(startupBlock).CreateRetVoid();
      appendToGlobalCtors(module, function, 65535);
    }
    return startupBlock;
  }

  void lower(GlobalVariable* variable) {
    convertUsersOfConstantsToInstructions({variable});
    // The file that defines the variable defines this function, since only it can load the module.
    Function* address = Function::Create(FunctionType::get(builder.getPtrTy(), false), variable->getLinkage(),
                                         variable->getName() + ".address", module);
    address->setVisibility(variable->getVisibility());
    address->setComdat(variable->getComdat());
    address->setDoesNotThrow();
    auto* pointer =
        new GlobalVariable(module, builder.getPtrTy(), false, variable->getLinkage(),
                           variable->isDeclaration() ? nullptr : Constant::getNullValue(builder.getPtrTy()));
    pointer->setVisibility(variable->getVisibility());
    pointer->setComdat(variable->getComdat());
    for (Use& use : make_early_inc_range(variable->uses())) redirect(use, address);
    pointer->takeName(variable);
    variable->replaceAllUsesWith(pointer);
    variable->eraseFromParent();
    if (!pointer->isDeclaration()) define(address, pointer);
  }

  void redirect(Use& use, Function* address) {
    auto* user = dyn_cast<Instruction>(use.getUser());
    if (!user) return;
    auto* call = dyn_cast<CallInst>(user);
    if (call && call->getCalledOperand()->getName() == "__cudaRegisterVar") {
      call->setCalledFunction(module.getOrInsertFunction("__cudaRegisterManagedVar", call->getFunctionType()));
      builder.SetInsertPoint(call);
      builder.CreateStore(call->getArgOperand(0), handle());
      return;
    }
    auto* phi = dyn_cast<PHINode>(user);
    builder.SetInsertPoint(phi ? phi->getIncomingBlock(use)->getTerminator() : user);
    use.set(builder.CreateCall(address));
  }

  // The module is loaded at the first use, so that a program can start without a GPU.
  void define(Function* address, GlobalVariable* pointer) {
    LLVMContext& context = module.getContext();
    auto *entry = BasicBlock::Create(context, "", address), *load = BasicBlock::Create(context, "", address),
         *done = BasicBlock::Create(context, "", address);
    IRBuilder<> body(entry);
    GlobalVariable* loaded = state("cuda.managed.loaded", body.getInt8Ty());
    LoadInst* isLoaded = body.CreateLoad(body.getInt8Ty(), loaded);
    isLoaded->setAtomic(AtomicOrdering::Acquire);
    body.CreateCondBr(body.CreateIsNull(isLoaded), load, done);
    body.SetInsertPoint(load);
    FunctionCallee initialize = module.getOrInsertFunction("__cudaInitModule", body.getInt8Ty(), body.getPtrTy());
    body.CreateStore(body.CreateCall(initialize, body.CreateLoad(body.getPtrTy(), handle())), loaded)
        ->setAtomic(AtomicOrdering::Release);
    body.CreateBr(done);
    body.SetInsertPoint(done);
    body.CreateRet(body.CreateLoad(body.getPtrTy(), pointer));
  }

  GlobalVariable* handle() { return state("cuda.managed.module", builder.getPtrTy()); }

  GlobalVariable* state(StringRef name, Type* type) {
    if (GlobalVariable* known = module.getNamedGlobal(name)) return known;
    return new GlobalVariable(module, type, false, GlobalValue::InternalLinkage, Constant::getNullValue(type), name);
  }

  Module& module;
  IRBuilder<> builder;
  BasicBlock* startupBlock = nullptr;
};

PreservedAnalyses onHost(Module& module, ModuleAnalysisManager&) {
  HostLowering(module).run(takeVariables(module));
  return PreservedAnalyses::none();
}
}  // namespace warpcc::managed
