// Compares device code with the host's arithmetic and with MPFR.
//
//   compare [EXACT [ROUNDED]]    how many results to check of each exact and each rounded operation
//
// With ON_CPU the device code is linked into the program, and no GPU is needed.
#include <mpfr.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "../cases/check.h"
#include "operations.h"

constexpr uint64_t kBatch = 1 << 22;

extern "C" __device__ void EvaluateAsDevice(bool quad, Operation operation, uint64_t index, Result* result) {
  *result = quad ? Evaluate<__float128>(operation, index) : Evaluate<long double>(operation, index);
}

template <class Work>
void InParallel(uint64_t count, Work work) {
  constexpr uint64_t kShare = 1024;
  std::atomic<uint64_t> next = 0;
  std::vector<std::thread> threads(std::clamp(std::thread::hardware_concurrency(), 1u, 16u));
  for (std::thread& thread : threads)
    thread = std::thread([&] {
      for (uint64_t start; (start = next.fetch_add(kShare)) < count;)
        for (uint64_t i = start; i < std::min(count, start + kShare); ++i) work(i);
    });
  for (std::thread& thread : threads) thread.join();
}

#ifdef ON_CPU
extern "C" void EvaluateAsDevice(bool quad, Operation operation, uint64_t index, Result* result);

const Result* DeviceResults(bool quad, Operation operation, uint64_t start, uint64_t count) {
  static std::vector<Result> results;
  results.resize(count);
  InParallel(count, [&](uint64_t i) { EvaluateAsDevice(quad, operation, start + i, &results[i]); });
  return results.data();
}
#else
__global__ void EvaluateAll(bool quad, Operation operation, uint64_t start, uint64_t count, Result* results) {
  const uint64_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) EvaluateAsDevice(quad, operation, start + i, results + i);
}

const Result* DeviceResults(bool quad, Operation operation, uint64_t start, uint64_t count) {
  static Result *host, *device;
  if (!host) {
    EXPECT(cudaMallocHost(&host, kBatch * sizeof(Result)) == cudaSuccess);
    EXPECT(cudaMalloc(&device, kBatch * sizeof(Result)) == cudaSuccess);
  }
  EvaluateAll<<<(count + 127) / 128, 128> > >(quad, operation, start, count, device);
  download(host, device, count);
  return host;
}
#endif

// Holds any value of either format, and far more bits of a function's.
class Exact {
 public:
  Exact() { mpfr_init2(value_, 192); }
  explicit Exact(__float128 x) : Exact() {
    int power = 0;
    const __float128 fraction = std::isfinite(x) ? std::frexp(x, &power) : x;
    const long double head = fraction;
    mpfr_set_ld(value_, head, MPFR_RNDN);
    if (std::isnormal(head)) mpfr_add_d(value_, value_, double(fraction - head), MPFR_RNDN);
    mpfr_mul_2si(value_, value_, power, MPFR_RNDN);
  }
  Exact(const Exact&) = delete;
  ~Exact() { mpfr_clear(value_); }
  mpfr_ptr get() { return value_; }

 private:
  mpfr_t value_;
};

// A wrong sign, NaN or infinity is an infinite error.
template <class T>
double ErrorInUlps(u128 bits, mpfr_ptr want) {
  const T got = __builtin_bit_cast(T, bits);
  if (mpfr_nan_p(want) || got != got) return mpfr_nan_p(want) && got != got ? 0 : INFINITY;
  if (bool(mpfr_signbit(want)) != std::signbit(got)) return INFINITY;
  if (mpfr_zero_p(want)) return got == 0 ? 0 : INFINITY;
  if (mpfr_inf_p(want) || mpfr_get_exp(want) > kBias + 1) return std::isinf(got) ? 0 : INFINITY;
  Exact error(got);
  if (std::isinf(got)) mpfr_set_si_2exp(error.get(), got > 0 ? 1 : -1, kBias + 1, MPFR_RNDN);
  mpfr_sub(error.get(), error.get(), want, MPFR_RNDN);
  mpfr_mul_2si(error.get(), error.get(), kPrecision<T> - std::max<long>(mpfr_get_exp(want), 2 - kBias), MPFR_RNDN);
  return std::fabs(mpfr_get_d(error.get(), MPFR_RNDN));
}

