// Gives each of Clang's messages as data too, so that Go knows it by its name and place and not by its wording.
// shared/contract.h has the form.

#include "clang/AST/Decl.h"
#include "clang/Basic/AllDiagnostics.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"
#include "sema/extensions.h"
#include "shared/spaces.h"

namespace warpcc::message_tags {
using namespace clang;

// The names lie in one string, which costs nothing to load.
constexpr char names[] =
#define DIAG(NAME, ...) #NAME " "
#include "sema/diagnostic_kinds.def"
#undef DIAG
    ;

constexpr uint16_t numbers[] = {
#define DIAG(NAME, ...) diag::NAME,
#include "sema/diagnostic_kinds.def"
#undef DIAG
};

static StringRef nameOf(const Diagnostic& message) {
  StringRef rest = names;
  for (const unsigned number : numbers) {
    const auto [name, others] = rest.split(' ');
    if (number == message.getID()) return name;
    rest = others;
  }
  const StringRef text = message.getDiags()->getDiagnosticIDs()->getDescription(message.getID());
  for (const contract::OwnError& own : contract::ownErrors)
    if (own.text == text) return own.name;
  return {};
}

static void writeField(raw_ostream& out, char kind, const Twine& text) {
  out << '\t' << kind;
  for (const unsigned char byte : text.str())
    if (byte < ' ' || byte == '%')
      out << '%' << llvm::hexdigit(byte >> 4) << llvm::hexdigit(byte & 15);
    else
      out << byte;
}

static std::string argumentOf(const Diagnostic& message, unsigned index) {
  switch (message.getArgKind(index)) {
    case DiagnosticsEngine::ak_std_string:
      return message.getArgStdStr(index);
    case DiagnosticsEngine::ak_c_string:
      return message.getArgCStr(index) ? message.getArgCStr(index) : "";
    case DiagnosticsEngine::ak_sint:
      return std::to_string(message.getArgSInt(index));
    case DiagnosticsEngine::ak_uint:
      return std::to_string(message.getArgUInt(index));
    case DiagnosticsEngine::ak_tokenkind:
      return tok::getTokenName(static_cast<tok::TokenKind>(message.getRawArg(index)));
    case DiagnosticsEngine::ak_identifierinfo:
      return message.getArgIdentifier(index) ? message.getArgIdentifier(index)->getName().str() : "";
    case DiagnosticsEngine::ak_declarationname:
      return DeclarationName::getFromOpaqueInteger(message.getRawArg(index)).getAsString();
    case DiagnosticsEngine::ak_nameddecl:
      return reinterpret_cast<const NamedDecl*>(message.getRawArg(index))->getNameAsString();
    case DiagnosticsEngine::ak_qualtype: {
      const QualType type = QualType::getFromOpaquePtr(reinterpret_cast<void*>(message.getRawArg(index)));
      if (type.isNull()) return "";
      if (type->isVoidType()) return "void";
      if (type->isVoidPointerType()) return "void *";
      if (type->isFunctionType() || type->isFunctionPointerType()) return "()";
      const TagDecl* tag = type->getAsTagDecl();
      return tag ? tag->getNameAsString() : "";
    }
    default:
      return "";
  }
}

// A site is where the token is written, whatever #line says.
static void writeSite(raw_ostream& out, char kind, SourceLocation place, const SourceManager& sources) {
  const auto [file, offset] = sources.getDecomposedSpellingLoc(place);
  if (const OptionalFileEntryRef entry = sources.getFileEntryRefForID(file))
    writeField(out, kind, Twine(offset) + ":" + entry->getName());
}

static void writeSites(raw_ostream& out, SourceLocation place, const SourceManager& sources) {
  writeSite(out, contract::siteField, sources.getFileLoc(place), sources);
  llvm::SmallVector<std::pair<char, SourceLocation>> inMacros;
  while (place.isMacroID()) {
    const bool isArgument = sources.isMacroArgExpansion(place);
    const SourceLocation inBody = isArgument ? sources.getImmediateExpansionRange(place).getBegin() : place;
    inMacros.emplace_back(isArgument ? contract::parameterField : contract::siteField, inBody);
    place = sources.getImmediateMacroCallerLoc(place);
    if (place.isFileID()) place = sources.getImmediateMacroCallerLoc(inBody);
  }
  for (const auto [kind, inBody] : llvm::reverse(inMacros)) writeSite(out, kind, inBody, sources);
}

static void writeFunction(raw_ostream& out, const Sema& sema) {
  const FunctionDecl* outermost = nullptr;
  for (const DeclContext* scope = sema.CurContext; scope; scope = scope->getLexicalParent())
    if (const auto* function = dyn_cast<FunctionDecl>(scope)) outermost = function;
  if (!outermost) return;
  const FunctionDecl* pattern = outermost->getTemplateInstantiationPattern();
  const SourceLocation name = (pattern ? pattern : outermost)->getLocation();
  const SourceManager& sources = sema.getSourceManager();
  const SourceLocation place =
      sources.isMacroArgExpansion(name) ? sources.getImmediateExpansionRange(name).getBegin() : name;
  if (pattern || outermost->isDependentContext())
    writeSite(out, pattern ? contract::instanceField : contract::templateField, place, sources);
  if (!isKernel(outermost) && !outermost->hasAttr<CUDADeviceAttr>())
    writeSite(out, contract::hostFunctionField, place, sources);
}

class Tagger : public DiagnosticConsumer {
 public:
  explicit Tagger(CompilerInstance& compiler)
      : compiler(compiler),
        next(compiler.getDiagnostics().getClient()),
        owned(compiler.getDiagnostics().takeClient()) {}

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& message) override {
    std::string line;
    llvm::raw_string_ostream out(line);
    out << contract::messageTag << nameOf(message);
    for (unsigned index = 0; index < message.getNumArgs(); ++index)
      writeField(out, contract::argumentField, argumentOf(message, index));
    if (message.hasSourceManager() && message.getLocation().isValid())
      writeSites(out, message.getLocation(), message.getSourceManager());
    if (level >= DiagnosticsEngine::Error && compiler.hasSema() && diag::DIAG_START_AST <= message.getID() &&
        message.getID() < diag::DIAG_START_ANALYSIS)
      writeFunction(out, compiler.getSema());
    llvm::errs() << line + "\n";
    DiagnosticConsumer::HandleDiagnostic(level, message);
    next->HandleDiagnostic(level, message);
  }

  void BeginSourceFile(const LangOptions& language, const Preprocessor* preprocessor) override {
    next->BeginSourceFile(language, preprocessor);
  }
  void EndSourceFile() override { next->EndSourceFile(); }

 private:
  CompilerInstance& compiler;
  DiagnosticConsumer* next;
  std::unique_ptr<DiagnosticConsumer> owned;
};

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  compiler.getDiagnostics().setClient(new Tagger(compiler));
  return nullptr;
}
}  // namespace warpcc::message_tags
