// Finds the calls to reverse in the host code that will be emitted, by following what each definition names. So it
// loads little more of a precompiled header than code generation does.

#pragma once

#include "sema/initialization_sequence.h"
#include "sema/reversed_calls.h"
#include "shared/spaces.h"

namespace warpcc::reversed_arguments {

struct Edit {
  Stmt** Slot;
  Stmt *Original, *Reversed;
};

static void apply(llvm::ArrayRef<Edit> Edits) {
  for (const Edit& Each : Edits) *Each.Slot = Each.Reversed;
}

static void undo(llvm::ArrayRef<Edit> Edits) {
  for (const Edit& Each : Edits) *Each.Slot = Each.Original;
}

// The functions and global variables that are still to be searched.
class Pending {
 public:
  bool isNew(const Decl* Entity) { return Seen.insert(Entity->getCanonicalDecl()).second; }
  ValueDecl* next() { return Left.empty() ? nullptr : Left.pop_back_val(); }

  void add(ValueDecl* Entity) {
    const auto* Variable = dyn_cast_or_null<VarDecl>(Entity);
    if ((Variable ? Variable->isFileVarDecl() : isa_and_nonnull<FunctionDecl>(Entity)) && isNew(Entity))
      Left.push_back(Entity);
  }

  // Adds what runs without being named: destructors and virtual functions.
  void addClass(const CXXRecordDecl* Class) {
    Class = Class ? Class->getDefinition() : nullptr;
    if (!Class || (Class->hasTrivialDestructor() && !Class->isDynamicClass()) || !isNew(Class)) return;
    add(Class->getDestructor());
    if (Class->isDynamicClass())
      for (CXXMethodDecl* Method : Class->methods())
        if (Method->isVirtual()) add(Method);
    for (const CXXBaseSpecifier& Base : Class->bases()) addObject(Base.getType());
    for (const FieldDecl* Field : Class->fields()) addObject(Field->getType());
  }

  void addObject(QualType Type) { addClass(Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl()); }

 private:
  llvm::DenseSet<const Decl*> Seen;
  llvm::SmallVector<ValueDecl*> Left;
};

// Searches one definition.
class Search {
 public:
  Search(ASTContext& Context, Pending& Named) : Context(Context), Named(Named) {}

  // The edits are not applied.
  llvm::SmallVector<Edit> editsOf(ValueDecl* Entity) {
    if (auto* Function = dyn_cast<FunctionDecl>(Entity))
      visitFunction(Function);
    else if (VarDecl* Initialized = cast<VarDecl>(Entity)->getInitializingDeclaration())
      visitVariable(Initialized);
    llvm::SmallVector<Edit> Edits;
    Reverser Builder(Context, AddressTaken);
    // An inner call comes first, so that the outer one takes it reversed.
    for (Stmt** Slot : Calls) {
      Expr* Original = cast<Expr>(*Slot);
      if (Expr* Reversed = Builder.reverse(Original); Reversed != Original)
        apply(Edits.emplace_back(Edit{Slot, Original, Reversed}));
    }
    undo(Edits);
    return Edits;
  }

