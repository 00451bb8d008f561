// nvcc converts an object that is an input of inline PTX to the type of its constraint. Clang silently passes the
// object's bytes, so this gives an error, which internal/compile/repair answers with a cast.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Stmt.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace warpcc::asm_operands {
using namespace clang;

class Consumer : public ASTConsumer {
 public:
  explicit Consumer(DiagnosticsEngine& Engine) : Engine(Engine) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl* Member : Group) visit(Member);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl* Function) override { visit(Function); }
  // What a precompiled header holds was seen when it was built.
  void HandleInterestingDecl(DeclGroupRef) override {}

 private:
  void visit(Decl* Member) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(Member))
      for (Decl* Inner : cast<DeclContext>(Member)->noload_decls()) visit(Inner);
    auto* Function = dyn_cast<FunctionDecl>(Member);
    if (Function && Function->doesThisDeclarationHaveABody() && !Function->isDependentContext())
      walk(Function->getBody());
  }

  // Expressions can nest deeper than the stack allows.
  void walk(const Stmt* Body) {
    for (llvm::SmallVector<const Stmt*, 64> Open{Body}; !Open.empty();) {
      const Stmt* Current = Open.pop_back_val();
      if (!Current) continue;
      if (auto* Assembly = dyn_cast<GCCAsmStmt>(Current)) check(*Assembly);
      llvm::append_range(Open, Current->children());
    }
  }

  // With several, as __half has, a cast would pick one that nvcc does not.
  static bool hasOneScalarConversion(const CXXRecordDecl& Class) {
    llvm::SmallPtrSet<const Type*, 4> Targets;
    for (const NamedDecl* Found : Class.getVisibleConversionFunctions())
      if (auto* Conversion = dyn_cast<CXXConversionDecl>(Found->getUnderlyingDecl());
          Conversion && !Conversion->isExplicit())
        if (QualType Target = Conversion->getConversionType().getNonReferenceType(); Target->isScalarType())
          Targets.insert(Target.getCanonicalType().getTypePtr());
    return Targets.size() == 1;
  }

  void check(const GCCAsmStmt& Assembly) {
    for (unsigned I = 0; I < Assembly.getNumInputs(); ++I) {
      const Expr* Input = Assembly.getInputExpr(I);
      const CXXRecordDecl* Class = Input->getType()->getAsCXXRecordDecl();
      if (!Class || Input->isTypeDependent() || !Class->hasDefinition() || !hasOneScalarConversion(*Class)) continue;
      std::string Constraint(Assembly.getInputConstraint(I));
      if (Constraint.size() == 1 && StringRef("hrlfdn").contains(Constraint))
        Engine.Report(Assembly.getInputConstraintExpr(I)->getBeginLoc(),
                      Engine.getCustomDiagID(DiagnosticsEngine::Error,
                                             "asm operand of class type %0 needs a cast to the type of its constraint"))
            << Input->getType();
    }
  }

  DiagnosticsEngine& Engine;
};

class Action : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& Compiler, StringRef) override {
    if (!Compiler.getLangOpts().CUDAIsDevice) return std::make_unique<ASTConsumer>();
    return std::make_unique<Consumer>(Compiler.getDiagnostics());
  }
  bool ParseArgs(const CompilerInstance&, const std::vector<std::string>&) override { return true; }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

static FrontendPluginRegistry::Add<Action> Registration("warpcc-asm-operands", "finds objects in inline PTX");
}  // namespace warpcc::asm_operands
