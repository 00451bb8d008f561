// The functions that the toolkit's headers call and nvcc's compiler supplies.
#define __WARPCC_IN(space) void __attribute__((__address_space__(space)))*

extern "C" {

#define __WARPCC_SPACE(name, number)                                              \
  __WARPCC_INTRINSIC size_t __nv_cvta_generic_to_##name##_impl(const void* __p) { \
    return (size_t)(__WARPCC_IN(number))__p;                                      \
  }                                                                               \
  __WARPCC_INTRINSIC void* __nv_cvta_##name##_to_generic_impl(size_t __p) { return (void*)(__WARPCC_IN(number))__p; }
__WARPCC_SPACE(global, 1)
__WARPCC_SPACE(shared, 3)
__WARPCC_SPACE(constant, 4)
__WARPCC_SPACE(local, 5)
#undef __WARPCC_SPACE

__WARPCC_INTRINSIC unsigned __nvvm_get_smem_pointer(void* __p) { return __nv_cvta_generic_to_shared_impl(__p); }

__WARPCC_INTRINSIC unsigned __nv_isGridConstant_impl(const void* __p) {
  unsigned __is;
  __asm__("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(__is) : "l"(__p));
  return __is;
}

__WARPCC_INTRINSIC unsigned short __nv_bswap16_impl(unsigned short __x) { return __builtin_bswap16(__x); }
__WARPCC_INTRINSIC unsigned __nv_bswap32_impl(unsigned __x) { return __builtin_bswap32(__x); }
__WARPCC_INTRINSIC unsigned long long __nv_bswap64_impl(unsigned long long __x) { return __builtin_bswap64(__x); }

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#define __WARPCC_MATCH(bits, T)                                                                        \
  __WARPCC_INTRINSIC unsigned __match##bits##_any_sync(unsigned __mask, T __value) {                   \
    return __nvvm_match_any_sync_i##bits(__mask, __value);                                             \
  }                                                                                                    \
  __WARPCC_INTRINSIC unsigned __match##bits##_all_sync(unsigned __mask, T __value, int* __all_equal) { \
    return __nvvm_match_all_sync_i##bits##p(__mask, __value, __all_equal);                             \
  }
__WARPCC_MATCH(32, unsigned)
__WARPCC_MATCH(64, unsigned long long)
#undef __WARPCC_MATCH
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define __WARPCC_REDUCE(operation, sign, T, builtin)                                           \
  __WARPCC_INTRINSIC T __reduce_##operation##_sync_##sign##_impl(unsigned __mask, T __value) { \
    return __nvvm_redux_sync_##builtin(__value, __mask);                                       \
  }
__WARPCC_REDUCE(add, signed, int, add)
__WARPCC_REDUCE(min, signed, int, min)
__WARPCC_REDUCE(max, signed, int, max)
__WARPCC_REDUCE(add, unsigned, unsigned, add)
__WARPCC_REDUCE(min, unsigned, unsigned, umin)
__WARPCC_REDUCE(max, unsigned, unsigned, umax)
__WARPCC_REDUCE(and, unsigned, unsigned, and)
__WARPCC_REDUCE(or, unsigned, unsigned, or)
__WARPCC_REDUCE(xor, unsigned, unsigned, xor)
#undef __WARPCC_REDUCE

// A property is only a hint to the cache.
__WARPCC_INTRINSIC void* __nv_associate_access_property_impl(const void* __p, unsigned long long) { return (void*)__p; }

#define __WARPCC_COPY(bytes, cache)                                                                              \
  __WARPCC_INTRINSIC void __nv_memcpy_async_shared_global_##bytes##_impl(void* __to, const void* __from,         \
                                                                         unsigned __size) {                      \
    __nvvm_cp_async_##cache##_shared_global_##bytes((__WARPCC_IN(3))__to, (const __WARPCC_IN(1))__from, __size); \
  }
__WARPCC_COPY(4, ca)
__WARPCC_COPY(8, ca)
__WARPCC_COPY(16, cg)
#undef __WARPCC_COPY
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
__WARPCC_INTRINSIC unsigned __nv_isClusterShared_impl(const void* __p) { return __nvvm_isspacep_shared_cluster(__p); }
// LLVM's own mapa promises that its result is not the variable that it was given, which for the block's own rank it is.
__WARPCC_INTRINSIC void* __nv_cluster_map_shared_rank_impl(const void* __p, unsigned __rank) {
  void* __mapped;
  __asm__("mapa.u64 %0, %1, %2;" : "=l"(__mapped) : "l"(__p), "r"(__rank));
  return __mapped;
}
__WARPCC_INTRINSIC unsigned __nv_cluster_query_shared_rank_impl(const void* __p) {
  return __nvvm_getctarank((void*)__p);
}
__WARPCC_INTRINSIC unsigned __nv_clusterDimIsSpecifed_impl() { return __nvvm_is_explicit_cluster(); }
__WARPCC_INTRINSIC unsigned __nv_clusterRelativeBlockRank_impl() { return __nvvm_read_ptx_sreg_cluster_ctarank(); }
__WARPCC_INTRINSIC unsigned __nv_clusterSizeInBlocks_impl() { return __nvvm_read_ptx_sreg_cluster_nctarank(); }
__WARPCC_INTRINSIC void __nv_cluster_barrier_arrive_impl() { __nvvm_barrier_cluster_arrive(); }
__WARPCC_INTRINSIC void __nv_cluster_barrier_arrive_relaxed_impl() { __nvvm_barrier_cluster_arrive_relaxed(); }
__WARPCC_INTRINSIC void __nv_cluster_barrier_wait_impl() { __nvvm_barrier_cluster_wait(); }
__WARPCC_INTRINSIC void __nv_threadfence_cluster_impl() { __nvvm_fence_sc_cluster(); }

