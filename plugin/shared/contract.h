// What Go and the plugin say to each other. contract.go has Go's side.
#pragma once

#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"

namespace warpcc {
// Each is set by an argument "NAME" or "NAME=VALUE", after -plugin-arg-warpcc or in opt's "warpcc-PASS<...;...>".
struct Options {
  std::string summary;                        // the file for summary/agreement.cpp
  std::vector<std::string> libraries;         // bitcode for the calls that lowering adds; the first definition counts
  std::vector<std::string> muted;             // warnings of the plugin's own
  std::vector<std::string> warnings, errors;  // of sema/asked_warnings.h
  unsigned fastLongDouble = 0;                // the bits of long double, if it is to be computed in double
  bool wholeProgram = false, hiddenEntities = false, reversedArguments = false, strict = false;

  // The front end fills these in for the passes.
  std::vector<unsigned> constructors;  // priorities, in the order wanted
  std::vector<std::string> notes;      // comments for the PTX

  // Reports whether the argument is known.
  bool set(llvm::StringRef argument) {
    const auto [name, value] = argument.split('=');
    if (name == "summary") return summary = value, true;
    if (name == "library") return libraries.emplace_back(value), true;
    if (name == "mute") return muted.emplace_back(value), true;
    if (name == "warn") return warnings.emplace_back(value), true;
    if (name == "error") return errors.emplace_back(value), true;
    if (name == "fast-long-double") return !value.getAsInteger(10, fastLongDouble);
    if (name == "whole-program") return wholeProgram = true;
    if (name == "hidden-entities") return hiddenEntities = true;
    if (name == "reversed-arguments") return reversedArguments = true;
    if (name == "strict") return strict = true;
    if (name == "constructor") return !value.getAsInteger(10, constructors.emplace_back());
    if (name == "note") return notes.emplace_back(value), true;
    return false;
  }
};

namespace contract {
// A line that starts with this stands before each message of Clang's, and gives it as data. Tabs part its fields:
// the diagnostic's name, and then others that begin with one of the letters below. Texts are percent-encoded.
constexpr llvm::StringLiteral messageTag = "\x1ewarpcc\t";
constexpr char argumentField = 'a';   // a text, or the number that chooses among the message's wordings
constexpr char siteField = 's';       // "OFFSET:FILE" of the message's token, and then in each macro that it came from
constexpr char parameterField = 'p';  // likewise, for a macro's parameter that the token was given for

// The plugin's errors that Go answers.
struct OwnError {
  llvm::StringLiteral name, text;
};
constexpr OwnError asmObject{"warpcc_asm_object",
                             "asm operand of class type %0 needs a cast to the type of its constraint"};
constexpr OwnError notPrecompilable{"warpcc_not_precompilable", "a precompiled header would change this: %0"};
constexpr OwnError ownErrors[] = {asmObject, notPrecompilable};

// The numbers of __device__ lambdas start after this. Plain ones keep those that the host compiler gives them too.
constexpr unsigned lambdaNumberBase = 100000;

// A comment in the PTX: this, a kernel's symbol, ": ", a count of threads, and maybe orMore.
constexpr llvm::StringLiteral largestBlock = "largest block of ", orMore = " or more";
}  // namespace contract
}  // namespace warpcc
