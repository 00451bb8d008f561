// Writes down what one pass believes about the things that host and device share: kernels, device
// variables and the layouts of their types. internal/report/check compares the passes' summaries.
//
// It starts from the generated module, so it sees just what was emitted, under its real name, and
// loads nothing else from a precompiled header. It must run before any pass that changes the module.

#include "summary/agreement_types.h"
#include "summary/agreement_uses.h"
#include "clang/AST/Attr.h"
#include "summary/extensions.h"
#include "summary/microsoft_bases.h"
#include "shared/device_symbol.h"
#include "shared/spaces.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Passes/PassBuilder.h"

namespace warpcc::agreement {

class Summary {
 public:
  Summary(llvm::Module& Module, Globals& Emitted, ASTContext& Context)
      : Module(Module), Context(Context), Emitted(Emitted), Types(Context) {}

  json::Object take() {
    const LangOptions& Language = Context.getLangOpts();
    if (!Language.CUDAIsDevice) addRegisteredKernels();
    for (llvm::GlobalObject& Global : Module.global_objects()) {
      const ValueDecl* Source = Emitted.declarationOf(&Global);
      if (!Source) continue;
      if (const auto* Variable = dyn_cast<VarDecl>(Source)) addVariable(Global.getName(), Variable);
      if (!Language.CUDAIsDevice) continue;
      if (!Global.isDeclaration() && isKernel(Source))
        Kernels.push_back(kernel(Global.getName(), cast<FunctionDecl>(Source)));
      if (Global.isDeclaration() && Language.GPURelocatableDeviceCode) addReference(Global, Source);
    }
    return json::Object{{"kernels", std::move(Kernels)},
                        {"variables", std::move(Variables)},
                        {"references", std::move(References)},
                        {"types", Types.take()}};
  }

 private:
  // The call that registers a kernel has the name that the runtime will look for on the GPU.
  void addRegisteredKernels() {
    llvm::Function* Register = Module.getFunction("__cudaRegisterFunction");
    if (!Register) return;
    for (llvm::User* User : Register->users()) {
      auto* Call = dyn_cast<llvm::CallInst>(User);
      StringRef Symbol;
      if (!Call || Call->arg_size() < 3 || !llvm::getConstantStringInfo(Call->getArgOperand(2), Symbol)) continue;
      auto* Stub = dyn_cast<llvm::Function>(Call->getArgOperand(1)->stripPointerCasts());
      const auto* Source = dyn_cast_or_null<FunctionDecl>(Emitted.declarationOf(Stub));
      if (!Source) continue;
      json::Object Kernel = kernel(Symbol, Source);
      auto Uses = Emitted.pathTo(Stub, [&](const Use& Step) { return isUsers(Context, Step.At); });
      Kernel["launched"] = !Uses.empty();
      if (!Uses.empty()) Kernel["launch"] = place(Context, Uses.back().At);
      Kernels.push_back(std::move(Kernel));
    }
    std::reverse(Kernels.begin(), Kernels.end());  // users come last first
  }

  json::Object kernel(StringRef Symbol, const FunctionDecl* Source) {
    if (const FunctionDecl* Definition = Source->getDefinition()) Source = Definition;
    json::Array Parameters;
    for (const ParmVarDecl* Parameter : Source->parameters())
      Parameters.push_back(json::Object{{"name", Parameter->getName()},
                                        {"place", place(Context, Parameter->getLocation())},
                                        {"type", Types.add(Parameter->getType())}});
    return json::Object{
        {"symbol", Symbol}, {"place", place(Context, Source->getLocation())}, {"parameters", std::move(Parameters)}};
  }

  void addVariable(StringRef Symbol, const VarDecl* Source) {
    Source = Source->getMostRecentDecl();
    // Clang makes every constexpr variable implicitly __constant__, and each side has its own copy.
    bool Shared = isWritten<CUDAConstantAttr>(Source) || isWritten<CUDADeviceAttr>(Source);
    // The host's own symbol is another on Windows, and where sema/private_names.cpp has named the variable.
    const bool OnDevice = Context.getLangOpts().CUDAIsDevice;
    if (Shared && !Source->isConstexpr() && !Source->hasAttr<CUDASharedAttr>() && !Source->isStaticLocal())
      Variables.push_back(json::Object{{"symbol", OnDevice ? Symbol.str() : symbolOnDevice(*Source)},
                                       {"place", place(Context, Source->getLocation())},
                                       {"type", Types.add(Source->getType())}});
  }

  // The device link may find no definition, long after the source was read.
  void addReference(llvm::GlobalObject& Global, const ValueDecl* Source) {
    if (Context.getSourceManager().isInSystemHeader(Source->getLocation()) && !Global.getName().starts_with("_Z"))
      return;  // the device runtime's or libdevice's
    json::Array Uses;
    for (const Use& Step : Emitted.pathTo(&Global, [](const Use& Step) { return isKernel(Step.By); }))
      Uses.push_back(
          json::Object{{"by", Step.Symbol}, {"kernel", isKernel(Step.By)}, {"place", place(Context, Step.At)}});
    if (!Uses.empty())
      References.push_back(
          json::Object{{"symbol", Global.getName()}, {"variable", isa<VarDecl>(Source)}, {"uses", std::move(Uses)}});
  }

  llvm::Module& Module;
  ASTContext& Context;
  Globals& Emitted;
  TypeTable Types;
  json::Array Kernels, Variables, References;
};

struct WriteSummary : llvm::PassInfoMixin<WriteSummary> {
  WriteSummary(ASTContext& Context, std::string Path) : Context(Context), Path(std::move(Path)) {}

  llvm::PreservedAnalyses run(llvm::Module& Module, llvm::ModuleAnalysisManager&) {
    Globals Emitted(Module);
    microsoft_bases::check(Module, Emitted, Context);
    if (Path.empty()) return llvm::PreservedAnalyses::all();
    // Laying out a type that the compile did not need must not draw -Wpadded and its kin.
    Context.getDiagnostics().setSuppressAllDiagnostics(true);
    json::Value Text = Summary(Module, Emitted, Context).take();
    Context.getDiagnostics().setSuppressAllDiagnostics(false);
    writeFile(Context.getDiagnostics(), Path, llvm::formatv("{0}", Text).str());
    return llvm::PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  ASTContext& Context;
  std::string Path;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& Compiler, Options& Told) {
  CodeGenOptions& Generation = Compiler.getCodeGenOpts();
  // Only the pass takes this process's addresses out of the module again, and an override of the library gets no
  // passes.
  const bool ChecksBases =
      !Generation.DisableLLVMPasses && microsoft_bases::applies(Compiler.getLangOpts(), Compiler.getAuxTarget());
  if (Told.summary.empty() && !ChecksBases) return nullptr;
  Generation.EmitDeclMetadata = true;
  Generation.ClearASTBeforeBackend = false;
  Generation.PassBuilderCallbacks.push_back([&Compiler, Path = Told.summary](llvm::PassBuilder& Builder) {
    Builder.registerPipelineStartEPCallback(
        [&Compiler, Path](llvm::ModulePassManager& Passes, llvm::OptimizationLevel) {
          Passes.addPass(WriteSummary(Compiler.getASTContext(), Path));
        });
  });
  return nullptr;
}
}  // namespace warpcc::agreement
