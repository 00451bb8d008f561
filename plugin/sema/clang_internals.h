// All that the plugin takes from Clang beyond what Clang offers to plugins. A new version is ported here.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"

static_assert(CLANG_VERSION_MAJOR == 22, "internal/toolchain/clang.go names the versions that are supported");

namespace warpcc::clang_internals {
using namespace clang;

// Is told when Sema begins and ends each step of working on a template. Clang 24 has no such hook.
class StepWatcher : public TemplateInstantiationCallback {
 public:
  using Step = Sema::CodeSynthesisContext;

  virtual void begin(const Step&) = 0;
  virtual void end(const Step&) = 0;

 private:
  void initialize(const Sema&) final {}
  void finalize(const Sema&) final {}
  void atTemplateBegin(const Sema&, const Step& step) final { begin(step); }
  void atTemplateEnd(const Sema&, const Step& step) final { end(step); }
};

inline void watchSteps(Sema& sema, std::unique_ptr<StepWatcher> watcher) {
  sema.TemplateInstCallbacks.push_back(std::move(watcher));
}

void forgetLayout(ASTContext&, const RecordDecl*);
PragmaHandler* findPragmaHandler(Preprocessor&, StringRef name);
void claimBinary128(TargetInfo&);

// An explicit instantiation may name private members.
template <auto layouts, auto handlers, auto hasFloat128>
struct PrivateMembers {
  friend void forgetLayout(ASTContext& context, const RecordDecl* record) { (context.*layouts).erase(record); }
  friend PragmaHandler* findPragmaHandler(Preprocessor& lexer, StringRef name) {
    return (lexer.*handlers)->FindHandler(name);
  }
  friend void claimBinary128(TargetInfo& target) { target.*hasFloat128 = true; }
};
template struct PrivateMembers<&ASTContext::ASTRecordLayouts, &Preprocessor::PragmaHandlers, &TargetInfo::HasFloat128>;
}  // namespace warpcc::clang_internals
