// Compares device code with the host's arithmetic and with MPFR.
//
//   compare [EXACT [ROUNDED [SHARD]]]
//
// checks so many results of each exact and of each rounded operation. Shards share no operands.
#include <mpfr.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "../cases/check.h"
#include "operations.h"

constexpr uint64_t kBatch = 1 << 20;

template <class T>
constexpr bool kIsQuad = std::is_same_v<T, __float128>;

__device__ void EvaluateAsDevice(bool quad, Operation operation, const void* operands, Result* result) {
  *result = quad ? Evaluate(operation, *static_cast<const Operands<__float128>*>(operands))
                 : Evaluate(operation, *static_cast<const Operands<long double>*>(operands));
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

__global__ void EvaluateAll(bool quad, Operation operation, const Operands<__float128>* operands, uint64_t count,
                            Result* results) {
  const uint64_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) EvaluateAsDevice(quad, operation, operands + i, results + i);
}

template <class T>
class Device {
 public:
  Device() {
    EXPECT(cudaMalloc(&operands_, kBatch * sizeof(Operands<T>)) == cudaSuccess);
    EXPECT(cudaMalloc(&results_, kBatch * sizeof(Result)) == cudaSuccess);
    EXPECT(cudaMallocHost(&copy_, kBatch * sizeof(Result)) == cudaSuccess);
  }

  void Load(const std::vector<Operands<T>>& operands) {
    count_ = operands.size();
    EXPECT(cudaMemcpy(operands_, operands.data(), count_ * sizeof operands[0], cudaMemcpyHostToDevice) == cudaSuccess);
  }

  const Result* Run(Operation operation) {
    EvaluateAll<<<(count_ + 127) / 128, 128>>>(kIsQuad<T>, operation, operands_, count_, results_);
    download(copy_, results_, count_);
    return copy_;
  }

 private:
  Operands<__float128>* operands_;  // both types' have one size
  Result *results_, *copy_;
  uint64_t count_ = 0;
};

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

// How one operation is judged, and how it has fared.
template <class T>
struct Check {
  const char* name;
  Operation operation;
  int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = nullptr;
  int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = nullptr;
  uint64_t wrong = 0;
  double worst = 0;

  bool IsRounded() const { return unary || binary; }

  double Error(const Operands<T>& operands, Result got) const {
    if (!IsRounded()) {
      const Result want = Evaluate(operation, operands);
      return got.first == want.first && got.second == want.second ? 0 : INFINITY;
    }
    Exact a(operands.a), b(operands.b), want;
    unary ? unary(want.get(), a.get(), MPFR_RNDN) : binary(want.get(), a.get(), b.get(), MPFR_RNDN);
    return ErrorInUlps<T>(got.first, want.get());
  }

  void Judge(const std::vector<Operands<T>>& operands, const Result* results) {
    std::mutex mutex;
    const double known = std::min(worst, 1.0);
    InParallel(operands.size(), [&](uint64_t i) {
      const double error = Error(operands[i], results[i]);
      if (error <= known) return;
      std::lock_guard lock(mutex);
      worst = std::max(worst, error);
      if (error > 1 && ++wrong <= 3) Show(operands[i], results[i]);
    });
  }

  void Show(const Operands<T>& operands, Result got) const {
    const auto& [a, b, c, d, m, n] = operands;
    const Result host = Evaluate(operation, operands);
    const auto show = [](const char* label, std::initializer_list<u128> values) {
      printf("  %s", label);
      for (u128 bits : values) printf(" %016lx%016lx", uint64_t(bits >> 64), uint64_t(bits));
      printf("\n");
    };
    show(name, {Canonical(a), Canonical(b), Canonical(c), Canonical(d), m, n});
    show("device", {got.first, got.second});
    show("host  ", {host.first, host.second});
  }
};

template <class T>
bool RunChecks(const char* type, uint64_t seed, uint64_t count, std::vector<Check<T>> checks) {
  Device<T> device;
  std::vector<Operands<T>> operands;
  for (uint64_t start = 0; start < count; start += kBatch) {
    operands.resize(std::min(kBatch, count - start));
    InParallel(operands.size(), [&](uint64_t i) { operands[i] = MakeOperands<T>(seed + start + i); });
    device.Load(operands);
    for (Check<T>& check : checks) check.Judge(operands, device.Run(check.operation));
  }
  for (const Check<T>& check : checks) {
    printf("%-11s %-18s %lu results, %lu wrong", type, check.name, count, check.wrong);
    check.IsRounded() ? printf(", at most %.3f ULP\n", check.worst) : printf("\n");
  }
  fflush(stdout);
  return std::all_of(checks.begin(), checks.end(), [](const Check<T>& check) { return check.wrong == 0; });
}

#define EXACT(name, ...) {#name, Operation::name},
#define UNARY(name) {#name, Operation::name, &mpfr_##name},
#define BINARY(name) {#name, Operation::name, nullptr, &mpfr_##name},

template <class T>
bool CheckType(const char* type, uint64_t seed, uint64_t exact, uint64_t rounded) {
  bool passed = RunChecks<T>(type, seed, exact, {EXACT_OPERATIONS(EXACT)});
  if (kIsQuad<T>) passed &= RunChecks<T>("__int128", seed, exact, {INTEGER_OPERATIONS(EXACT)});
  return RunChecks<T>(type, seed, rounded, {ROUNDED_UNARY(UNARY) ROUNDED_BINARY(BINARY)}) && passed;
}

int main(int argc, char** argv) {
  const uint64_t exact = argc > 1 ? std::stoull(argv[1]) : 100'000'000;
  const uint64_t rounded = argc > 2 ? std::stoull(argv[2]) : 200'000;
  const uint64_t seed = argc > 3 ? std::stoull(argv[3]) << 40 : 0;
  const bool passed = CheckType<long double>("long double", seed, exact, rounded);
  return !(CheckType<__float128>("__float128", seed, exact, rounded) && passed);
}
