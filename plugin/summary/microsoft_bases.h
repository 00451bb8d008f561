// For a Windows host, a GPU has Microsoft's layout of classes but Itanium's virtual tables. With virtual bases the two
// may not fit: a constructor would put a table's address over a member, or over another's. That is made an error.
#pragma once

#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"
#include "summary/agreement_uses.h"

namespace warpcc::microsoft_bases {
using namespace clang;

// Itanium wants the address at the start of each dynamic class, and shares it only with a primary base.
inline bool fits(const CXXRecordDecl* record) {
  if (record->getNumVBases() == 0) return true;
  const ASTRecordLayout& layout = record->getASTContext().getASTRecordLayout(record);
  if (!layout.hasExtendableVFPtr()) {
    // A base's table serves as well if all that it holds is the place of the one virtual base.
    const bool mayShare = record->getNumVBases() == 1 && !record->isPolymorphic();
    if (!layout.getVBPtrOffset().isZero() || (!layout.hasOwnVBPtr() && !mayShare)) return false;
  }
  return llvm::all_of(record->bases(),
                      [](const CXXBaseSpecifier& base) { return fits(base.getType()->getAsCXXRecordDecl()); });
}

inline bool applies(const LangOptions& language, const TargetInfo* host) {
  return language.CUDAIsDevice && host && host->getCXXABI().isMicrosoft();
}

// Only the module shows which classes the GPU constructs.
inline void check(const llvm::Module& module, const agreement::Globals& emitted, ASTContext& context) {
  if (!applies(context.getLangOpts(), context.getAuxTargetInfo())) return;
  llvm::SetVector<const CXXRecordDecl*> constructed;
  for (const llvm::Function& function : module)
    if (const auto* constructor = dyn_cast_or_null<CXXConstructorDecl>(emitted.declarationOf(&function)))
      constructed.insert(constructor->getParent());
  DiagnosticsEngine& engine = context.getDiagnostics();
  for (const CXXRecordDecl* record : constructed)
    if (!fits(record))
      engine.Report(record->getLocation(),
                    engine.getCustomDiagID(DiagnosticsEngine::Error,
                                           "device code for a Windows host cannot construct %0, because "
                                           "of its virtual bases; make those plain bases or members"))
          << record;
}
}  // namespace warpcc::microsoft_bases
