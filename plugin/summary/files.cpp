// Stands between Clang and the disk. It gives Clang the repaired copies of files, gives a precompiled header's files
// the names that the user spelled, and writes down what the pass has read and looked for in vain.

#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "shared/digest.h"
#include "summary/extensions.h"

namespace warpcc::files {
using namespace clang;
namespace vfs = llvm::vfs;

// The entries of the list that shared/contract.h describes, each once.
class Reads {
 public:
  void add(char kind, const Twine& text) {
    if (const auto [entry, isNew] = seen.insert((Twine(kind) + text).str()); isNew) (list += entry->getKey()) += '\0';
  }

  const std::string& text() const { return list; }

 private:
  llvm::StringSet<> seen;
  std::string list;
};

// A copy that has its original's name and identity.
class StandIn : public vfs::File {
 public:
  StandIn(std::unique_ptr<vfs::File> copy, vfs::Status seen) : copy(std::move(copy)), seen(std::move(seen)) {}

  llvm::ErrorOr<vfs::Status> status() override { return seen; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const Twine& name, int64_t size, bool isTerminated,
                                                               bool isVolatile) override {
    return copy->getBuffer(name, size, isTerminated, isVolatile);
  }
  std::error_code close() override { return copy->close(); }

 private:
  std::unique_ptr<vfs::File> copy;
  vfs::Status seen;
};

class Disk : public vfs::ProxyFileSystem {
 public:
  using ProxyFileSystem::ProxyFileSystem;

  Reads reads;

  // A file is known by its identity, so that every path to it leads to the copy.
  void replace(StringRef original, StringRef copy) {
    if (const auto found = getUnderlyingFS().status(original)) copies[found->getUniqueID()] = copy;
  }

  StringRef copyOf(llvm::sys::fs::UniqueID file) const {
    const auto found = copies.find(file);
    return found == copies.end() ? StringRef() : found->second;
  }

  // A precompiled header stores a name made absolute, and without "./".
  void spellAs(StringRef built, StringRef spelled) {
    llvm::SmallString<256> stored(built);
    makeAbsolute(stored);
    llvm::sys::path::remove_dots(stored);
    spellings.try_emplace(stored, spelled);
  }

  llvm::ErrorOr<vfs::Status> status(const Twine& path) override {
    auto found = getUnderlyingFS().status(path);
    if (!found) {
      reads.add(contract::missingEntry, path);
      return found;
    }
    if (const StringRef copy = copyOf(found->getUniqueID()); !copy.empty())
      if (const auto repaired = getUnderlyingFS().status(copy))
        found = vfs::Status::copyWithNewSize(*found, repaired->getSize());
    if (const auto spelled = spellings.find(found->getName()); spelled != spellings.end()) {
      found = vfs::Status::copyWithNewName(*found, spelled->second);
      found->ExposesExternalVFSPath = true;
    }
    return found;
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine& path) override {
    auto file = getUnderlyingFS().openFileForRead(path);
    if (!file) reads.add(contract::missingEntry, path);
    if (!file || copies.empty()) return file;
    const auto original = (*file)->status();
    if (!original || copyOf(original->getUniqueID()).empty()) return file;
    auto copy = getUnderlyingFS().openFileForRead(copyOf(original->getUniqueID()));
    const auto repaired = copy ? (*copy)->status() : copy.getError();
    if (!repaired) return repaired.getError();
    return std::make_unique<StandIn>(std::move(*copy), vfs::Status::copyWithNewSize(*original, repaired->getSize()));
  }

 private:
  std::map<llvm::sys::fs::UniqueID, std::string> copies;
  llvm::StringMap<std::string> spellings;
};

class Watcher : public PPCallbacks {
 public:
  Watcher(Disk& disk, SourceManager& sources) : disk(disk), sources(sources) {}

 private:
  void addFile(OptionalFileEntryRef file, SrcMgr::CharacteristicKind kind, std::optional<StringRef> text = {}) {
    if (!file) return;
    const std::string hash = text && disk.copyOf(file->getUniqueID()).empty() ? digestOf(*text) : "";
    disk.reads.add(SrcMgr::isSystem(kind) ? contract::systemFileEntry : contract::fileEntry,
                   hash + ":" + file->getNameAsRequested());  // spellAs is for the header's own includes only
  }

  // Clang names a file as it was first spelled, but a depfile has each spelling.
  void InclusionDirective(SourceLocation, const Token&, StringRef name, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module*, bool,
                          SrcMgr::CharacteristicKind) override {
    disk.reads.add(contract::nameEntry, name);
    included = file;
  }

  void LexedFileChanged(FileID file, LexedFileChangeReason reason, SrcMgr::CharacteristicKind kind, FileID,
                        SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile)
      addFile(std::exchange(included, std::nullopt), kind, sources.getBufferDataOrNone(file));
  }

  void FileSkipped(const FileEntryRef& file, const Token&, SrcMgr::CharacteristicKind kind) override {
    addFile(file, kind);
    included = std::nullopt;
  }