std::string Hex(u128 bits) {
  char text[33];
  snprintf(text, sizeof text, "%016lx%016lx", uint64_t(bits >> 64), uint64_t(bits));
  return text;
}

// Judges results by a function that gives the error of each, and prints the worst.
template <class T, class Judge>
bool Check(const char* name, Operation operation, uint64_t count, double allowed, Judge judge) {
  constexpr bool kQuad = std::is_same_v<T, __float128>;
  std::atomic<double> worst = 0;
  uint64_t wrong = 0;
  std::mutex mutex;
  for (uint64_t start = 0; start < count; start += kBatch) {
    const uint64_t size = std::min(kBatch, count - start);
    const Result* results = DeviceResults(kQuad, operation, start, size);
    InParallel(size, [&](uint64_t i) {
      const double error = judge(start + i, results[i]);
      if (error <= worst && error <= allowed) return;
      std::lock_guard lock(mutex);
      worst = std::max<double>(worst, error);
      if (error <= allowed || ++wrong > 3) return;
      const auto [a, b, c, m, n] = OperandsOf<T>(operation, start + i);
      const Result host = Evaluate<T>(operation, start + i);
      printf("  a %s b %s c %s\n  m %s n %s\n  device %s %s\n  host   %s %s\n", Hex(Canonical(a)).c_str(),
             Hex(Canonical(b)).c_str(), Hex(Canonical(c)).c_str(), Hex(m).c_str(), Hex(n).c_str(),
             Hex(results[i].first).c_str(), Hex(results[i].second).c_str(), Hex(host.first).c_str(),
             Hex(host.second).c_str());
    });
  }
  printf("%-11s %-18s %lu results, %lu wrong", kQuad ? "__float128" : "long double", name, count, wrong);
  allowed > 0 ? printf(", at most %.3f ULP\n", worst.load()) : printf("\n");
  fflush(stdout);
  return wrong == 0;
}

template <class T>
bool CheckExact(const char* name, Operation operation, uint64_t count) {
  return Check<T>(name, operation, count, 0, [&](uint64_t index, Result got) {
    const Result want = Evaluate<T>(operation, index);
    return got.first != want.first || got.second != want.second;
  });
}

template <class T, class Reference>
bool CheckRounded(const char* name, Operation operation, uint64_t count, Reference reference) {
  return Check<T>(name, operation, count, 1, [&](uint64_t index, Result got) {
    const Operands<T> operands = OperandsOf<T>(operation, index);
    Exact a(operands.a), b(operands.b), want;
    if constexpr (std::is_invocable_v<Reference, mpfr_ptr, mpfr_ptr, mpfr_rnd_t>)
      reference(want.get(), a.get(), MPFR_RNDN);
    else
      reference(want.get(), a.get(), b.get(), MPFR_RNDN);
    return ErrorInUlps<T>(got.first, want.get());
  });
}

int main(int argc, char** argv) {
  const uint64_t exact = argc > 1 ? std::stoull(argv[1]) : 1'000'000,
                 rounded = argc > 2 ? std::stoull(argv[2]) : 20'000;
  bool passed = true;
#define INTEGER(name, ...) passed &= CheckExact<long double>(#name, Operation::name, exact);
#define EXACT(name, ...) INTEGER(name) passed &= CheckExact<__float128>(#name, Operation::name, exact);
#define ROUNDED(name)                                                                 \
  passed &= CheckRounded<long double>(#name, Operation::name, rounded, &mpfr_##name); \
  passed &= CheckRounded<__float128>(#name, Operation::name, rounded, &mpfr_##name);
  EXACT_OPERATIONS(EXACT)
  INTEGER_OPERATIONS(INTEGER)
  ROUNDED_UNARY(ROUNDED)
  ROUNDED_BINARY(ROUNDED)
  return !passed;
}
