#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace warpcc {
// The same text as Go's cache gives for these bytes.
inline std::string digestOf(llvm::StringRef bytes) {
  const llvm::XXH128_hash_t bits = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(bits.high64, true, 16) + llvm::utohexstr(bits.low64, true, 16);
}
}  // namespace warpcc
