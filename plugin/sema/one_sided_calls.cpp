// nvcc lets a __host__ __device__ function call one that exists only on the other side, as a
// template does on a branch that its caller never takes. Clang holds an error back until it knows that
// the caller is emitted. Just before then, the error becomes nvcc's warning, and the callee gets a body
// for this side that traps.

#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticSema.h"
#include "sema/extensions.h"
#include "shared/spaces.h"
#include "shared/trap_body.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaConsumer.h"

namespace warpcc::one_sided_calls {
using namespace clang;

static IdentifierInfo* markerName(ASTContext& Context) { return &Context.Idents.get("__warpcc_exec_check_disable"); }

// Leaves a declaration where the pragma stands, which a precompiled header keeps.
struct DisablePragma : PragmaHandler {
  DisablePragma(StringRef Name, CompilerInstance& Compiler) : PragmaHandler(Name), Compiler(Compiler) {}

  void HandlePragma(Preprocessor&, PragmaIntroducer Introducer, Token&) override {
    ASTContext& Context = Compiler.getASTContext();
    TranslationUnitDecl* Unit = Context.getTranslationUnitDecl();
    auto* Marker = TypedefDecl::Create(Context, Unit, Introducer.Loc, Introducer.Loc, markerName(Context),
                                       Context.getTrivialTypeSourceInfo(Context.VoidTy));
    Marker->setImplicit();
    Unit->addDecl(Marker);
  }

  CompilerInstance& Compiler;
};

class Excuser : public ExternalSemaSource {
 public:
  explicit Excuser(Sema& Actions) : Actions(Actions), Context(Actions.getASTContext()) {}

  // Sema asks this once, after the last instantiation and before it gives the errors.
  void ReadDeclsToCheckForDeferredDiags(llvm::SmallSetVector<Decl*, 4>& Roots) override {
    // An explicit instantiation does not put on the GPU what only Clang takes for __host__ __device__.
    if (isDevice())
      Roots.remove_if([](Decl* Root) {
        return isa<CXXMethodDecl>(Root) && SemaCUDA::isImplicitHostDeviceFunction(cast<FunctionDecl>(Root));
      });
    llvm::SmallVector<FunctionDecl*> Callees;
    for (auto& [Caller, Messages] : Actions.DeviceDeferredDiags) {
      if (isDevice() && Caller->isConstexpr()) excuseThrows(Caller, Messages);
      if (mayCallEitherSide(Caller)) excuse(Caller, Messages, Callees);
    }
    // The order of the map would otherwise show in the output.
    llvm::sort(Callees, [](FunctionDecl* A, FunctionDecl* B) {
      return std::pair(A->getLocation(), A->getPointOfInstantiation()) <
             std::pair(B->getLocation(), B->getPointOfInstantiation());
    });
    for (FunctionDecl* Callee : Callees) defineAsTrap(Callee);
  }

 private:
  bool isDevice() const { return Context.getLangOpts().CUDAIsDevice; }

  // A lambda has the execution space of the function that it is written in.
  static const FunctionDecl* writtenFunction(const FunctionDecl* Caller) {
    while (isLambdaCallOperator(Caller) && SemaCUDA::isImplicitHostDeviceFunction(Caller)) {
      auto* Outer = dyn_cast<FunctionDecl>(Caller->getParent()->getParent());
      if (!Outer) break;
      Caller = Outer;
    }
    return Caller;
  }

  // Clang's own __host__ __device__, as on a constexpr function, gives no licence without the pragma.
  bool mayCallEitherSide(const FunctionDecl* Caller) const {
    const FunctionDecl* Written = writtenFunction(Caller);
    auto* Host = Written->getAttr<CUDAHostAttr>();
    auto* Device = Written->getAttr<CUDADeviceAttr>();
    return Host && Device && (isDevice() || Written->isTemplateInstantiation()) &&
           ((!Host->isImplicit() && !Device->isImplicit()) || isCheckDisabled(Written));
  }

