// Clang numbers a file's local and unnamed types, and its static locals, in the order in which it comes to mangle them.
// The host's pass has another order than a GPU's, so two kernels could change places. In a kernel's symbol each is
// named after its place in the source instead.

#include "sema/private_names.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include "shared/device_symbol.h"
#include "shared/spaces.h"

namespace warpcc::private_names {
using namespace clang;

static bool isNumberedByUse(const Decl* declaration) {
  if (const auto* variable = dyn_cast<VarDecl>(declaration))
    return variable->isStaticLocal() && !variable->isExternallyVisible();
  const auto* tag = dyn_cast<TagDecl>(declaration);
  const auto* record = dyn_cast<CXXRecordDecl>(declaration);
  return tag && !tag->isExternallyVisible() && !(record && record->isLambda()) &&
         (!tag->hasNameForLinkage() || tag->getDeclContext()->getRedeclContext()->isFunctionOrMethod());
}

// Finds those in all that a declaration's symbol spells out.
class Finder : public DynamicRecursiveASTVisitor {
 public:
  void add(Decl* declaration) {
    if (!seen.insert(declaration).second || isa<TranslationUnitDecl>(declaration)) return;
    if (isNumberedByUse(declaration)) found.push_back(cast<NamedDecl>(declaration));
    if (auto* function = dyn_cast<FunctionDecl>(declaration)) {
      for (const ParmVarDecl* parameter : function->parameters()) TraverseType(parameter->getType().getCanonicalType());
      if (const TemplateArgumentList* arguments = function->getTemplateSpecializationArgs()) add(arguments->asArray());
    } else if (auto* record = dyn_cast<ClassTemplateSpecializationDecl>(declaration)) {
      add(record->getTemplateArgs().asArray());
    } else if (auto* variable = dyn_cast<VarTemplateSpecializationDecl>(declaration)) {
      add(variable->getTemplateArgs().asArray());
    } else if (auto* closure = dyn_cast<CXXRecordDecl>(declaration); closure && closure->isLambda()) {
      add(closure->getLambdaCallOperator());
      if (Decl* initialized = closure->getLambdaContextDecl()) add(initialized);
    }
    add(cast<Decl>(declaration->getDeclContext()));
  }

  llvm::SmallVector<NamedDecl*> found;

 private:
  void add(ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument& argument : arguments) {
      if (argument.getKind() == TemplateArgument::Pack)
        add(argument.pack_elements());
      else if (argument.getKind() == TemplateArgument::Type)
        TraverseType(argument.getAsType().getCanonicalType());
      else if (argument.getKind() != TemplateArgument::Template)
        TraverseType(argument.getNonTypeTemplateArgumentType());
      else if (TemplateDecl* named = argument.getAsTemplate().getAsTemplateDecl())
        add(named);
      if (argument.getKind() == TemplateArgument::Declaration) add(argument.getAsDecl());
    }
  }

  bool VisitTagType(TagType* type) override {
    add(type->getDecl()->getDefinitionOrSelf());
    return true;
  }

  llvm::SmallPtrSet<const Decl*, 32> seen;
};

// A token, and how many like it come before it in its line or its macro. A column would move with a repair.
static std::string describeToken(SourceLocation place, const ASTContext& context) {
  const SourceManager& sources = context.getSourceManager();
  const SourceLocation spelled = sources.getSpellingLoc(place);
  const char* start = sources.getCharacterData(spelled);
  const StringRef token(start, Lexer::MeasureTokenLength(spelled, sources, context.getLangOpts()));
  const unsigned offset = place.isMacroID() ? sources.getFileOffset(place) : sources.getSpellingColumnNumber(place) - 1;
  return llvm::formatv("{0}:{1};", token, StringRef(start - offset, offset).count(token));
}

// It does not rest on the directory, nor on where a macro is defined, which differs in a precompiled header.
static std::string nameByPlace(const NamedDecl& declaration) {
  const ASTContext& context = declaration.getASTContext();
  const SourceManager& sources = context.getSourceManager();
  SourceLocation place = declaration.getCanonicalDecl()->getBeginLoc();
  std::string places;
  while (place.isMacroID()) {
    const bool isArgument = sources.isMacroArgExpansion(place);
    const SourceLocation use = sources.getImmediateExpansionRange(place).getBegin();
    places += describeToken(isArgument ? use : place, context);
    place = isArgument ? sources.getImmediateSpellingLoc(place) : use;
  }
  // A function may include one fragment twice.
  const auto* function = cast_or_null<Decl>(declaration.getParentFunctionOrMethod());
  const FileID home = sources.getFileID(function ? sources.getExpansionLoc(function->getEndLoc()) : place);
  for (; place.isValid(); place = sources.getExpansionLoc(sources.getIncludeLoc(sources.getFileID(place)))) {
    const PresumedLoc at = sources.getPresumedLoc(place);
    places += llvm::formatv("{0}:{1}:{2}", llvm::sys::path::filename(at.getFilename()), at.getLine(),
                            describeToken(place, context));
    if (sources.getFileID(place) == home) break;
  }
  return (declaration.getName() + "$" + llvm::utohexstr(llvm::xxh3_64bits(places) >> 16)).str();
}

static std::string symbolWithPlaces(NamedDecl& declaration, ArrayRef<NamedDecl*> numbered) {
  ASTContext& context = declaration.getASTContext();
  llvm::SmallVector<std::pair<NamedDecl*, DeclarationName>> written;
  for (NamedDecl* part : numbered) {
    const IdentifierInfo* name = &context.Idents.get(nameByPlace(*part));
    for (Decl* each : part->redecls()) {
      written.emplace_back(cast<NamedDecl>(each), cast<NamedDecl>(each)->getDeclName());
      written.back().first->setDeclName(name);
    }
  }
  const std::string symbol = symbolOnDevice(declaration);
  for (const auto& [part, name] : llvm::reverse(written)) part->setDeclName(name);
  return symbol;
}

static bool isRegistered(const Decl* declaration) {
  if (isa<FunctionDecl>(declaration)) return isKernel(declaration);
  return isa<VarDecl>(declaration) &&
         (isWritten<CUDADeviceAttr>(declaration) || isWritten<CUDAConstantAttr>(declaration));
}

void Symbols::settle(Decl* declaration) {
  if (!isRegistered(declaration) || declaration->hasAttr<AsmLabelAttr>()) return;
  auto& named = *cast<NamedDecl>(declaration);
  std::string symbol = symbolOnDevice(named);
  if (!StringRef(symbol).starts_with("_Z")) return;  // a plain name has no types
  // Even a public template's symbol may have an unnamed enumeration, in a value or an expression. Clang writes "$_7".
  const bool isNumbered = StringRef(symbol).contains("$_");
  if (!isNumbered && named.isExternallyVisible()) return;
  Finder parts;
  parts.add(&named);
  if (!parts.found.empty()) symbol = symbolWithPlaces(named, parts.found);
  ASTContext& context = named.getASTContext();
  if (owners.try_emplace(symbol, named.getCanonicalDecl()).first->second != named.getCanonicalDecl()) {
    DiagnosticsEngine& engine = context.getDiagnostics();
    engine.Report(named.getLocation(),
                  engine.getCustomDiagID(DiagnosticsEngine::Error,
                                         "the host cannot tell %0 from another instance, since they differ only in "
                                         "what is local or has no name; declare that in a namespace, with a name"))
        << &named;
  }
  if (isNumbered || !parts.found.empty())
    for (Decl* each : named.redecls()) each->addAttr(AsmLabelAttr::CreateImplicit(context, symbol));
}
}  // namespace warpcc::private_names
