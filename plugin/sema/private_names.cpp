// Clang numbers a file's local and unnamed types in the order in which it comes to mangle them. The host's pass has
// another order than a GPU's, so two kernels could change places. In a kernel's symbol such a type is named after its
// place in the source instead.

#include "sema/private_types.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include "shared/spaces.h"

namespace warpcc::private_types {
using namespace clang;

static bool isNumberedByUse(const TagDecl& tag) {
  const auto* record = dyn_cast<CXXRecordDecl>(&tag);
  return !tag.isExternallyVisible() && !(record && record->isLambda()) &&
         (!tag.hasNameForLinkage() || tag.getDeclContext()->getRedeclContext()->isFunctionOrMethod());
}

// Finds such types in all that a declaration's symbol spells out.
class Finder : public DynamicRecursiveASTVisitor {
 public:
  void add(Decl* declaration) {
    if (!seen.insert(declaration).second || isa<TranslationUnitDecl>(declaration)) return;
    if (auto* tag = dyn_cast<TagDecl>(declaration); tag && isNumberedByUse(*tag)) found.push_back(tag);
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

  llvm::SmallVector<TagDecl*> found;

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

// It has no directory, so that an object is the same wherever it is built.
static std::string nameByPlace(const TagDecl& tag) {
  const SourceManager& sources = tag.getASTContext().getSourceManager();
  std::string places;
  for (SourceLocation place = tag.getFirstDecl()->getInnerLocStart();;
       place = sources.getImmediateExpansionRange(place).getBegin()) {
    const SourceLocation spelled = sources.getSpellingLoc(place);
    if (const PresumedLoc at = sources.getPresumedLoc(spelled); at.isValid() && at.getFilename()[0] != '<')
      places +=
          (llvm::sys::path::filename(at.getFilename()) + ":" + Twine(at.getLine()) + ":" + Twine(at.getColumn())).str();
    if (place.isFileID()) break;
  }
  return (tag.getName() + "$" + llvm::utohexstr(llvm::xxh3_64bits(places) >> 16)).str();
}

// A new mangler counts from the start.
static std::string symbolOnDevice(GlobalDecl declaration, ASTContext& context) {
  const std::unique_ptr<MangleContext> mangler(context.getTargetInfo().getCXXABI().isMicrosoft()
                                                   ? context.createDeviceMangleContext(*context.getAuxTargetInfo())
                                                   : context.createMangleContext());
  std::string symbol;
  llvm::raw_string_ostream text(symbol);
  if (mangler->shouldMangleDeclName(cast<NamedDecl>(declaration.getDecl()))) mangler->mangleName(declaration, text);
  return symbol;
}

static std::string symbolWithPlaces(NamedDecl& declaration, ArrayRef<TagDecl*> types) {
  ASTContext& context = declaration.getASTContext();
  llvm::SmallVector<std::pair<TagDecl*, DeclarationName>> written;
  for (TagDecl* type : types) {
    const IdentifierInfo* name = &context.Idents.get(nameByPlace(*type));
    for (TagDecl* each : type->redecls()) {
      written.emplace_back(each, each->getDeclName());
      each->setDeclName(name);
    }
  }
  const auto* kernel = dyn_cast<FunctionDecl>(&declaration);
  const std::string symbol = symbolOnDevice(
      kernel ? GlobalDecl(kernel, KernelReferenceKind::Kernel) : GlobalDecl(cast<VarDecl>(&declaration)), context);
  for (const auto& [type, name] : llvm::reverse(written)) type->setDeclName(name);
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
  // Even a public template's symbol may have an unnamed enumeration, in a value or an expression. Clang writes "$_7".
  const bool isNumbered = StringRef(symbolWithPlaces(named, {})).contains("$_");
  if (!isNumbered && named.isExternallyVisible()) return;
  Finder types;
  types.add(&named);
  const std::string symbol = isNumbered || !types.found.empty() ? symbolWithPlaces(named, types.found) : "";
  if (symbol.empty()) return;
  ASTContext& context = named.getASTContext();
  if (owners.try_emplace(symbol, named.getCanonicalDecl()).first->second != named.getCanonicalDecl()) {
    DiagnosticsEngine& engine = context.getDiagnostics();
    engine.Report(named.getLocation(),
                  engine.getCustomDiagID(DiagnosticsEngine::Error,
                                         "two versions of %0 differ only in local or unnamed types that are written at "
                                         "one place; give those types names of their own"))
        << &named;
  }
  for (Decl* each : named.redecls()) each->addAttr(AsmLabelAttr::CreateImplicit(context, symbol));
}
}  // namespace warpcc::private_types