  FunctionDecl* calleeOf(const PartialDiagnostic& Message) const {
    if (Message.getDiagID() != diag::err_ref_bad_target) return nullptr;
    const DiagnosticStorage& Arguments = *Message.getStorage();
    for (unsigned I = 0; I < Arguments.NumDiagArgs; ++I)
      if (Arguments.DiagArgumentsKind[I] == DiagnosticsEngine::ak_nameddecl) {
        auto* Callee = dyn_cast<FunctionDecl>(reinterpret_cast<NamedDecl*>(Arguments.DiagArgumentsVal[I]));
        bool IsInstruction =
            Callee && Callee->getBuiltinID() && !Context.BuiltinInfo.isPredefinedLibFunction(Callee->getBuiltinID());
        return Callee && !IsInstruction && !isKernel(Callee) ? Callee : nullptr;
      }
    return nullptr;
  }

  // A destructor's definition may lack what its declaration says. That error has a repair.
  bool isDeclaredForDevice(const FunctionDecl* Callee) const {
    const FunctionDecl* Pattern = Callee->getTemplateInstantiationPattern(/*ForDefinition=*/false);
    return isDevice() && (Pattern ? Pattern : Callee)->getFirstDecl()->hasAttr<CUDADeviceAttr>();
  }

  // nvcc lets a constexpr function throw. Without its operand that is a call of __cxa_rethrow, which traps.
  void excuseThrows(const FunctionDecl* Caller, std::vector<PartialDiagnosticAt>& Messages) const {
    const SourceManager& Sources = Context.getSourceManager();
    for (llvm::SmallVector<Stmt*> Open{Caller->getBody()}; !Open.empty();) {
      Stmt* Current = Open.pop_back_val();
      if (Current && !isa<CXXThrowExpr>(Current)) llvm::append_range(Open, Current->children());
      if (!isa_and_nonnull<CXXThrowExpr>(Current)) continue;
      bool Dropping = false;
      llvm::erase_if(Messages, [&](const PartialDiagnosticAt& Message) {
        if (!Context.getDiagnostics().getDiagnosticIDs()->isNote(Message.second.getDiagID()))
          Dropping = Sources.isPointWithin(Message.first, Current->getBeginLoc(), Current->getEndLoc());
        return Dropping;
      });
      for (Stmt*& Operand : Current->children()) Operand = nullptr;
    }
  }

  void excuse(const FunctionDecl* Caller, std::vector<PartialDiagnosticAt>& Messages,
              llvm::SmallVectorImpl<FunctionDecl*>& Callees) {
    std::vector<PartialDiagnosticAt> Kept;
    bool Excused = false, DropNote = false;
    for (PartialDiagnosticAt& Message : Messages) {
      FunctionDecl* Callee = calleeOf(Message.second);
      if (!Callee || isDeclaredForDevice(Callee)) {
        if (!DropNote || Message.second.getDiagID() != diag::note_previous_decl) Kept.push_back(Message);
        continue;
      }
      if (!llvm::is_contained(Callees, Callee)) Callees.push_back(Callee);
      Excused = true;
      // This warning is Clang's one for free text, and so obeys -w, -Werror and pragmas.
      DropNote = !isDevice() || isCheckDisabled(writtenFunction(Caller)) ||
                 Actions.getDiagnostics().isIgnored(diag::warn_diagnose_if_succeeded, Message.first);
      if (!DropNote)
        Kept.emplace_back(Message.first,
                          Actions.PDiag(diag::warn_diagnose_if_succeeded)
                              << "calling __host__ function '" + Callee->getQualifiedNameAsString() +
                                     "' from a __host__ __device__ function; a GPU that gets here traps");
    }
    Messages = std::move(Kept);
    if (Excused) addUnreported(Caller, Callees);
  }

  static llvm::SmallVector<FunctionDecl*, 2> calledBy(Stmt& Step) {
    if (auto* Call = dyn_cast<CallExpr>(&Step)) return {Call->getDirectCallee()};
    if (auto* Construction = dyn_cast<CXXConstructExpr>(&Step))
      return {Construction->getConstructor(), Construction->getConstructor()->getParent()->getDestructor()};
    return {};
  }

