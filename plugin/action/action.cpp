// The plugin as Clang sees it: one action, which installs the extensions of the front end and then the passes.

#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "pch/extensions.h"
#include "pipeline/pipeline.h"
#include "sema/extensions.h"
#include "summary/extensions.h"

namespace warpcc::action {
using namespace clang;

// In the order in which they see each declaration, and each message.
constexpr Extension* extensions[] = {
    agreement::install,  // its pass comes first, and so sees the module as Clang made it
    message_tags::install,
    gpu_range::install,  // these four come before files, which writes down their findings
    prelude_meanings::install,
    idle_macros::install,
    moved_headers::install,
    files::install,
    member_order::install,  // before anything is loaded
    host_identity::install,
    bodies::install,     // before all that look at a kernel's body
    host_view::install,  // wraps the consumer of messages above, so what it drops gets no tag
    default_warnings::install,
    message_pragmas::install,
    pragma_macros::install,
    stray_unrolls::install,
    signatures::install,
    lambda_numbers::install,
    lambda_traits::install,
    microsoft_numbers::install,
    microsoft_types::install,  // before lenient_constants, which reads an enumeration's type
    lenient_constants::install,
    target_pragmas::install,
    const_variables::install,
    constant_conversions::install,
    host_unions::install,
    passed_objects::install,
    wide::install,
    fallback_names::install,
    late_names::install,
    math_arguments::install,
    virtual_tables::install,  // before one_sided_calls, which must see what it instantiates
    statements::install,
    initialization_order::install,
    one_sided_calls::install,
    late_declarations::install,
    late_operators::install,  // after late_declarations, which records its lookups
    unmet_constraints::install,
    open_pragmas::install,
    precompiled_state::install,
    emission_order::install,  // it generates the code, once the others have had their say
};

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, StringRef) override {
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    if (compiler.getLangOpts().CUDAIsDevice) options->gpu = compiler.getTargetOpts().CPU;
    for (Extension* install : extensions)
      if (auto consumer = install(compiler, *options)) consumers.push_back(std::move(consumer));
    // Clang destroys an action at once, so this callback is what keeps the options.
    compiler.getCodeGenOpts().PassBuilderCallbacks.push_back(
        [options = options](llvm::PassBuilder& builder) { pipeline::extend(builder, *options); });
    return std::make_unique<MultiplexConsumer>(std::move(consumers));
  }

  bool ParseArgs(const CompilerInstance& compiler, const std::vector<std::string>& arguments) override {
    for (const std::string& argument : arguments)
      if (!options->set(argument))
        reportFailure(compiler.getDiagnostics(), "warpcc's plugin does not know " + argument);
    return true;
  }

  ActionType getActionType() override { return AddBeforeMainAction; }

  std::shared_ptr<Options> options = std::make_shared<Options>();
};

static FrontendPluginRegistry::Add<Action> registration("warpcc", "compiles CUDA as nvcc does");
}  // namespace warpcc::action
