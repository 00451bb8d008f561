// Shows each statement that may become code to the checks and rewrites that need one, before Clang generates that code.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "sema/statements.h"

namespace warpcc::statements {
using namespace clang;

class Walker : public ASTConsumer, ASTMutationListener {
  ASTContext* context = nullptr;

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

  // An implicit constructor is never announced.
  void CompletedImplicitDefinition(const FunctionDecl* function) override { walkInitializers(function); }

  void visit(Decl* declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
      for (Decl* member : cast<DeclContext>(declaration)->noload_decls()) visit(member);
    } else if (auto* variable = dyn_cast<VarDecl>(declaration)) {
      if (!variable->isTemplated()) walk(variable->getInit());
    } else if (auto* function = dyn_cast<FunctionDecl>(declaration)) {
      if (!function->doesThisDeclarationHaveABody() || function->isDependentContext()) return;
      walkInitializers(function);
      // The copies that Clang writes for a defaulted function are rightly aligned.
      if (!function->isDefaulted()) walk(function->getBody());
    }
  }

  void walkInitializers(const FunctionDecl* function) {
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function))
      for (const CXXCtorInitializer* initializer : constructor->inits()) walk(initializer->getInit());
  }

  // Expressions can nest deeper than the stack allows.
  void walk(Stmt* root) {
    for (llvm::SmallVector<Stmt*, 64> open{root}; !open.empty();) {
      Stmt* current = open.pop_back_val();
      if (!current) continue;
      llvm::append_range(open, current->children());
      if (auto* operation = dyn_cast<BinaryOperator>(current))
        constant_shifts::define(*operation, *context);
      else if (auto* call = dyn_cast<CallExpr>(current))
        memory_builtins::forgetAlignment(*call, *context);
      else if (auto* assembly = dyn_cast<GCCAsmStmt>(current); assembly && context->getLangOpts().CUDAIsDevice)
        asm_operands::check(*assembly, context->getDiagnostics());
      else if (auto* argument = dyn_cast<CXXDefaultArgExpr>(current))
        open.push_back(argument->getExpr());
      else if (auto* initializer = dyn_cast<CXXDefaultInitExpr>(current))
        open.push_back(initializer->getExpr());
    }
  }
};

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance&, StringRef) override {
    return std::make_unique<Walker>();
  }
  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

static FrontendPluginRegistry::Add<Action> registration("warpcc_statements", "checks and rewrites statements");
}  // namespace warpcc::statements
