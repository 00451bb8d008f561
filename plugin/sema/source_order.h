// Says which of two places comes first in a source.
#pragma once

#include "clang/Basic/SourceManager.h"

namespace warpcc {
// Clang's own comparison does not know that one precompiled header follows another.
inline bool isBefore(clang::SourceLocation first, clang::SourceLocation second, const clang::SourceManager& sources) {
  if (first.isInvalid() || second.isInvalid()) return first.isInvalid() && second.isValid();  // what is built in
  if (sources.getExpansionLoc(first) == sources.getExpansionLoc(second))
    return sources.isBeforeInTranslationUnit(first, second);
  first = sources.getExpansionLoc(first);
  second = sources.getExpansionLoc(second);
  const bool isFirstLoaded = sources.isLoadedSourceLocation(first);
  if (isFirstLoaded != sources.isLoadedSourceLocation(second)) return isFirstLoaded;
  if (isFirstLoaded && sources.getUniqueLoadedASTFileID(first) != sources.getUniqueLoadedASTFileID(second))
    return second < first;  // they are loaded from the top down
  return sources.isBeforeInTranslationUnit(first, second);
}
}  // namespace warpcc
