// Shows the host pass as nvcc shows a source to the host compiler:
//  - without the bodies of device functions, so that -Xcompiler -Wall,-Werror finds no fault in them;
//  - if asked, with kernels and device variables hidden. Each shared library has a CUDA runtime of
//    its own, and must not take another library's kernel of the same name.

#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticSema.h"
#include "sema/extensions.h"
#include "shared/spaces.h"
#include "clang/Sema/Sema.h"

namespace warpcc::host_view {
using namespace clang;

static Decl* patternOf(Decl* declaration) {
  auto* generic = dyn_cast<TemplateDecl>(declaration);
  return generic && generic->getTemplatedDecl() ? generic->getTemplatedDecl() : declaration;
}

static bool isDeviceFunction(const Decl* declaration) {
  return isa<FunctionDecl>(declaration) && isOnlyOnDevice(cast<FunctionDecl>(declaration));
}

// Drops the warnings that nvcc has no occasion to give. Those about device functions come from the GPUs' passes.
class WarningFilter : public DiagnosticConsumer {
 public:
  explicit WarningFilter(CompilerInstance& compiler)
      : compiler(compiler),
        next(compiler.getDiagnostics().getClient()),
        owned(compiler.getDiagnostics().takeClient()) {}

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& message) override {
    if (level != DiagnosticsEngine::Note)
      dropping = isWarning(message) &&
                 (isDeprecationInTemplate(message) || isDeprecationInLibrary(message) || isUnusedInTemplate(message) ||
                  isAboutHintForGCC(message) || isAboutDeviceCode(message) || isFinerThanNvcc(message));
    if (!dropping) {
      DiagnosticConsumer::HandleDiagnostic(level, message);
      next->HandleDiagnostic(level, message);
    } else if (level >= DiagnosticsEngine::Error && getNumErrors() == 0) {
      compiler.getDiagnostics().Reset(/*soft=*/true);  // -Werror has already counted it
    }
  }

