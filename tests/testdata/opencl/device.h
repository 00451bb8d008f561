// Runs kernels whose arguments are all buffers: SPIR-V through OpenCL, or PTX through the CUDA driver.
// Both are loaded at run time, so that building needs no SDK.
#pragma once

#include <dlfcn.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <vector>

[[noreturn]] inline void fail(const std::string& reason) {
  std::fprintf(stderr, "%s\n", reason.c_str());
  std::exit(2);
}

struct Buffer {
  template <class T>
  Buffer(std::vector<T>& items) : data(items.data()), size(items.size() * sizeof(T)) {}
  void* data;
  size_t size;
};

struct Grid {
  std::array<size_t, 3> items, group;
};

class Device {
 public:
  virtual ~Device() = default;
  // Copies the buffers there and back, and returns the seconds that the kernel took.
  virtual double run(const std::string& kernel, Grid grid, const std::vector<Buffer>& buffers) = 0;

 protected:
  explicit Device(const char* library) : handle(dlopen(library, RTLD_NOW)) {
    if (!handle) fail(dlerror());
  }

  template <class Result, class... Arguments>
  Result invoke(const char* name, Arguments... arguments) {
    void* function = dlsym(handle, name);
    if (!function) fail(dlerror());
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
  }

  template <class... Arguments>
  void call(const char* name, Arguments... arguments) {
    check(name, invoke<int>(name, arguments...));
  }

  static void check(const std::string& name, int status) {
    if (status != 0) fail(name + " gave " + std::to_string(status));
  }

  template <class Work>
  static double timed(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

 private:
  void* handle;
};

class OpenCLDevice : public Device {
 public:
  OpenCLDevice(const char* library, const std::string& spirv) : Device(library) {
    constexpr uint64_t anyType = 0xffffffff;
    void *platform, *device;
    call("clGetPlatformIDs", 1u, &platform, nullptr);
    call("clGetDeviceIDs", platform, anyType, 1u, &device, nullptr);
    context = create("clCreateContext", nullptr, 1u, &device, nullptr, nullptr);
    queue = create("clCreateCommandQueueWithProperties", context, device, nullptr);
    program = create("clCreateProgramWithIL", context, spirv.data(), spirv.size());
    if (invoke<int>("clBuildProgram", program, 1u, &device, "", nullptr, nullptr) != 0) {
      constexpr unsigned buildLog = 0x1183;
      std::string log(1 << 16, 0);
      call("clGetProgramBuildInfo", program, device, buildLog, log.size(), log.data(), nullptr);
      fail("clBuildProgram failed: " + log);
    }
  }

  double run(const std::string& name, Grid grid, const std::vector<Buffer>& buffers) override {
    constexpr uint64_t copyHostMemory = 1 << 5;
    void* kernel = create("clCreateKernel", program, name.c_str());
    std::vector<void*> memory;
    for (const Buffer& buffer : buffers) {
      memory.push_back(create("clCreateBuffer", context, copyHostMemory, buffer.size, buffer.data));
      call("clSetKernelArg", kernel, unsigned(memory.size() - 1), sizeof(void*), &memory.back());
    }
    const double seconds = timed([&] {
      call("clEnqueueNDRangeKernel", queue, kernel, 3u, nullptr, grid.items.data(), grid.group.data(), 0u, nullptr,
           nullptr);
      call("clFinish", queue);
    });
    for (size_t i = 0; i < buffers.size(); ++i) {
      call("clEnqueueReadBuffer", queue, memory[i], 1u, size_t(0), buffers[i].size, buffers[i].data, 0u, nullptr,
           nullptr);
      call("clReleaseMemObject", memory[i]);
    }
    call("clReleaseKernel", kernel);
    return seconds;
  }

 private:
  template <class... Arguments>
  void* create(const char* name, Arguments... arguments) {
    int status = 0;
    void* object = invoke<void*>(name, arguments..., &status);
    check(name, status);
    return object;
  }

  void *context, *queue, *program;
};

class CUDADevice : public Device {
 public:
  explicit CUDADevice(const std::string& image) : Device("libcuda.so.1") {
    void* context;
    call("cuInit", 0u);
    call("cuDevicePrimaryCtxRetain", &context, 0);
    call("cuCtxSetCurrent", context);
    call("cuModuleLoadData", &module, image.c_str());
  }

  double run(const std::string& name, Grid grid, const std::vector<Buffer>& buffers) override {
    void* kernel;
    call("cuModuleGetFunction", &kernel, module, name.c_str());
    std::vector<uint64_t> memory(buffers.size());
    std::vector<void*> arguments;
    for (size_t i = 0; i < buffers.size(); ++i) {
      call("cuMemAlloc_v2", &memory[i], buffers[i].size);
      call("cuMemcpyHtoD_v2", memory[i], buffers[i].data, buffers[i].size);
      arguments.push_back(&memory[i]);
    }
    const auto groups = [&](int d) { return unsigned(grid.items[d] / grid.group[d]); };
    call("cuCtxSynchronize");
    const double seconds = timed([&] {
      call("cuLaunchKernel", kernel, groups(0), groups(1), groups(2), unsigned(grid.group[0]), unsigned(grid.group[1]),
           unsigned(grid.group[2]), 0u, nullptr, arguments.data(), nullptr);
      call("cuCtxSynchronize");
    });
    for (size_t i = 0; i < buffers.size(); ++i) {
      call("cuMemcpyDtoH_v2", buffers[i].data, memory[i], buffers[i].size);
      call("cuMemFree_v2", memory[i]);
    }
    return seconds;
  }

 private:
  void* module;
};

// A .spv file goes to the OpenCL library that WARPCC_OPENCL names, and any other to the GPU.
inline std::unique_ptr<Device> load(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) fail("cannot read " + path);
  const std::string image(std::istreambuf_iterator<char>(file), {});
  if (path.substr(path.rfind('.')) != ".spv") return std::make_unique<CUDADevice>(image);
  const char* library = std::getenv("WARPCC_OPENCL");
  return std::make_unique<OpenCLDevice>(library ? library : "libOpenCL.so.1", image);
}
