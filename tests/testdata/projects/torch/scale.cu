#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAException.h>
#include <torch/extension.h>

template <class T>
__global__ void scale_each(T* values, int64_t count, double factor) {
  int64_t i = blockIdx.x * int64_t{blockDim.x} + threadIdx.x;
  if (i < count) values[i] = static_cast<T>(static_cast<double>(values[i]) * factor);
}

torch::Tensor scale(const torch::Tensor& input, double factor) {
  if (!input.is_cuda()) return input * factor;
  torch::Tensor result = input.contiguous().clone();
  AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16, result.scalar_type(), "scale", [&] {
    scale_each<<<(result.numel() + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(result.data_ptr<scalar_t>(),
                                                                                           result.numel(), factor);
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return result;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("scale", &scale);
  module.def("item", [](const torch::Tensor& tensor) { return tensor.item<float>(); });
  module.def("refuse", [] { TORCH_CHECK(false, "refused"); });
#ifdef __WARPCC__
  module.attr("compiler") = "warpcc";
#endif
}
