// A header must take the same branches in a .cu file as in the .cpp files that GCC compiles, or its types differ
// between them. So the user's files see GCC's identifying macros. The C and C++ libraries, the toolkit and our own
// headers see Clang's, since under GCC's they would use what only GCC has, and their types are the same for both.
//
// The definitions that are not in force lie in macros too, so a precompiled header stores all the state there is.

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Pragma.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "sema/extensions.h"
#include "shared/clang_internals.h"

namespace warpcc::host_identity {
using namespace clang;

constexpr llvm::StringLiteral names[] = {
    contract::asGCCMacro, "__GNUC__",          "__GNUC_MINOR__",       "__GNUC_PATCHLEVEL__",
    "__GNUG__",           "__GXX_ABI_VERSION", "__VERSION__",          "__clang__",
    "__clang_major__",    "__clang_minor__",   "__clang_patchlevel__", "__clang_version__",
    "__llvm__",           "__CUDA__",
};

// GCC lacks these, and they change a type or how a function is called. Abseil and Protobuf ask for some.
constexpr llvm::StringLiteral clangsAttributes[] = {
    "clang",        "Clang",         "enable_if",     "ext_vector_type", "overloadable", "pass_object_size",
    "preserve_all", "preserve_most", "preserve_none", "regcall",         "swiftcall",    "trivial_abi",
    "vectorcall"};

class Switcher : public PPCallbacks {
 public:
  explicit Switcher(Preprocessor& lexer) : lexer(lexer), sources(lexer.getSourceManager()) {}

  // Makes "__has_attribute" answer as GCC would.
  void see(const Token& token) {
    if (!isInQuery) return;
    isInQuery = !token.isOneOf(tok::r_paren, tok::eod);
    if (token.is(tok::identifier) &&
        llvm::is_contained(clangsAttributes, token.getIdentifierInfo()->getName().trim('_')))
      const_cast<Token&>(token).setIdentifierInfo(lexer.getIdentifierInfo("__warpcc_unknown"));
  }

 private:
  void MacroExpands(const Token& name, const MacroDefinition& macro, SourceRange, const MacroArgs*) override {
    if (macro.getMacroInfo()->isBuiltinMacro() && name.getIdentifierInfo()->getName().ends_with("_attribute"))
      isInQuery = lexer.isMacroDefined(contract::asGCCMacro);
  }

  void LexedFileChanged(FileID file, LexedFileChangeReason, SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (file.isInvalid() || isInLibrary(file) != lexer.isMacroDefined(contract::asGCCMacro)) return;
    const SourceLocation place = sources.getLocForStartOfFile(file);
    for (const StringRef text : names) {
      IdentifierInfo *name = lexer.getIdentifierInfo(text),
                     *other = lexer.getIdentifierInfo((contract::otherIdentityPrefix + text).str());
      const MacroInfo *was = lexer.getMacroInfo(name), *willBe = lexer.getMacroInfo(other);
      define(name, willBe, place);
      define(other, was, place);
    }
  }

  void define(IdentifierInfo* name, const MacroInfo* model, SourceLocation place) {
    if (!model) {
      if (lexer.isMacroDefined(name))
        lexer.appendMacroDirective(name, new (lexer.getPreprocessorAllocator()) UndefMacroDirective(place));
      return;
    }
    MacroInfo* copy = lexer.AllocateMacroInfo(model->getDefinitionLoc());
    copy->setDefinitionEndLoc(model->getDefinitionEndLoc());
    copy->setTokens(model->tokens(), lexer.getPreprocessorAllocator());
    // A precompiled header leaves out a definition that seems to come from the command line.
    lexer.appendDefMacroDirective(name, copy, place);
  }

  // What a library includes is part of it.
  bool isInLibrary(FileID file) {
    if (const auto found = known.find(file); found != known.end()) return found->second;
    const SourceLocation included = sources.getIncludeLoc(file);
    const OptionalFileEntryRef entry = sources.getFileEntryRefForID(file);
    const bool result = included.isValid() && (isInLibrary(sources.getFileID(sources.getExpansionLoc(included))) ||
                                               (entry && (isLibrarys(entry->getName()) || isCCCLs(entry->getName()))));
    return known[file] = result;
  }

  bool isLibrarys(StringRef path) const {
    const HeaderSearchOptions& search = lexer.getHeaderSearchInfo().getHeaderSearchOpts();
    if (path.contains("/include/c++/") || path.contains("/c++/v1/") || path.starts_with(search.ResourceDir) ||
        llvm::any_of(search.SystemHeaderPrefixes, [&](const auto& own) { return path.starts_with(own.Prefix); }))
      return true;
    // Other libraries have folders of their own beside the C library's headers.
    return llvm::any_of(search.UserEntries, [&](const HeaderSearchOptions::Entry& directory) {
      StringRef name = path;
      if (directory.Group != frontend::ExternCSystem || !name.consume_front(directory.Path + "/")) return false;
      const auto [folder, rest] = name.split('/');
      return rest.empty() || llvm::is_contained({"bits", "c++", "gnu", "sys"}, folder);
    });
  }

  // Many projects bring a CCCL of their own, which must see what the toolkit's does. A file shows each of its parts.
  bool isCCCLs(StringRef path) {
    constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> parts[] = {
        {"cuda/", "std/detail/__config"}, {"nv/", "target"}, {"cub/", "version.cuh"}, {"thrust/", "version.h"}};
    for (const auto& [folder, sign] : parts)
      for (size_t start = path.find(folder); start != StringRef::npos; start = path.find(folder, start + 1)) {
        if (start > 0 && path[start - 1] != '/') continue;
        const StringRef root = path.take_front(start + folder.size());
        const auto [answer, isNew] = cccl.try_emplace(root);
        if (isNew) answer->second = lexer.getFileManager().getVirtualFileSystem().exists(root + sign);
        if (answer->second) return true;
      }
    return false;
  }

  Preprocessor& lexer;
  SourceManager& sources;
  llvm::DenseMap<FileID, bool> known;
  llvm::StringMap<bool> cccl;
  bool isInQuery = false;
};

static void start(Preprocessor& lexer) {
  const std::string wanted = (contract::otherIdentityPrefix + contract::asGCCMacro).str();
  if (!llvm::is_contained(llvm::make_first_range(lexer.getPreprocessorOpts().Macros), wanted)) return;
  auto switcher = std::make_unique<Switcher>(lexer);
  clang_internals::watchTokens(lexer, [watcher = switcher.get()](const Token& token) { watcher->see(token); });
  lexer.addPPCallbacks(std::move(switcher));
}

// The prelude has this pragma, because under -E and -M Clang runs no other part of a plugin.
struct StartPragma : PragmaHandler {
  StartPragma() : PragmaHandler("warpcc_host_identity") {}
  void HandlePragma(Preprocessor& lexer, PragmaIntroducer, Token&) override { start(lexer); }
};

static PragmaHandlerRegistry::Add<StartPragma> registration("warpcc_host_identity",
                                                            "shows GCC's macros to the user's files");

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options&) {
  if (isBehindPrecompiled(compiler)) start(compiler.getPreprocessor());
  return nullptr;
}
}  // namespace warpcc::host_identity
