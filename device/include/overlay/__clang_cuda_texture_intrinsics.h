// Clang's header spells out every texture and surface instruction, and is a third of the time that
// the prelude takes to parse. Ours composes only those that a kernel uses, which needs C++17.
#pragma clang system_header

#if __cplusplus >= 201703L
#include "../cuda/texture.h"
#else
#include_next <__clang_cuda_texture_intrinsics.h>
#endif
