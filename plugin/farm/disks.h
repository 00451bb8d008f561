// A disk that writes down its answers, and one that gives such answers again on another machine. Paths are never
// interpreted, so links, ".." and the current directory mean on a worker what they meant where they were recorded.
#pragma once

#include <map>

#include "farm/trace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "shared/digest.h"

namespace warpcc::farm {
using llvm::ErrorOr;
using llvm::StringRef;
using llvm::Twine;
namespace vfs = llvm::vfs;
namespace fs = llvm::sys::fs;
using Buffer = ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>;

class OpenFile : public vfs::File {
 public:
  OpenFile(vfs::Status found, std::function<Buffer()> read) : found(std::move(found)), read(std::move(read)) {}

  ErrorOr<vfs::Status> status() override { return found; }
  Buffer getBuffer(const Twine&, int64_t, bool, bool) override { return read(); }
  std::error_code close() override { return {}; }

 private:
  vfs::Status found;
  std::function<Buffer()> read;
};

class Answers {
 public:
  virtual ~Answers() = default;
  virtual ErrorOr<vfs::Status> status(StringRef path) = 0;
  virtual Buffer read(StringRef path) = 0;
};

class RealAnswers : public Answers {
  ErrorOr<vfs::Status> status(StringRef path) override { return vfs::getRealFileSystem()->status(path); }
  Buffer read(StringRef path) override { return llvm::MemoryBuffer::getFile(path); }
};

// The contents lie in one directory, each named by its hash. What the trace lacks is missing.
class RecordedAnswers : public Answers {
 public:
  RecordedAnswers(StringRef trace, StringRef directory) {
    for (StringRef entry : llvm::split(trace, '\0')) {
      const auto field = [&] {
        const StringRef first = entry.split(':').first;
        entry = entry.split(':').second;
        return first;
      };
      const auto number = [&] {
        uint64_t value = 0;
        field().getAsInteger(10, value);
        return value;
      };
      const char kind = entry.empty() ? 0 : entry.front();
      entry = entry.substr(1);
      if (kind == Trace::Contents) {
        const StringRef hash = field();
        contents[entry] = (directory + "/" + hash).str();
      } else if (kind == Trace::File || kind == Trace::Directory) {
        const uint64_t identity = number(), size = kind == Trace::File ? number() : 0;
        const auto type = kind == Trace::File ? fs::file_type::regular_file : fs::file_type::directory_file;
        found[entry] = vfs::Status(entry, fs::UniqueID(1, identity + 1), {}, 0, 0, size, type, fs::all_all);
      }
    }
  }

 private:
  ErrorOr<vfs::Status> status(StringRef path) override {
    const auto at = found.find(path);
    if (at == found.end()) return std::errc::no_such_file_or_directory;
    return at->second;
  }

  Buffer read(StringRef path) override { return llvm::MemoryBuffer::getFile(contents.lookup(path)); }

  llvm::StringMap<vfs::Status> found;
  llvm::StringMap<std::string> contents;
};

class TracedDisk : public vfs::FileSystem {
 public:
  TracedDisk(std::unique_ptr<Answers> answers, Trace& trace) : answers(std::move(answers)), trace(trace) {}

  ErrorOr<vfs::Status> status(const Twine& asked) override {
    const std::string path = asked.str();
    auto found = answers->status(path);
    if (StringRef(path).starts_with(nowhere)) trace.add(Trace::Unfit, "it asks for the current directory");
    if (!found) {
      if (found.getError() != std::errc::no_such_file_or_directory && found.getError() != std::errc::not_a_directory)
        trace.add(Trace::Unfit, path + " cannot be reached");
      trace.add(Trace::Missing, path);
      return found;
    }
    const size_t identity = identities.try_emplace(found->getUniqueID(), identities.size()).first->second;
    if (found->isDirectory())
      trace.add(Trace::Directory, Twine(identity) + ":" + path);
    else if (found->isRegularFile())
      trace.add(Trace::File, Twine(identity) + ":" + Twine(found->getSize()) + ":" + path);
    else
      trace.add(Trace::Unfit, path + " is no plain file");
    return found;
  }

  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine& asked) override {
    const auto found = status(asked);
    if (!found) return found.getError();
    return std::make_unique<OpenFile>(*found, [this, path = asked.str()] {
      Buffer text = answers->read(path);
      trace.add(Trace::Contents, (text ? digestOf((*text)->getBuffer()) : "") + ":" + path);
      return text;
    });
  }

  vfs::directory_iterator dir_begin(const Twine& path, std::error_code& failure) override {
    trace.add(Trace::Unfit, "it lists " + path);
    return vfs::getRealFileSystem()->dir_begin(path, failure);
  }

  std::error_code getRealPath(const Twine& path, llvm::SmallVectorImpl<char>& real) override {
    trace.add(Trace::Unfit, "it asks for the real name of " + path);
    return vfs::getRealFileSystem()->getRealPath(path, real);
  }

  ErrorOr<std::string> getCurrentWorkingDirectory() const override { return nowhere.str(); }
  std::error_code setCurrentWorkingDirectory(const Twine&) override {
    trace.add(Trace::Unfit, "it changes the current directory");
    return {};
  }

 private:
  static constexpr llvm::StringLiteral nowhere = "/warpcc-current-directory";

  std::unique_ptr<Answers> answers;
  Trace& trace;
  std::map<fs::UniqueID, size_t> identities;
};
}  // namespace warpcc::farm
