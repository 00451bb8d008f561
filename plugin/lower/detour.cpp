// Hands a module to internal/compile/lower, but only if it needs that.
//
// The first argument is a file; the second lists, with commas, the prefixes of variables and undefined
// functions that call for the detour. A module that takes it is written to the file before it is
// optimised, and the compile ends with an empty one.

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

namespace warpcc::detour {

class WideTypeSearch {
  llvm::DenseMap<const llvm::Type*, bool> aggregates;

 public:
  bool in(const llvm::Type* type) {
    if (type->getNumContainedTypes() == 0) return type->isFP128Ty() || type->isX86_FP80Ty();
    if (auto known = aggregates.find(type); known != aggregates.end()) return known->second;
    bool found = llvm::any_of(type->subtypes(), [&](const llvm::Type* part) { return in(part); });
    return aggregates[type] = found;
  }

  bool in(const llvm::Instruction& instruction) {
    if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) return in(slot->getAllocatedType());
    if (auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
      return in(address->getSourceElementType());
    return in(instruction.getType()) ||
           llvm::any_of(instruction.operands(), [&](const llvm::Use& operand) { return in(operand->getType()); });
  }

  bool in(const llvm::Argument& argument) { return argument.hasByValAttr() && in(argument.getParamByValType()); }
};

static bool isWideInteger(const llvm::Value& value) { return value.getType()->getScalarSizeInBits() > 64; }

static bool isWideIntegerOperation(const llvm::Instruction& instruction) {
  if (instruction.isIntDivRem()) {
    auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
    return isWideInteger(instruction) && !(divisor && divisor->getValue().isPowerOf2());
  }
  return llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst, llvm::FPToSIInst, llvm::FPToUIInst>(instruction) &&
         (isWideInteger(instruction) || isWideInteger(*instruction.getOperand(0)));
}

static bool isOurAnnotation(const llvm::GlobalVariable& variable) {
  if (variable.getSection() != "llvm.metadata" || !variable.hasInitializer()) return false;
  auto* text = llvm::dyn_cast<llvm::ConstantDataArray>(variable.getInitializer());
  return text && text->isString() && text->getAsString().starts_with("warpcc.");
}

static bool needsLowering(const llvm::Module& module, llvm::ArrayRef<llvm::StringRef> prefixes) {
  WideTypeSearch wide;
  for (const llvm::GlobalValue& symbol : module.global_values()) {
    if (wide.in(symbol.getValueType())) return true;
    if (llvm::isa<llvm::Function>(symbol) && !symbol.isDeclaration()) continue;
    // Under -rdc Clang may leave a static variable with two names.
    if (auto [name, unit] = symbol.getName().rsplit("__static__"); !unit.empty() && module.getNamedValue(name))
      return true;
    for (llvm::StringRef prefix : prefixes)
      if (symbol.getName().starts_with(prefix)) return true;
  }
  for (const llvm::Function& function : module) {
    for (const llvm::Argument& argument : function.args())
      if (wide.in(argument)) return true;
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (wide.in(instruction) || isWideIntegerOperation(instruction) ||
          instruction.getOpcode() == llvm::Instruction::FRem)
        return true;
  }
  return llvm::any_of(module.globals(), isOurAnnotation);
}

static void makeEmpty(llvm::Module& module) {
  while (!module.named_metadata_empty()) module.named_metadata_begin()->eraseFromParent();
  module.dropAllReferences();
  for (llvm::GlobalValue& symbol : llvm::make_early_inc_range(module.global_values())) {
    symbol.removeDeadConstantUsers();
    symbol.eraseFromParent();
  }
}

struct Pass : llvm::PassInfoMixin<Pass> {
  std::vector<std::string> arguments;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    llvm::SmallVector<llvm::StringRef> prefixes;
    llvm::StringRef(arguments.back()).split(prefixes, ',');
    if (!needsLowering(module, prefixes)) return llvm::PreservedAnalyses::all();
    if (llvm::Error failure = llvm::writeToOutput(arguments.front(), [&](llvm::raw_ostream& out) {
          module.print(out, nullptr);
          return llvm::Error::success();
        }))
      module.getContext().emitError(llvm::toString(std::move(failure)));
    makeEmpty(module);
    return llvm::PreservedAnalyses::none();
  }
};

class Action : public clang::PluginASTAction {
  Pass pass;

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler, llvm::StringRef) override {
    compiler.getCodeGenOpts().PassBuilderCallbacks.push_back([pass = pass](llvm::PassBuilder& builder) {
      builder.registerPipelineStartEPCallback(
          [pass](llvm::ModulePassManager& passes, llvm::OptimizationLevel) { passes.addPass(Pass(pass)); });
    });
    return std::make_unique<clang::ASTConsumer>();
  }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& arguments) override {
    pass.arguments = arguments;
    return arguments.size() == 2;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }
};

static clang::FrontendPluginRegistry::Add<Action> registration("warpcc_detour", "writes out IR that must be lowered");

}  // namespace warpcc::detour
