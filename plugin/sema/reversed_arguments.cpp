// Evaluates the arguments of a call in host code from right to left, as GCC does on x86-64. C++ allows either order,
// but make_int3(rand(), rand(), rand()) must give what it gives with nvcc.
//
// The reversed calls stand in the AST only while code is generated. Sema, constant evaluation and precompiled headers
// see the calls as written.

#include "sema/extensions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "sema/reversed_search.h"

namespace warpcc::reversed_arguments {
using namespace clang;

class Editor {
 public:
  explicit Editor(ASTContext& Context) : Context(Context) {}

  // Clang emits at once the definitions that a file must have, and all others at its end.
  void whileEmitting(DeclGroupRef Group, llvm::function_ref<void()> Emit) {
    llvm::SmallVector<Edit> Edits;
    if (!Ended && !Context.getDiagnostics().hasUncompilableErrorOccurred())
      for (Decl* Member : Group) searchRequired(Member, Edits);
    apply(Edits);
    Emit();
    undo(Edits);
    llvm::append_range(All, Edits);
  }

  void applyAll() {
    if (Context.getDiagnostics().hasUncompilableErrorOccurred()) return;
    while (ValueDecl* Entity = Named.next()) llvm::append_range(All, Search(Context, Named).editsOf(Entity));
    Ended = true;
    apply(All);
  }

 private:
  void searchRequired(Decl* Member, llvm::SmallVectorImpl<Edit>& Edits) {
    if (Member->isTemplated()) return;
    if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(Member))
      for (Decl* Inner : cast<DeclContext>(Member)->noload_decls()) searchRequired(Inner, Edits);
    const auto* Function = dyn_cast<FunctionDecl>(Member);
    const auto* Variable = dyn_cast<VarDecl>(Member);
    const bool Defines = Function ? Function->doesThisDeclarationHaveABody() : Variable && Variable->hasInit();
    if (!Defines || !Context.DeclMustBeEmitted(Member)) return;
    // It may be among the pending ones too, if something named it before its definition.
    Named.isNew(Member);
    llvm::append_range(Edits, Search(Context, Named).editsOf(cast<ValueDecl>(Member)));
  }

  ASTContext& Context;
  Pending Named;
  std::vector<Edit> All;
  bool Ended = false;
};

// Stands around all the other consumers, since a plugin's own runs only before code generation or only after it.
class Surround : public MultiplexConsumer {
 public:
  Surround(std::unique_ptr<ASTConsumer> Inner, Editor& Edits) : MultiplexConsumer(std::move(Inner)), Edits(Edits) {}

  void Initialize(ASTContext&) override {}  // it is under way

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    bool Continue = true;
    Edits.whileEmitting(Group, [&] { Continue = MultiplexConsumer::HandleTopLevelDecl(Group); });
    return Continue;
  }

  void HandleInterestingDecl(DeclGroupRef Group) override {
    Edits.whileEmitting(Group, [&] { MultiplexConsumer::HandleInterestingDecl(Group); });
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl* Variable) override {
    Edits.whileEmitting(DeclGroupRef(Variable),
                        [&] { MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(Variable); });
  }

 private:
  Editor& Edits;
};

class Consumer : public ASTConsumer {
 public:
  explicit Consumer(CompilerInstance& Compiler) : Compiler(Compiler), Edits(Compiler.getASTContext()) {}

  void Initialize(ASTContext&) override {
    Compiler.setASTConsumer(std::make_unique<Surround>(Compiler.takeASTConsumer(), Edits));
  }

  void HandleTranslationUnit(ASTContext&) override { Edits.applyAll(); }

 private:
  CompilerInstance& Compiler;
  Editor Edits;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& Compiler, Options& Told) {
  return Told.reversedArguments && !isPrecompiling(Compiler) ? std::make_unique<Consumer>(Compiler) : nullptr;
}
}  // namespace warpcc::reversed_arguments
