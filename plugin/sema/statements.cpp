// Shows each statement that may become code to the checks and rewrites that need one, before Clang generates that code.

#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclCXX.h"
#include "sema/asked_warnings.h"
#include "sema/extensions.h"
#include "sema/launch_sizes.h"
#include "sema/outline.h"
#include "sema/statements.h"

namespace warpcc::statements {
using namespace clang;

class Walker : public ASTConsumer, ASTMutationListener {
 public:
  Walker(Options& options, bool precompiling) : options(options), precompiling(precompiling) {}

  launch_sizes::Launches launches;

 private:
  Options& options;
  const bool precompiling;
  ASTContext* context = nullptr;
  asked_warnings::Checks asked{options};

  void Initialize(ASTContext& begun) override { context = &begun; }
  ASTMutationListener* GetASTMutationListener() override { return this; }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) visit(declaration);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl* function) override { visit(function); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl* variable) override { visit(variable); }
  // What a precompiled header holds was seen when it was built.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext& ended) override {
    if (!ended.getLangOpts().CUDAIsDevice || ended.getDiagnostics().hasUncompilableErrorOccurred()) return;
    if (precompiling)
      launches.precompile(ended);
    else
      options.notes = launches.notes(ended);
  }

  // An implicit constructor is never announced.
  void CompletedImplicitDefinition(const FunctionDecl* function) override { walkInitializers(function); }

  void visit(Decl* declaration) {
    if (const FunctionDecl* function = declaration->getAsFunction()) asked.check(*function);
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
      for (Decl* member : cast<DeclContext>(declaration)->noload_decls()) visit(member);
    } else if (auto* variable = dyn_cast<VarDecl>(declaration)) {
      if (variable->isTemplated()) return;
      walk(variable->getInit(), nullptr);
      folded_constants::forget(*variable, *context);
    } else if (auto* function = dyn_cast<FunctionDecl>(declaration)) {
      if (!function->doesThisDeclarationHaveABody() || function->isDependentContext()) return;
      walkInitializers(function);
      if (!options.copies.empty() && function->isTemplateInstantiation() && function->getBody())
        removed_keywords::checkTypes(*function);
      // The copies that Clang writes for a defaulted function are rightly aligned.
      if (!function->isDefaulted()) walk(function->getBody(), function);
    }
  }

  void walkInitializers(const FunctionDecl* function) {
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function))
      for (const CXXCtorInitializer* initializer : constructor->inits())
        walk(initializer->getInit(), const_cast<FunctionDecl*>(function));
  }

  // Expressions can nest deeper than the stack allows.
  void walk(Stmt* root, FunctionDecl* function) {
    llvm::SmallVector<VarDecl*> locals;
    for (llvm::SmallVector<Stmt*, 64> open{root}; !open.empty();) {
      Stmt* current = open.pop_back_val();
      if (!current) continue;
      llvm::append_range(open, current->children());
      if (auto* lambda = dyn_cast<LambdaExpr>(current))
        walk(open.pop_back_val(), lambda->getCallOperator());  // its last child is its body
      else if (auto* argument = dyn_cast<CXXDefaultArgExpr>(current))
        open.push_back(argument->getExpr());
      else if (auto* initializer = dyn_cast<CXXDefaultInitExpr>(current))
        open.push_back(initializer->getExpr());
      else if (auto* region = dyn_cast<CapturedStmt>(current))
        open.push_back(region->getCapturedStmt());
      else if (auto* declarations = dyn_cast<DeclStmt>(current))
        for (Decl* declared : llvm::reverse(declarations->decls()))
          if (auto* variable = dyn_cast<VarDecl>(declared)) locals.push_back(variable);
      show(*current, function);
    }
    for (VarDecl* variable : llvm::reverse(locals)) folded_constants::forget(*variable, *context);
  }

  void show(Stmt& statement, FunctionDecl* function) {
    if (auto* operation = dyn_cast<BinaryOperator>(&statement)) constant_shifts::define(*operation, *context);
    if (auto* call = dyn_cast<CallExpr>(&statement)) memory_builtins::forgetAlignment(*call, *context);
    if (auto* call = dyn_cast<CallExpr>(&statement)) asked.check(*call, *context);
    if (auto* lambda = dyn_cast<LambdaExpr>(&statement); lambda && function) asked.check(*lambda, *function);
    removed_keywords::check(statement, *context);
    if (context->getLangOpts().OpenMP) empty_taskloops::guard(statement, *context);
    if (!context->getLangOpts().CUDAIsDevice) return;
    if (auto* assembly = dyn_cast<GCCAsmStmt>(&statement)) asm_operands::check(*assembly, context->getDiagnostics());
    if (auto* launch = dyn_cast<CUDAKernelCallExpr>(&statement)) launches.add(*launch, *context);
    if (auto* call = dyn_cast<CallExpr>(&statement)) printed_objects::passAsBytes(*call, *context);
    if (auto* argument = dyn_cast<SubstNonTypeTemplateParmExpr>(&statement)) math_arguments::redirect(*argument);
    if (function) wide::check(statement, *function, options);
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  auto walker = std::make_unique<Walker>(options, isPrecompiling(compiler));
  if (!compiler.getLangOpts().CUDAIsDevice || isPrecompiling(compiler)) return walker;
  std::vector<std::unique_ptr<ASTConsumer>> both;
  both.push_back(std::make_unique<outline::Consumer>(compiler, options, walker->launches));
  both.push_back(std::move(walker));
  return std::make_unique<MultiplexConsumer>(std::move(both));
}
}  // namespace warpcc::statements
