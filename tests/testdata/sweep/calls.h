// Starts the generated source, which nvcc and warpcc both compile.
#include "headers.h"
#include "inputs.h"

using namespace nvcuda::wmma;

namespace SIDE {
// The comma operator catches a result, and lets a void call through.
struct Result {
  Bytes bytes = {};
};
template <class T>
__host__ __device__ Result operator,(T value, Result result) {
  if constexpr (std::is_floating_point_v<T>)
    if (value != value) return Result{{{~0ull}}};  // a NaN's payload is not promised
  memcpy(&result.bytes, &value, sizeof value);
  return result;
}
}  // namespace SIDE

#define CALL(slot, call, ...)                                 \
  static_assert(std::is_same_v<decltype(call), __VA_ARGS__>); \
  in.finish(slot, (call, Result()).bytes)
