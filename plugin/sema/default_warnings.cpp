// A build that is quiet with nvcc must stay quiet. So of the warnings about source code that Clang gives unasked, only
// those stay on that nvcc or GCC gives unasked too. A flag or a pragma turns any other on again, -Wall among them.

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "llvm/ADT/StringSet.h"
#include "sema/extensions.h"

namespace warpcc::default_warnings {
using namespace clang;

// Without their subgroups.
constexpr llvm::StringLiteral keptGroups[] = {
#define MESSAGE(Number, Tag, Group) Group,
#include "sema/nvcc_messages.def"
#undef MESSAGE
    // GCC's, and nvcc's that have no row above
    "#pragma-messages", "builtin-macro-redefined", "dangling", "dangling-assignment", "delete-incomplete",
    "extra-tokens", "inaccessible-base", "invalid-noreturn", "invalid-pp-token", "multichar",
    "pragma-once-outside-header", "undefined-inline", "undefined-internal", "varargs",
    // something that was written has no effect
    "ignored-attributes", "ignored-pragmas", "pragma-pack", "unsupported-floating-point-opt",
    // Clang may make other code of these than nvcc does
    "null-dereference", "tautological-undefined-compare", "undefined-bool-conversion", "unsequenced"};

// GCC never sees device code.
constexpr llvm::StringLiteral keptForHost[] = {"exceptions", "int-to-pointer-cast", "int-to-void-pointer-cast",
                                               "literal-range", "null-conversion"};

// What the rule below would keep, and nvcc lacks.
constexpr diag::kind dropped[] = {diag::ext_integer_literal_too_large_for_signed, diag::warn_missing_case_for_condition,
                                  diag::warn_not_compound_assign, diag::warn_pp_convert_to_positive,
                                  diag::warn_unused_call};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  DiagnosticsEngine& engine = compiler.getDiagnostics();
  DiagnosticIDs& known = *engine.getDiagnosticIDs();
  llvm::StringSet<> kept(llvm::from_range, keptGroups);
  if (!compiler.getLangOpts().CUDAIsDevice) kept.insert_range(keptForHost);
  kept.erase("parentheses");  // of these nvcc has one
  llvm::DenseSet<diag::kind> settled{diag::warn_condition_is_assignment};
  for (const auto& [warning, mapping] : engine.getDiagnosticMappings())
    if (mapping.isUser()) settled.insert(warning);

  for (const diag::kind warning : dropped)
    if (!settled.contains(warning)) engine.setSeverity(warning, diag::Severity::Ignored, {});

  std::vector<diag::kind> warnings;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, warnings);
  for (const diag::kind warning : warnings) {
    if (warning < diag::DIAG_START_LEX || warning >= diag::DIAG_START_REFACTORING || settled.contains(warning) ||
        known.getDefaultMapping(warning).getSeverity() != diag::Severity::Warning)
      continue;
    const StringRef group = known.getWarningOptionForDiag(warning);
    if (!group.empty() && !kept.contains(group)) engine.setSeverity(warning, diag::Severity::Ignored, {});
  }
  return nullptr;
}
}  // namespace warpcc::default_warnings
