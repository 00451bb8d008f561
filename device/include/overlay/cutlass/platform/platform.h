// CUTLASS turns __grid_constant__ and its Blackwell kernels off for Clang. Without the first, a kernel copies its
// TMA descriptors to the stack, where the GPU cannot read them. warpcc has both.
#include_next <cutlass/platform/platform.h>
#undef CUTLASS_CLANG_CUDA
