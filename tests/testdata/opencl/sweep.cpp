// Checks the first module's float functions on all 2^32 inputs against the host's C library, and
// times them beside the other modules'. All are builds of sweep.cl.
// Usage: sweep OURS.ptx [OTHER.ptx...]
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <thread>

#include "device.h"

namespace {

constexpr uint32_t items = 1 << 20, scatter = 0x9e3779b1;
constexpr Grid grid{{items, 1, 1}, {256, 1, 1}};

uint32_t mixIn(uint32_t hash, uint32_t value) { return ((hash << 5 | hash >> 27) ^ value) * 0x9e3779b1; }

uint32_t bitsOf(float x) {
  uint32_t bits = 0x7fc00000;
  if (x == x) std::memcpy(&bits, &x, sizeof bits);
  return bits;
}

// The function gets a number and its bits, and may store an integer.
template <class Function>
bool check(Device& device, const std::string& name, Function function) {
  std::vector<uint32_t> step{1}, got(items), want(items);
  device.run("check_" + name, grid, {step, got});
  const uint32_t workers = std::max(1u, std::thread::hardware_concurrency());
  std::vector<std::thread> threads;
  for (uint32_t worker = 0; worker < workers; ++worker) {
    threads.emplace_back([&, worker] {
      for (uint32_t item = worker; item < items; item += workers) {
        uint32_t hash = 0;
        for (uint32_t k = 0; k < 4096; ++k) {
          const uint32_t bits = item + k * items;
          float x;
          std::memcpy(&x, &bits, sizeof x);
          int n = 0;
          hash = mixIn(hash, function(x, bits, n));
          hash = mixIn(hash, n);
        }
        want[item] = hash;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::printf("%s: %s\n", name.c_str(), got == want ? "all 2^32 results match" : "WRONG");
  return got == want;
}

double milliseconds(Device& device, const std::string& name, uint32_t stepSize) {
  std::vector<uint32_t> step{stepSize, stepSize * items}, out(items);
  double best = INFINITY;
  for (int i = 0; i < 5; ++i) best = std::min(best, device.run("time_" + name, grid, {step, out}));
  return best * 1000;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) fail("usage: sweep OURS.ptx [OTHER.ptx...]");
  std::vector<std::unique_ptr<Device>> devices;
  for (int i = 1; i < argc; ++i) devices.push_back(load(argv[i]));

  if (devices.size() > 1) {
    std::printf("%-24s", "ms for 2^32 calls");
    for (int i = 1; i < argc; ++i) std::printf("%20s", argv[i]);
    for (const char* name :
         {"frexp", "ilogb", "logb", "clz", "ctz", "ldexp", "nextafter", "fmod", "fmod_nearby", "remainder"}) {
      for (uint32_t step : {1u, scatter}) {
        std::printf("\n%-14s%-10s", name, step == 1 ? "in order" : "scattered");
        for (const auto& device : devices) std::printf("%20.2f", milliseconds(*device, name, step));
      }
    }
    std::printf("\n");
  }

  Device& ours = *devices[0];
  bool right =
      check(ours, "frexp", [](float x, uint32_t, int& n) { return bitsOf(std::isfinite(x) ? std::frexp(x, &n) : x); });
  right &= check(ours, "ilogb", [](float x, uint32_t, int&) {
    return x == 0 ? INT_MIN : x != x ? INT_MAX : std::ilogb(x);
  });
  right &= check(ours, "logb", [](float x, uint32_t, int&) { return bitsOf(std::logb(x)); });
  right &= check(ours, "clz", [](float, uint32_t bits, int&) { return bits ? __builtin_clz(bits) : 32; });
  right &= check(ours, "ctz", [](float, uint32_t bits, int&) { return bits ? __builtin_ctz(bits) : 32; });
  return !right;
}
