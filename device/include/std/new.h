// Clang gives the device no operator new for over-aligned types. The device's malloc aligns to 16
// bytes, so these take more and keep the block's address just below the object.
#ifdef __cpp_aligned_new
__device__ inline void* operator new(size_t __size, std::align_val_t __alignment) {
  const size_t __step = size_t(__alignment) < 16 ? 16 : size_t(__alignment);
  char* __block = __size + __step < __size ? nullptr : (char*)::malloc(__size + __step);
  if (!__block) return nullptr;
  char* __object = __block + __step - size_t(__block) % __step;
  ((void**)__object)[-1] = __block;
  return __object;
}
__device__ inline void operator delete(void* __object, std::align_val_t) noexcept {
  if (__object) ::free(((void**)__object)[-1]);
}

__device__ inline void* operator new[](size_t __size, std::align_val_t __alignment) {
  return ::operator new(__size, __alignment);
}
__device__ inline void* operator new(size_t __size, std::align_val_t __alignment, const std::nothrow_t&) noexcept {
  return ::operator new(__size, __alignment);
}
__device__ inline void* operator new[](size_t __size, std::align_val_t __alignment, const std::nothrow_t&) noexcept {
  return ::operator new(__size, __alignment);
}
__device__ inline void operator delete[](void* __object, std::align_val_t __alignment) noexcept {
  ::operator delete(__object, __alignment);
}
__device__ inline void operator delete(void* __object, size_t, std::align_val_t __alignment) noexcept {
  ::operator delete(__object, __alignment);
}
__device__ inline void operator delete[](void* __object, size_t, std::align_val_t __alignment) noexcept {
  ::operator delete(__object, __alignment);
}
#endif

// The library keeps std::nothrow in a host object file, out of a kernel's reach.
#if defined(__CUDA_ARCH__) && __cplusplus >= 201103L
namespace std {
__device__ inline constexpr nothrow_t nothrow{};
}
#endif
