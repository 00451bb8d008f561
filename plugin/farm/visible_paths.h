// Finds the paths that can have shaped a pass's code. Its result serves another checkout only if they are the same
// there.
#pragma once

#include "farm/trace.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/SaveAndRestore.h"
#include "shared/clang_internals.h"
#include "shared/path_strings.h"

namespace warpcc::farm {
using namespace clang;

// The compiler may have computed with any string, except one that is only handed to a function that runs later, as
// in assert(). That one counts if it is in the module.
class StringFinder : public PathStrings {
 public:
  StringFinder(ASTContext& context, Trace& trace) : PathStrings(context), trace(trace) {}

  void run() {
    TraverseAST(context);
    for (const auto& evaluated : clang_internals::evaluatedNames(context)) trace.addIfPath(evaluated.getKey());
  }

 private:
  bool TraverseCompoundStmt(CompoundStmt* block) override {
    const llvm::SaveAndRestore within(isInBody, true);
    return DynamicRecursiveASTVisitor::TraverseCompoundStmt(block);
  }

  bool VisitCallExpr(CallExpr* call) override {
    const bool isSeenAgain = call->isTypeDependent() && isInBody;  // in each instance of its template
    for (const Expr* argument : call->arguments())
      // An array's type tells its length.
      if (isSeenAgain || (runsLater(*call) && argument->getType()->isPointerType())) {
        argument = argument->IgnoreParenImpCasts();
        const auto* name = dyn_cast<PredefinedExpr>(argument);
        if (const auto* text = name ? name->getFunctionName() : dyn_cast<StringLiteral>(argument))
          handedOn.insert(text);
      }
    return true;
  }

  void found(StringRef text) override { trace.addIfPath(text); }

  Trace& trace;
  bool isInBody = false;
};

struct ModuleStrings : llvm::PassInfoMixin<ModuleStrings> {
  explicit ModuleStrings(Trace& trace) : trace(trace) {}
  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    for (const llvm::GlobalVariable& variable : module.globals())
      if (const auto* text = dyn_cast_or_null<llvm::ConstantDataSequential>(
              variable.hasInitializer() ? variable.getInitializer() : nullptr);
          text && text->isString())
        trace.addIfPath(text->getAsString());
    readAssembly(module.getModuleInlineAsm());
    for (llvm::Function& function : module)
      for (const llvm::Instruction& instruction : llvm::instructions(function))
        if (const auto* call = dyn_cast<llvm::CallBase>(&instruction); call && call->isInlineAsm())
          readAssembly(cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString());
    return llvm::PreservedAnalyses::all();
  }

  void readAssembly(StringRef text) {
    if (text.contains_insensitive(".incbin") || text.contains_insensitive(".include"))
      trace.add(Trace::Unfit, "its assembly reads a file");
  }

  Trace& trace;
};

// A header that is asked for by its whole path does not move with a checkout.
class DirectiveWatcher : public PPCallbacks {
 public:
  DirectiveWatcher(SourceManager& sources, Trace& trace) : sources(sources), trace(trace) {}

 private:
  void asked(SourceLocation place, StringRef name) {
    if (name.starts_with("/") && sources.getFileEntryRefForID(sources.getFileID(sources.getExpansionLoc(place))))
      trace.add(Trace::Visible, name);
  }

  void InclusionDirective(SourceLocation place, const Token&, StringRef name, bool, CharSourceRange,
                          OptionalFileEntryRef, StringRef, StringRef, const Module*, bool,
                          SrcMgr::CharacteristicKind) override {
    asked(place, name);
  }
  void HasInclude(SourceLocation place, StringRef name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    asked(place, name);
  }
  void HasEmbed(SourceLocation place, StringRef name, bool, OptionalFileEntryRef) override { asked(place, name); }
  void EmbedDirective(SourceLocation place, StringRef name, bool, OptionalFileEntryRef,
                      const LexEmbedParametersResult&) override {
    asked(place, name);
  }

  void MacroExpands(const Token& name, const MacroDefinition& macro, SourceRange, const MacroArgs*) override {
    if (!macro.getMacroInfo() || !macro.getMacroInfo()->isBuiltinMacro()) return;
    const StringRef word = name.getIdentifierInfo()->getName();
    if (llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"}, word)) trace.add(Trace::Unfit, "it uses " + word);
  }

  SourceManager& sources;
  Trace& trace;
};
}  // namespace warpcc::farm