 private:
  void visitFunction(FunctionDecl* Function) {
    if (auto* Method = dyn_cast<CXXMethodDecl>(Function)) {
      Named.addClass(Method->getParent());
      if (Method->isLambdaStaticInvoker()) addCallOperators(Method->getParent());
    }
    Function = Function->getDefinition();
    if (!Function || Function->isTemplated() || isOnlyOnDevice(Function)) return;
    if (auto* Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (CXXCtorInitializer* Initializer : Constructor->inits())
        if (Expr* Value = visitRoot(Initializer->getInit()); Value != Initializer->getInit())
          *Initializer = withValue(*Initializer, Value);
    visitWithin(Function->getBody());
  }

  void addCallOperators(const CXXRecordDecl* Closure) {
    const FunctionTemplateDecl* Generic = Closure->getDependentLambdaCallOperator();
    if (!Generic) return Named.add(Closure->getLambdaCallOperator());
    for (FunctionDecl* Instance : Generic->specializations()) Named.add(Instance);
  }

  CXXCtorInitializer withValue(const CXXCtorInitializer& Old, Expr* Value) const {
    const SourceLocation Open = Old.getLParenLoc(), Close = Old.getRParenLoc();
    if (Old.isMemberInitializer())
      return CXXCtorInitializer(Context, Old.getMember(), Old.getMemberLocation(), Open, Value, Close);
    if (Old.isIndirectMemberInitializer())
      return CXXCtorInitializer(Context, Old.getIndirectMember(), Old.getMemberLocation(), Open, Value, Close);
    if (Old.isBaseInitializer())
      return CXXCtorInitializer(Context, Old.getTypeSourceInfo(), Old.isBaseVirtual(), Open, Value, Close, {});
    return CXXCtorInitializer(Context, Old.getTypeSourceInfo(), Open, Value, Close);
  }

  void visitVariable(VarDecl* Variable) {
    Named.addObject(Variable->getType());
    if (const VariableArrayType* Array = Context.getAsVariableArrayType(Variable->getType()))
      visitWithin(Array->getSizeExpr());
    if (!Variable->hasInit() || Variable->isTemplated()) return;
    // A constant is evaluated from left to right, so its value is fixed before any edit is applied.
    llvm::SaveAndRestore Inside(InConstant, InConstant || Variable->hasConstantInitialization());
    if (Variable->hasConstantInitialization()) Variable->evaluateValue();
    visit(*Variable->getInitAddress(), true);
    for (VarDecl* Holder : initialization_order::holdersOf(*Variable)) visitVariable(Holder);
  }

  // For a statement that cannot be replaced as a whole.
  void visitWithin(Stmt* Root) {
    if (Root && !isa<CXXRewrittenBinaryOperator>(Root)) visitChildren(Root, false);
  }

  // For an expression whose owner gives out no slot. The owner is to take the result, which means the same.
  Expr* visitRoot(Expr* Root) {
    Stmt* Slot = Root;
    if (!InConstant && Reverser::hasSeveralOperands(Root))
      Slot = new (Context) ParenExpr(Root->getBeginLoc(), Root->getEndLoc(), Root);
    visit(Slot, true);
    return cast<Expr>(Slot);
  }

  // TakesAddress tells whether the parent, given an lvalue, may do more than load and store.
  void visit(Stmt*& Slot, bool TakesAddress) {
    if (auto* Argument = dyn_cast<CXXDefaultArgExpr>(Slot)) {
      if (Expr* Value = visitRoot(Argument->getExpr()); Value != Argument->getExpr())
        Slot = CXXDefaultArgExpr::Create(Context, Argument->getUsedLocation(), Argument->getParam(), Value,
                                         Argument->getUsedContext());
    } else if (auto* Member = dyn_cast<CXXDefaultInitExpr>(Slot)) {
      if (Expr* Value = visitRoot(Member->getExpr()); Value != Member->getExpr())
        Slot = CXXDefaultInitExpr::Create(Context, Member->getUsedLocation(), Member->getField(),
                                          Member->getUsedContext(), Value);
    } else {
      visitChildren(Slot, TakesAddress);
      if (!InConstant && Reverser::hasSeveralOperands(Slot)) Calls.insert(&Slot);
    }
  }

  void visitChildren(Stmt* Node, bool TakesAddress) {
    if (isa<ConstantExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node)) return;
    noteNames(Node, TakesAddress);
    if (auto* Declarations = dyn_cast<DeclStmt>(Node)) {
      for (Decl* Declared : Declarations->decls())
        if (auto* Variable = dyn_cast<VarDecl>(Declared)) visitVariable(Variable);
      return;
    }
    if (auto* Region = dyn_cast<CapturedStmt>(Node)) visitWithin(Region->getCapturedStmt());
    if (auto* List = dyn_cast<InitListExpr>(Node); List && List->hasArrayFiller()) visitWithin(List->getArrayFiller());
    auto* Lambda = dyn_cast<LambdaExpr>(Node);
    auto* Launch = dyn_cast<CUDAKernelCallExpr>(Node);
    const bool ChildrenAddressed = takesAddresses(Node, TakesAddress);
    for (Stmt*& Child : Node->children()) {
      if (!Child || (Lambda && Child == Lambda->getBody())) continue;
      if (Launch && Child == Launch->getConfig())
        visitChildren(Child, true);  // it is reversed with its launch
      else
        visit(Child, ChildrenAddressed);
    }
  }

  static bool takesAddresses(const Stmt* Node, bool ParentTakesAddress) {
    const auto* Value = dyn_cast<Expr>(Node);
    if (!Value) return isa<CapturedStmt>(Node);
    if (const auto* Cast = dyn_cast<CastExpr>(Value))
      return Cast->getCastKind() != CK_LValueToRValue && Cast->getCastKind() != CK_ToVoid;
    if (const auto* Unary = dyn_cast<UnaryOperator>(Value); Unary && Unary->getOpcode() == UO_AddrOf) return true;
    return !isa<UnaryOperator, BinaryOperator, ConditionalOperator, ParenExpr, FullExpr>(Value) ||
           (Value->isGLValue() && ParentTakesAddress);
  }

  void noteNames(Stmt* Node, bool TakesAddress) {
    if (auto* Name = dyn_cast<DeclRefExpr>(Node)) {
      if (TakesAddress && Name->getType()->isScalarType()) AddressTaken.insert(Name->getDecl());
      // A precompiled header keeps the value of an integer constant.
      if (!Name->isNonOdrUse() || !Name->getType()->isIntegralOrEnumerationType()) Named.add(Name->getDecl());
    } else if (auto* Member = dyn_cast<MemberExpr>(Node)) {
      Named.add(Member->getMemberDecl());
    } else if (auto* Construction = dyn_cast<CXXConstructExpr>(Node)) {
      Named.add(Construction->getConstructor());
    } else if (auto* Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Node)) {
      Named.add(Inherited->getConstructor());
    } else if (auto* Temporary = dyn_cast<CXXBindTemporaryExpr>(Node)) {
      Named.addObject(Temporary->getType());
    } else if (auto* New = dyn_cast<CXXNewExpr>(Node)) {
      Named.add(New->getOperatorNew());
    } else if (auto* Delete = dyn_cast<CXXDeleteExpr>(Node)) {
      Named.add(Delete->getOperatorDelete());
      Named.addObject(Delete->getDestroyedType());
    }
  }

  ASTContext& Context;
  Pending& Named;
  llvm::SmallSetVector<Stmt**, 8> Calls;
  Variables AddressTaken;
  bool InConstant = false;
};
}  // namespace warpcc::reversed_arguments
