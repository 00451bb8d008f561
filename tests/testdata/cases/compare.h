// Compares a kernel's results with a table, and names each that differs.
#pragma once
#include <iterator>
#include "check.h"

template <class T, size_t N> void expectSame(const T (&got)[N], const T (&want)[N]) {
  bool same = true;
  for (size_t i = 0; i < N; ++i)
    if (got[i] != want[i]) {
      std::fprintf(stderr, "result %zu is %lld, not %lld\n", i, (long long)got[i], (long long)want[i]);
      same = false;
    }
  EXPECT(same);
}