  void HasInclude(SourceLocation, StringRef name, bool, OptionalFileEntryRef file,
                  SrcMgr::CharacteristicKind kind) override {
    disk.reads.add(contract::nameEntry, name);
    addFile(file, kind);
  }

  void HasEmbed(SourceLocation, StringRef, bool, OptionalFileEntryRef file) override { addFile(file, SrcMgr::C_User); }

  void EmbedDirective(SourceLocation, StringRef, bool, OptionalFileEntryRef file,
                      const LexEmbedParametersResult&) override {
    const auto text = file ? sources.getMemoryBufferForFileOrNone(*file) : std::nullopt;
    addFile(file, SrcMgr::C_User, text ? std::optional(text->getBuffer()) : std::nullopt);
  }

  void MacroExpands(const Token& name, const MacroDefinition& macro, SourceRange, const MacroArgs*) override {
    if (!macro.getMacroInfo() || !macro.getMacroInfo()->isBuiltinMacro()) return;
    const StringRef word = name.getIdentifierInfo()->getName();
    if (llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__", "__BASE_FILE__"}, word))
      disk.reads.add(contract::volatileEntry, word);
  }

  Disk& disk;
  SourceManager& sources;
  OptionalFileEntryRef included;
};

class Consumer : public ASTConsumer {
 public:
  Consumer(CompilerInstance& compiler, Disk& disk, const Options& options)
      : compiler(compiler), disk(disk), options(options) {}

 private:
  void HandleTranslationUnit(ASTContext& context) override {
    // Clang dropped those that do not exist before the plugin was there to see it.
    for (const HeaderSearchOptions::Entry& directory : compiler.getHeaderSearchOpts().UserEntries)
      if (disk.status(directory.Path)) disk.reads.add(contract::searchEntry, directory.Path);
    disk.reads.add(contract::gpusEntry, Twine(options.sameBefore) + " " + Twine(options.sameBeyondPrelude));
    for (const std::string& word : options.usedWords) disk.reads.add(contract::usedEntry, word);
    for (const std::string& meaning : options.meanings) disk.reads.add(contract::meaningEntry, meaning);
    if (isPrecompiling(compiler))
      for (const auto& word : context.Idents) disk.reads.add(contract::wordEntry, word.getKey());
    for (const std::string& macro : options.idleMacros) disk.reads.add(contract::idleEntry, macro);
    for (const std::string& text : options.fixedPaths) disk.reads.add(contract::fixedEntry, text);
    writeFile(context.getDiagnostics(), options.reads, disk.reads.text());
  }

  CompilerInstance& compiler;
  Disk& disk;
  const Options& options;
};

// Clang has opened the source already, so it gets a second entry with other contents.
static void replaceSource(CompilerInstance& compiler, FileEntryRef seenAs, StringRef contents) {
  auto text = compiler.getVirtualFileSystem().getBufferForFile(contents);
  if (!text) return reportFailure(compiler.getDiagnostics(), "cannot read " + contents);
  SourceManager& sources = compiler.getSourceManager();
  sources.overrideFileContents(seenAs, llvm::MemoryBuffer::getMemBufferCopy((*text)->getBuffer(), seenAs.getName()));
  sources.setMainFileID(sources.createFileID(seenAs, SourceLocation(), SrcMgr::C_User));
}

std::unique_ptr<ASTConsumer> install(CompilerInstance& compiler, Options& options) {
  FileManager& manager = compiler.getFileManager();
  SourceManager& sources = compiler.getSourceManager();
  const auto disk = llvm::makeIntrusiveRefCnt<Disk>(manager.getVirtualFileSystemPtr());
  manager.setVirtualFileSystem(disk);
  for (const auto [original, copy] : llvm::zip(options.originals, options.copies)) disk->replace(original, copy);
  if (const OptionalFileEntryRef source = sources.getFileEntryRefForID(sources.getMainFileID())) {
    if (!options.seenAs.empty())
      replaceSource(compiler, manager.getVirtualFileRef(options.seenAs, source->getSize(), 0), source->getName());
    else if (const StringRef copy = disk->copyOf(source->getUniqueID()); !copy.empty())
      replaceSource(compiler, *source, copy);
  }
  for (const std::string& list : options.spellings)
    if (const auto text = llvm::MemoryBuffer::getFile(list))
      for (StringRef built, spelled, rest = (*text)->getBuffer(); !rest.empty();) {
        std::tie(built, rest) = rest.split('\0');
        std::tie(spelled, rest) = rest.split('\0');
        // Looked up first under this name, it keeps this directory for its own includes.
        if (manager.getOptionalFileRef(spelled)) disk->spellAs(built, spelled);
        if (built != spelled) options.moved.emplace(built, spelled);
      }
  if (options.reads.empty()) return nullptr;
  compiler.getPreprocessor().addPPCallbacks(std::make_unique<Watcher>(*disk, sources));
  return std::make_unique<Consumer>(compiler, *disk, options);
}
}  // namespace warpcc::files
