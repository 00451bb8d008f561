#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <torch/library.h>

template <class T> __global__ void leaky(const T *in, T *out, int64_t n, float slope) {
  int64_t i = blockIdx.x * int64_t(blockDim.x) + threadIdx.x;
  if (i < n)
    out[i] = in[i] > T(0) ? in[i] : T(in[i] * slope);
}

at::Tensor leakyRelu(const at::Tensor &input, double slope) {
  TORCH_CHECK(input.is_cuda(), "the input must be on a GPU");
  at::Tensor in = input.contiguous(), out = at::empty_like(in);
  int64_t n = in.numel();
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "leaky_relu", [&] {
    leaky<<<(n + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        in.const_data_ptr<scalar_t>(), out.mutable_data_ptr<scalar_t>(), n, slope);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  });
  return out;
}

TORCH_LIBRARY(bench, library) { library.def("leaky_relu", &leakyRelu); }
