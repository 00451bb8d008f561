// The toolkit spells these with attributes that Clang does not know and would drop.
#undef __managed__
#undef __maxnreg__
#undef __local_maxnreg__
#undef __block_size__
#undef __cluster_dims__
#undef __inline_hint__
#undef __nv_pure__

#define __nv_pure__ __attribute__((__pure__))

// For plugin/shared/managed.h. Unlike an annotation, a section reaches the IR of a variable that is only declared.
#define __managed__ __device__ __attribute__((__section__("cuda.managed")))

// For plugin/lower/annotations.cpp.
#ifdef __CUDA_ARCH__
// The attribute's reserved spelling is a macro of the toolkit's.
#define __WARPCC_ANNOTATE(...) __attribute__((annotate(__VA_ARGS__)))
// The GPU's pass would refuse it even on a host function.
#ifndef target_clones
#define target_clones(...) __unused__
#endif
#else
// The attribute's reserved spelling is a macro of the toolkit's.
#define __WARPCC_ANNOTATE(...)
// The host's pass has no GPU to check a third argument against, and would warn.
#undef __launch_bounds__
#define __launch_bounds__(...)
#endif
#define __WARPCC_TRIPLE(x, y, z) (int)(x), (int)(y), (int)(z)
#define __WARPCC_TRIPLES(block, cluster, ...) __WARPCC_TRIPLE block, __WARPCC_TRIPLE cluster
#define __block_size__(...) __WARPCC_ANNOTATE("warpcc.block_size", __WARPCC_TRIPLES(__VA_ARGS__, (1, 1, 1), ))
// Clang's own cluster_dims refuses an empty list, and more than eight blocks. Microsoft's preprocessor drops a comma
// that stands right before an empty list.
#define __cluster_dims__(...) __WARPCC_ANNOTATE("warpcc.cluster_dims", 0 + __VA_ARGS__ + 0)
#define __maxnreg__(count) __WARPCC_ANNOTATE("warpcc.maxnreg", (int)(count))
#define __local_maxnreg__(count) __WARPCC_ANNOTATE("warpcc.local_maxnreg")
#define __inline_hint__ __WARPCC_ANNOTATE("warpcc.inline_hint")

// A kernel with __block_size__ may be launched with the grid's size alone.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3 = 1, size_t, void*);