#define __WARPCC_REGISTERS(name, register)                                                  \
  __WARPCC_INTRINSIC void __nv_##name##_impl(unsigned* __x, unsigned* __y, unsigned* __z) { \
    *__x = __nvvm_read_ptx_sreg_##register##_x();                                           \
    *__y = __nvvm_read_ptx_sreg_##register##_y();                                           \
    *__z = __nvvm_read_ptx_sreg_##register##_z();                                           \
  }
__WARPCC_REGISTERS(clusterDim, cluster_nctaid)
__WARPCC_REGISTERS(clusterRelativeBlockIdx, cluster_ctaid)
__WARPCC_REGISTERS(clusterGridDimInClusters, nclusterid)
__WARPCC_REGISTERS(clusterIdx, clusterid)
#undef __WARPCC_REGISTERS

#define __WARPCC_WIDE_ATOMICS(suffix, scope)                                                                 \
  __WARPCC_INTRINSIC float2 __f2AtomicAdd##suffix(float2* __p, float2 __v) {                                 \
    __asm__ __volatile__("atom" scope ".add.v2.f32 {%0, %1}, [%2], {%0, %1};"                                \
                         : "+f"(__v.x), "+f"(__v.y)                                                          \
                         : "l"(__p)                                                                          \
                         : "memory");                                                                        \
    return __v;                                                                                              \
  }                                                                                                          \
  __WARPCC_INTRINSIC float4 __f4AtomicAdd##suffix(float4* __p, float4 __v) {                                 \
    __asm__ __volatile__("atom" scope ".add.v4.f32 {%0, %1, %2, %3}, [%4], {%0, %1, %2, %3};"                \
                         : "+f"(__v.x), "+f"(__v.y), "+f"(__v.z), "+f"(__v.w)                                \
                         : "l"(__p)                                                                          \
                         : "memory");                                                                        \
    return __v;                                                                                              \
  }                                                                                                          \
  __WARPCC_INTRINSIC void __u128AtomicCAS##suffix(void* __p, void* __expected, void* __value, void* __old) { \
    __asm__ __volatile__("atom" scope ".cas.b128 %0, [%1], %2, %3;"                                          \
                         : "=q"(*(__bits128*)__old)                                                          \
                         : "l"(__p), "q"(*(__bits128*)__expected), "q"(*(__bits128*)__value)                 \
                         : "memory");                                                                        \
  }                                                                                                          \
  __WARPCC_INTRINSIC void __u128AtomicExch##suffix(void* __p, void* __value, void* __old) {                  \
    __asm__ __volatile__("atom" scope ".exch.b128 %0, [%1], %2;"                                             \
                         : "=q"(*(__bits128*)__old)                                                          \
                         : "l"(__p), "q"(*(__bits128*)__value)                                               \
                         : "memory");                                                                        \
  }
typedef unsigned __int128 __attribute__((__may_alias__)) __bits128;
__WARPCC_WIDE_ATOMICS(, "")
__WARPCC_WIDE_ATOMICS(_block, ".cta")
__WARPCC_WIDE_ATOMICS(_system, ".sys")
#undef __WARPCC_WIDE_ATOMICS
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1000
#define __WARPCC_PAIR(x) "l"(__builtin_bit_cast(unsigned long long, x))
#define __WARPCC_PAIRS(name, parameters, instruction, ...) \
  __WARPCC_INTRINSIC float2 name parameters {              \
    unsigned long long __result;                           \
    __asm__(instruction : "=l"(__result) : __VA_ARGS__);   \
    return __builtin_bit_cast(float2, __result);           \
  }
#define __WARPCC_ROUNDED(name, mode)                                                                                   \
  __WARPCC_PAIRS(__fadd2_##name##_impl, (float2 __x, float2 __y), "add" mode ".f32x2 %0, %1, %2;", __WARPCC_PAIR(__x), \
                 __WARPCC_PAIR(__y))                                                                                   \
  __WARPCC_PAIRS(__fmul2_##name##_impl, (float2 __x, float2 __y), "mul" mode ".f32x2 %0, %1, %2;", __WARPCC_PAIR(__x), \
                 __WARPCC_PAIR(__y))                                                                                   \
  __WARPCC_PAIRS(__ffma2_##name##_impl, (float2 __x, float2 __y, float2 __z), "fma" mode ".f32x2 %0, %1, %2, %3;",     \
                 __WARPCC_PAIR(__x), __WARPCC_PAIR(__y), __WARPCC_PAIR(__z))
#ifdef __WARPCC_FLUSH_TO_ZERO__
#define __WARPCC_FTZ ".ftz"
#else
#define __WARPCC_FTZ ""
#endif
__WARPCC_ROUNDED(rn, ".rn" __WARPCC_FTZ)
__WARPCC_ROUNDED(rz, ".rz" __WARPCC_FTZ)
__WARPCC_ROUNDED(rd, ".rm" __WARPCC_FTZ)
__WARPCC_ROUNDED(ru, ".rp" __WARPCC_FTZ)
#undef __WARPCC_FTZ
#undef __WARPCC_ROUNDED
#undef __WARPCC_PAIRS
#undef __WARPCC_PAIR
#endif

}  // extern "C"

#undef __WARPCC_IN