  // Clang reports only one call at each place, and "Functor()(x)" has three.
  void addUnreported(const FunctionDecl* Caller, llvm::SmallVectorImpl<FunctionDecl*>& Callees) const {
    CUDAFunctionTarget Other = isDevice() ? CUDAFunctionTarget::Host : CUDAFunctionTarget::Device;
    for (llvm::SmallVector<Stmt*> Open{Caller->getBody()}; !Open.empty();) {
      Stmt* Current = Open.pop_back_val();
      if (!Current) continue;
      llvm::append_range(Open, Current->children());
      for (FunctionDecl* Callee : calledBy(*Current))
        if (isa_and_nonnull<CXXMethodDecl>(Callee) && !Callee->isTrivial() && !isDeclaredForDevice(Callee) &&
            Actions.CUDA().IdentifyTarget(Callee) == Other && !llvm::is_contained(Callees, Callee))
          Callees.push_back(Callee);
    }
  }

  bool isCheckDisabled(const FunctionDecl* Caller) const {
    const FunctionDecl* Pattern = Caller->getTemplateInstantiationPattern();
    for (NamedDecl* Marker : Context.getTranslationUnitDecl()->lookup(markerName(Context)))
      for (const FunctionDecl* Written : (Pattern ? Pattern : Caller)->redecls())
        if (isJustBefore(Marker->getLocation(), Written->getLocation())) return true;
    return false;
  }

  bool isJustBefore(SourceLocation Pragma, SourceLocation Name) const {
    const SourceManager& Sources = Context.getSourceManager();
    auto [File, From] = Sources.getDecomposedExpansionLoc(Pragma);
    auto [NameFile, To] = Sources.getDecomposedExpansionLoc(Name);
    if (File != NameFile || From > To) return false;
    StringRef Text = Sources.getBufferData(File);
    Lexer Raw(Sources.getLocForStartOfFile(File), Context.getLangOpts(), Text.begin(), Text.begin() + From, Text.end());
    Token Next;
    int Depth = 0;
    do Raw.LexFromRawLexer(Next);
    while (Sources.getFileOffset(Next.getLocation()) < To && !endsDeclarator(Next, Depth));
    return Sources.getFileOffset(Next.getLocation()) >= To;
  }

  // A brace in a template's parameters, as in a default value, begins no body.
  static bool endsDeclarator(const Token& Next, int& Depth) {
    Depth += Next.is(tok::less) - Next.is(tok::greater) - 2 * Next.is(tok::greatergreater);
    return Next.is(tok::semi) || (Next.is(tok::l_brace) && Depth <= 0);
  }

  // The callee's own body was written for the other side, and is of no use on this one.
  void defineAsTrap(FunctionDecl* Callee) {
    FunctionDecl* Defined = Callee->getDefinition() ? Callee->getDefinition() : Callee;
    for (FunctionDecl* Each : Defined->redecls()) {
      Each->addAttr(CUDAHostAttr::CreateImplicit(Context));
      Each->addAttr(CUDADeviceAttr::CreateImplicit(Context));
      Each->dropAttrs<GNUInlineAttr, ConstAttr, PureAttr, TargetAttr>();
      Each->setImplicitlyInline();
      if (Each->getTemplateSpecializationKind() == TSK_ExplicitInstantiationDeclaration)
        Each->setTemplateSpecializationKind(TSK_ImplicitInstantiation);
    }
    if (auto* Constructor = dyn_cast<CXXConstructorDecl>(Defined)) Constructor->setNumCtorInitializers(0);
    giveTrapBody(Actions, Defined);
    Actions.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(Defined));
  }

  Sema& Actions;
  ASTContext& Context;
};

struct Consumer : SemaConsumer {
  void InitializeSema(Sema& Actions) override {
    Actions.addExternalSource(llvm::makeIntrusiveRefCnt<Excuser>(Actions));
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& Compiler, Options& Told) {
  for (StringRef Name : {"nv_exec_check_disable", "hd_warning_disable"})
    Compiler.getPreprocessor().AddPragmaHandler(new DisablePragma(Name, Compiler));
  return Told.strict || isPrecompiling(Compiler) ? nullptr : std::make_unique<Consumer>();
}
}  // namespace warpcc::one_sided_calls