  void BeginSourceFile(const LangOptions& language, const Preprocessor* preprocessor) override {
    next->BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { next->EndSourceFile(); }

 private:
  bool isWarning(const Diagnostic& message) const {
    const DiagnosticIDs& known = *compiler.getDiagnostics().getDiagnosticIDs();
    return message.getID() < diag::DIAG_UPPER_LIMIT && known.isWarningOrExtension(message.getID()) &&
           !known.isDefaultMappingAsError(message.getID());
  }

  // nvcc does not look at the types that a template names.
  bool isDeprecationInTemplate(const Diagnostic& message) const {
    return llvm::is_contained<unsigned>({diag::warn_deprecated, diag::warn_deprecated_message}, message.getID()) &&
           compiler.hasSema() &&
           (compiler.getSema().CurContext->isDependentContext() || compiler.getSema().inTemplateInstantiation()) &&
           isa_and_nonnull<TypeDecl, TypeAliasTemplateDecl, ClassTemplateDecl>(subjectOf(message));
  }

  // Clang lets these out of a system header if the user's code instantiated it.
  static bool isDeprecationInLibrary(const Diagnostic& message) {
    return llvm::is_contained<unsigned>({diag::warn_deprecated, diag::warn_deprecated_message}, message.getID()) &&
           message.getSourceManager().isInSystemHeader(message.getLocation());
  }

  // GCC looks for these only in the templates that are instantiated, which Clang cannot know yet.
  bool isUnusedInTemplate(const Diagnostic& message) const {
    return !compiler.getLangOpts().CUDAIsDevice &&
           llvm::is_contained<unsigned>({diag::warn_unused_parameter, diag::warn_unused_but_set_parameter,
                                         diag::warn_unused_variable, diag::warn_unused_but_set_variable},
                                        message.getID()) &&
           compiler.hasSema() && compiler.getSema().CurContext->isDependentContext();
  }

  // nvcc has these kinds of warning, but does not give them here.
  bool isFinerThanNvcc(const Diagnostic& message) const {
    switch (message.getID()) {
      case diag::warn_unused_expr:
      case diag::warn_unused_comma_left_operand:  // in "delete a, b" the whole has an effect
        return isAfterComma(message.getLocation());
      case diag::warn_array_index_exceeds_bounds:
      case diag::warn_array_index_precedes_bounds:  // mostly on a branch that the template's arguments rule out
        return compiler.hasSema() && compiler.getSema().inTemplateInstantiation();
      case diag::warn_unused_variable: {
        const auto* variable = dyn_cast_or_null<VarDecl>(subjectOf(message));
        return variable && variable->isStaticLocal() && variable->getType().isConstQualified();
      }
      case diag::warn_format_conversion_argument_type_mismatch:  // only GCC's -Wformat tells long from long long
        return hasIntegersOfOneSize(message) && (compiler.getLangOpts().CUDAIsDevice || !hasAskedForFormats);
      default:
        return false;
    }
  }

  bool isAfterComma(SourceLocation place) const {
    const auto [file, offset] = compiler.getSourceManager().getDecomposedSpellingLoc(place);
    return compiler.getSourceManager().getBufferData(file).take_front(offset).rtrim().ends_with(",");
  }

  // The type that the format wants comes as text: "'long long'", or "'size_t' (aka 'unsigned long')".
  bool hasIntegersOfOneSize(const Diagnostic& message) const {
    if (message.getArgKind(0) != DiagnosticsEngine::ak_std_string ||
        message.getArgKind(1) != DiagnosticsEngine::ak_qualtype)
      return false;
    const ASTContext& context = compiler.getASTContext();
    const QualType given = QualType::getFromOpaquePtr(reinterpret_cast<void*>(message.getRawArg(1)));
    const StringRef wanted = StringRef(message.getArgStdStr(0)).rtrim("')");
    return given->isIntegerType() && wanted.ends_with("long") &&
           context.getTypeSize(given) ==
               context.getTypeSize(wanted.ends_with("long long") ? context.LongLongTy : context.LongTy);
  }

  // A header that takes Clang for GCC gives such attributes, none of which changes what code means.
  bool isAboutHintForGCC(const Diagnostic& message) const {
    if (!llvm::is_contained<unsigned>({diag::warn_unknown_attribute_ignored, diag::warn_attribute_form_ignored,
                                       diag::warn_unknown_attribute_ignored_suggestion},
                                      message.getID()))
      return false;
    const SourceManager& sources = message.getSourceManager();
    const auto [file, offset] = sources.getDecomposedSpellingLoc(message.getLocation());
    StringRef name = sources.getBufferData(file).substr(offset);
    name.consume_front("gnu::");
    return llvm::is_contained({"access", "designated_init", "externally_visible", "fd_arg", "fd_arg_read",
                               "fd_arg_write", "malloc", "no_icf", "no_reorder", "noclone", "noipa", "noplt",
                               "null_terminated_string_arg", "optimize", "simd", "tainted_args", "warn_if_not_aligned"},
                              name.take_while([](char letter) { return isAsciiIdentifierContinue(letter); }).trim('_'));
  }

  bool isAboutDeviceCode(const Diagnostic& message) const {
    if (compiler.getLangOpts().CUDAIsDevice || isFromPreprocessor(message)) return false;
    return mayBeUsedInSkippedBody(message) || isInDeviceCode(message.getLocation());
  }

  static const NamedDecl* subjectOf(const Diagnostic& message) {
    for (unsigned index = 0; index < message.getNumArgs(); ++index)
      if (message.getArgKind(index) == DiagnosticsEngine::ak_nameddecl)
        return reinterpret_cast<const NamedDecl*>(message.getRawArg(index));
    return nullptr;
  }

  static bool mayBeUsedInSkippedBody(const Diagnostic& message) {
    const NamedDecl* subject = subjectOf(message);
    switch (message.getID()) {
      case diag::warn_unused_const_variable:
      case diag::warn_unused_private_field:
        return true;
      case diag::warn_unused_function:
      case diag::warn_unused_member_function:
      case diag::warn_unused_template:
      case diag::warn_unused_variable:
      case diag::warn_unneeded_internal_decl:
      case diag::warn_unneeded_static_internal_decl:
      case diag::warn_unneeded_member_function:
        return subject && (subject->hasAttr<CUDADeviceAttr>() || subject->hasAttr<CUDAConstantAttr>() ||
                           subject->hasAttr<CUDASharedAttr>() || isKernel(subject));
      default:
        return false;
    }
  }

  // It runs ahead of the parser, which may still be in a device function that has ended.
  static bool isFromPreprocessor(const Diagnostic& message) {
    return diag::DIAG_START_LEX <= message.getID() && message.getID() < diag::DIAG_START_PARSE;
  }

  // A function that is being parsed has no end yet, and some warnings come after it is closed.
  bool isInDeviceCode(SourceLocation place) const {
    if (place.isInvalid() || !compiler.hasSema()) return false;
    for (const DeclContext* scope = compiler.getSema().CurContext; scope; scope = scope->getLexicalParent())
      if (isDeviceFunction(cast<Decl>(scope))) return true;
    return holds(compiler.getASTContext().getTranslationUnitDecl(), compiler.getSourceManager().getExpansionLoc(place));
  }

  bool holds(const DeclContext* scope, SourceLocation place) const {
    const SourceManager& sources = compiler.getSourceManager();
    return llvm::any_of(scope->noload_decls(), [&](Decl* member) {
      const Decl* pattern = patternOf(member);
      if (!isDeviceFunction(pattern)) return isa<DeclContext>(pattern) && holds(cast<DeclContext>(pattern), place);
      CharSourceRange text = sources.getExpansionRange(member->getSourceRange());
      return text.getBegin() <= place && place <= text.getEnd();
    });
  }

  CompilerInstance& compiler;
  DiagnosticConsumer* next;
  std::unique_ptr<DiagnosticConsumer> owned;
  const bool hasAskedForFormats = llvm::any_of(compiler.getDiagnosticOpts().Warnings, [](StringRef name) {
    return name == "all" || name.starts_with("format") || name == "error=format";
  });
  bool dropping = false;
};

class Hider : public ASTConsumer {
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl* declaration : group) visit(declaration);
    return true;
  }

  static void visit(Decl* declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
      for (Decl* member : cast<DeclContext>(declaration)->noload_decls()) visit(member);
      return;
    }
    auto* entity = dyn_cast<NamedDecl>(patternOf(declaration));
    if (!entity || !definesDeviceEntity(entity)) return;
    LinkageInfo linkage = entity->getLinkageAndVisibility();
    if (isExternallyVisible(linkage.getLinkage()) && !linkage.isVisibilityExplicit())
      entity->addAttr(VisibilityAttr::CreateImplicit(entity->getASTContext(), VisibilityAttr::Hidden));
  }

  static bool definesDeviceEntity(const NamedDecl* entity) {
    if (const auto* function = dyn_cast<FunctionDecl>(entity))
      return isKernel(function) && function->doesThisDeclarationHaveABody();
    const auto* variable = dyn_cast<VarDecl>(entity);
    return variable && (isWritten<CUDADeviceAttr>(variable) || isWritten<CUDAConstantAttr>(variable)) &&
           variable->isThisDeclarationADefinition();
  }
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  compiler.getDiagnostics().setClient(new WarningFilter(compiler));
  return options.hiddenEntities ? std::make_unique<Hider>() : nullptr;
}
}  // namespace warpcc::host_view
