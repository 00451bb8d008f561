// Runs the calls as nvcc and as warpcc compiled them, and names each function whose results differ.
#include <cmath>
#include <random>
#include <string_view>
#include <vector>

#include "../cases/check.h"
#include "inputs.h"

namespace theirs {
void run(Inputs);
}
namespace ours {
void run(Inputs);
extern const char* names[];
}  // namespace ours

template <class T>
T someNumber(std::mt19937_64& random) {
  using Limits = std::numeric_limits<T>;
  const T special[] = {0,
                       1,
                       0.5,
                       2,
                       2.5,
                       3,
                       Limits::infinity(),
                       Limits::quiet_NaN(),
                       Limits::denorm_min(),
                       Limits::min(),
                       Limits::max()};
  const T sign = random() % 2 ? 1 : -1, fraction = std::generate_canonical<T, 64>(random);
  switch (random() % 4) {
    case 0:
      return sign * special[random() % std::size(special)];
    case 1:
      return sign * fraction;
    case 2:
      return sign * fraction * 100;
    default:
      return sign * std::ldexp(fraction, int(random() % 200) - 100);
  }
}

// Where two products meet in a sum, either may be the one that is fused.
bool differsOnlyByFusion(std::string_view name, unsigned long long gotBits, unsigned long long wantBits) {
  double got, want;
  memcpy(&got, &gotBits, sizeof got);
  memcpy(&want, &wantBits, sizeof want);
  return (name == "double y1(double)" || name == "double yn(int, double)") &&
         std::abs(got - want) <= 2e-15 * std::max(1.0, std::abs(want));
}

int main() {
  std::mt19937_64 random(1);
  std::vector<Argument> arguments(threads * maxArguments);
  for (Argument& argument : arguments) {
    argument.bits = argument.scratch = {{random(), random(), random(), random()}};
    argument.asFloat = someNumber<float>(random);
    argument.asDouble = someNumber<double>(random);
    argument.asInt = random() % 2 ? int(random()) : int(random() % 64) - 32;
  }
  size_t calls = 0;
  while (ours::names[calls]) ++calls;
  auto resultsOf = [&](void (*run)(Inputs)) {
    std::vector<unsigned long long> results(calls * threads);
    auto* onDevice = upload(results.data(), results.size());
    run({(Argument(*)[maxArguments])upload(arguments.data(), arguments.size()),
         (unsigned long long (*)[threads])onDevice});
    download(results.data(), onDevice, results.size());
    return results;
  };
  const auto want = resultsOf(theirs::run), got = resultsOf(ours::run);
  int differing = 0;
  for (size_t call = 0; call < calls; ++call)
    for (size_t thread = 0, i = call * threads; thread < threads; ++thread, ++i)
      if (got[i] != want[i] && !differsOnlyByFusion(ours::names[call], got[i], want[i])) {
        const Argument* in = &arguments[thread * maxArguments];
        std::printf("%s: %llx, but nvcc gives %llx (floats %g %g, doubles %g %g, ints %d %d, bits %llx %llx)\n",
                    ours::names[call], got[i], want[i], in[0].asFloat, in[1].asFloat, in[0].asDouble, in[1].asDouble,
                    in[0].asInt, in[1].asInt, in[0].bits.words[0], in[1].bits.words[0]);
        ++differing;
        break;
      }
  std::printf("%d of %zu functions differ\n", differing, calls);
  return differing != 0;
}
