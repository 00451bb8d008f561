// What Go and the plugin say to each other. contract.go has Go's side.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"

namespace warpcc {
// Each is set by an argument "NAME" or "NAME=VALUE", after -plugin-arg-warpcc or in opt's "warpcc-PASS<...;...>".
struct Options {
  std::string summary;                         // the file for summary/agreement.cpp
  std::string reads;                           // the file for the list of what was read
  std::string seenAs;                          // the name that the source is to have
  std::string ownHeaders;                      // the directory of those whose lines are charged to their callers
  std::vector<std::string> originals, copies;  // each copy stands in for its original
  // Files that list a precompiled header's files, each by its name there and its name here. Names end in NUL.
  std::vector<std::string> spellings;
  std::vector<std::string> undefined;         // macros of a precompiled header's command that this one lacks
  bool survey = false;                        // whether to list the fixed paths of a precompiled header
  std::vector<std::string> libraries;         // bitcode for the calls that lowering adds; the first definition counts
  std::vector<std::string> muted;             // warnings of the plugin's own
  unsigned fastLongDouble = 0;                // the bits of long double, if it is to be computed in double
  std::vector<std::string> warnings, errors;  // of sema/asked_warnings.h
  bool wholeProgram = false, hiddenEntities = false, reversedArguments = false, strict = false;

  // For pipeline/hand_over.cpp.
  std::string save, load, digest, pieces, outline;  // files
  std::vector<std::string> known;                   // the digests at which to stop
  bool stop = false;

  // The front end fills this in for the passes.
  std::vector<std::string> notes;  // comments for the PTX
  std::string gpu;                 // for a module that is loaded, which may have been made for an earlier one

  std::map<std::string, std::string, std::less<>> moved;  // of the spellings, those that differ

  // For the list of what was read.
  unsigned sameBefore = 0;         // the least greater __CUDA_ARCH__ with which the source could read otherwise
  unsigned sameBeyondPrelude = 0;  // likewise, if a precompiled prelude's own conditionals are left out
  std::vector<std::string> fixedPaths, idleMacros, meanings, usedWords;

  // Reports whether the argument is known.
  bool set(llvm::StringRef argument) {
    const auto [name, value] = argument.split('=');
    if (name == "summary") return summary = value, true;
    if (name == "reads") return reads = value, true;
    if (name == "seen-as") return seenAs = value, true;
    if (name == "own-headers") return ownHeaders = value, true;
    if (name == "original") return originals.emplace_back(value), true;
    if (name == "copy") return copies.emplace_back(value), true;
    if (name == "spellings") return spellings.emplace_back(value), true;
    if (name == "undefine") return undefined.emplace_back(value), true;
    if (name == "survey") return survey = true;
    if (name == "library") return libraries.emplace_back(value), true;
    if (name == "mute") return muted.emplace_back(value), true;
    if (name == "warn") return warnings.emplace_back(value), true;
    if (name == "error") return errors.emplace_back(value), true;
    if (name == "fast-long-double") return !value.getAsInteger(10, fastLongDouble);
    if (name == "whole-program") return wholeProgram = true;
    if (name == "hidden-entities") return hiddenEntities = true;
    if (name == "reversed-arguments") return reversedArguments = true;
    if (name == "strict") return strict = true;
    if (name == "save") return save = value, true;
    if (name == "load") return load = value, true;
    if (name == "digest") return digest = value, true;
    if (name == "outline") return outline = value, true;
    if (name == "pieces") return pieces = value, true;
    if (name == "known") return known.emplace_back(value), true;
    if (name == "stop") return stop = true;
    if (name == "note") return notes.emplace_back(value), true;
    return false;
  }
};

namespace contract {
// For sema/host_identity.cpp, each of GCC's macros is defined under its name with this prefix, and so is asGCCMacro.
// The directories of our headers and of the toolkit's come as --system-header-prefix, which -E keeps too.
constexpr llvm::StringLiteral otherIdentityPrefix = "__WARPCC_OTHER", asGCCMacro = "__WARPCC_AS_GCC__";

// A line that starts with this stands before each message of Clang's, and gives it as data. Tabs part its fields:
// the diagnostic's name, and then others that begin with one of the letters below. Texts are percent-encoded.
constexpr llvm::StringLiteral messageTag = "\x1ewarpcc\t";
constexpr char argumentField = 'a';  // a text, or the number that chooses among the message's wordings
// The site of the name of the outermost function that an error of meaning arose in.
constexpr char templateField = 't';      // if it is a template that is being read
constexpr char instanceField = 'i';      // if it is being instantiated
constexpr char hostFunctionField = 'h';  // also, if it is for the host alone
constexpr char siteField = 's';       // "OFFSET:FILE" of the message's token, and then in each macro that it came from
constexpr char parameterField = 'p';  // likewise, for a macro's parameter that the token was given for

// The list of what was read has entries that begin with one of these letters, and end in NUL.
constexpr char fileEntry = 'f',
               systemFileEntry = 's';  // "HASH:PATH"; the hash, of the bytes that were read, may be empty
constexpr char missingEntry = 'm';     // a path that was tried in vain
constexpr char nameEntry = 'n';        // a header's name as it was asked for
constexpr char searchEntry = 'd';      // a directory of the search path
constexpr char volatileEntry = 'v';    // a macro that was expanded, and whose value is not the files' alone
constexpr char gpusEntry = 'g';        // Options::sameBefore and sameBeyondPrelude, parted by a space
constexpr char usedEntry = 'u';        // an identifier whose meaning a GPU's pass rests on
constexpr char meaningEntry = 'p';     // "DIGEST:NAME" of all that a GPU's prelude says about a name; NAME may be empty
constexpr char wordEntry = 'w';        // an identifier that occurred in a header that is being precompiled
constexpr char idleEntry = 'i';        // a macro of the command that such a header has left alone
constexpr char fixedEntry = 'x';       // a text in a precompiled header that may hold a path, which cannot be changed

// The file of pieces has for each a line, "DIGEST SIZE", and then that many bytes of bitcode.

// The plugin's errors that Go answers.
struct OwnError {
  llvm::StringLiteral name, text;
  bool isFatal = false;  // the pass is to run again, so this one may as well hurry
};
constexpr OwnError asmObject{"warpcc_asm_object",
                             "asm operand of class type %0 needs a cast to the type of its constraint"};
constexpr OwnError notPrecompilable{"warpcc_not_precompilable", "the leading includes cannot be precompiled: %0", true};
constexpr OwnError ownErrors[] = {asmObject, notPrecompilable};

// The numbers of __device__ lambdas start after this. Plain ones keep those that the host compiler gives them too.
constexpr unsigned lambdaNumberBase = 100000;

// A comment in the PTX: this, a kernel's symbol, ": ", a count of threads, and maybe orMore.
constexpr llvm::StringLiteral largestBlock = "largest block of ", orMore = " or more";
}  // namespace contract
}  // namespace warpcc
