// Leads from a module's functions and variables back to the source that declares and uses them.
#pragma once

#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace warpcc::agreement {
using namespace clang;

// A function's body or a variable's initializer names another function or variable.
struct Use {
  const ValueDecl* By;
  StringRef Symbol;  // of By
  SourceLocation At;
};

class Globals {
 public:
  // Takes from the module the metadata of CodeGenOptions::EmitDeclMetadata, which holds addresses.
  explicit Globals(llvm::Module& Module) {
    if (llvm::NamedMDNode* Pairs = Module.getNamedMetadata("clang.global.decl.ptrs")) {
      for (const llvm::MDNode* Pair : Pairs->operands()) {
        auto* Address = llvm::mdconst::extract<llvm::ConstantInt>(Pair->getOperand(1));
        if (auto* Global = llvm::mdconst::extract_or_null<llvm::Constant>(Pair->getOperand(0)))
          Declarations[Global] = dyn_cast_or_null<ValueDecl>(reinterpret_cast<const Decl*>(Address->getZExtValue()));
      }
      Pairs->eraseFromParent();
    }
    unsigned OnLocals = Module.getMDKindID("clang.decl.ptr");
    for (llvm::Function& Function : Module)
      if (!Function.empty())
        for (llvm::Instruction& Local : Function.getEntryBlock()) Local.setMetadata(OnLocals, nullptr);
  }

  const ValueDecl* declarationOf(const llvm::Value* Global) const { return Declarations.lookup(Global); }

  // The shortest chain of uses that leads from Start up to a goal, or else any one use of Start.
  llvm::SmallVector<Use> pathTo(const llvm::GlobalValue* Start, llvm::function_ref<bool(const Use&)> IsGoal) {
    struct Step {
      const llvm::Value* Reached;
      size_t From;  // the step of the last declaration on the way
      Use How;
    };
    std::vector<Step> Steps{{Start, 0, {declarationOf(Start), {}, {}}}};
    llvm::SmallPtrSet<const llvm::Value*, 16> Seen{Start};
    llvm::SmallVector<Use> Path;
    for (size_t Next = 0; Next < Steps.size(); ++Next) {
      size_t From = Steps[Next].How.By ? Next : Steps[Next].From;
      for (const llvm::Value* User : usersOf(Steps[Next].Reached)) {
        if (!Seen.insert(User).second) continue;
        const ValueDecl* By = declarationOf(User);
        Use How = By ? Use{By, User->getName(), locate(By, Steps[From].How.By)} : Use{};
        Steps.push_back({User, From, How});
        if (By && IsGoal(How)) {
          Path.clear();
          for (size_t Back = Steps.size() - 1; Back != 0; Back = Steps[Back].From)
            Path.insert(Path.begin(), Steps[Back].How);
          return Path;
        }
        if (By && Path.empty()) Path.push_back(How);
      }
    }
    return Path;
  }

 private:
  // The functions and constants that name a value, the earliest first.
  static llvm::SmallVector<const llvm::Value*> usersOf(const llvm::Value* Used) {
    llvm::SmallVector<const llvm::Value*> Users;
    for (const llvm::User* User : Used->users()) {
      const auto* Instruction = dyn_cast<llvm::Instruction>(User);
      Users.push_back(Instruction ? Instruction->getFunction() : User);
    }
    std::reverse(Users.begin(), Users.end());
    return Users;
  }

  using Mentions = llvm::DenseMap<const Decl*, SourceLocation>;

  SourceLocation locate(const ValueDecl* By, const ValueDecl* Used) {
    auto [Entry, IsNew] = Bodies.try_emplace(By);
    if (IsNew) Entry->second = mentionsIn(By);
    SourceLocation At = Entry->second.lookup(Used->getCanonicalDecl());
    return At.isValid() ? At : By->getLocation();
  }

  static Mentions mentionsIn(const ValueDecl* By) {
    Mentions Found;
    const auto* Variable = dyn_cast<VarDecl>(By);
    llvm::SmallVector<const Stmt*> Pending;
    const FunctionDecl* Defined = nullptr;
    if (const auto* Function = dyn_cast<FunctionDecl>(By)) Defined = Function->getDefinition();
    if (const auto* Constructor = dyn_cast_or_null<CXXConstructorDecl>(Defined))
      for (const CXXCtorInitializer* Initializer : Constructor->inits()) Pending.push_back(Initializer->getInit());
    Pending.push_back(Variable ? Variable->getAnyInitializer() : By->getBody());
    while (!Pending.empty()) {
      const Stmt* Node = Pending.pop_back_val();
      if (!Node) continue;
      // The last child is visited first, so the mention that stays is the earliest.
      if (const Decl* Named = mentioned(Node)) {
        SourceLocation At = cast<Expr>(Node)->getExprLoc();  // an implicit conversion has none
        Found[Named->getCanonicalDecl()] = At.isValid() ? At : Node->getBeginLoc();
      }
      llvm::append_range(Pending, Node->children());
    }
    return Found;
  }

  static const Decl* mentioned(const Stmt* Node) {
    if (const auto* Name = dyn_cast<DeclRefExpr>(Node)) return Name->getDecl();
    if (const auto* Member = dyn_cast<MemberExpr>(Node)) return Member->getMemberDecl();
    if (const auto* Construction = dyn_cast<CXXConstructExpr>(Node)) return Construction->getConstructor();
    return nullptr;
  }

  llvm::DenseMap<const llvm::Value*, const ValueDecl*> Declarations;
  llvm::DenseMap<const ValueDecl*, Mentions> Bodies;
};
}  // namespace warpcc::agreement
