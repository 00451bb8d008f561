// The host compiler's half of a program: the kernels as plain C++, and the comparison.
#include <float.h>
#include <limits.h>
#include <stdio.h>

#include "inputs.h"
#include "twins.h"

namespace reference {
#include "helpers.inc"
#include "kernels.inc"
}  // namespace reference

enum Comparison { Exactly, Nearly, Never };

struct Region {
  const char* name;
  Comparison comparison;
  size_t elementBytes, bytes;
};

struct Description {
  int number;
  const char* families;
  Shape shape;
  bool cooperative;
  const Region* regions;  // the last has no name
};

#include "descriptions.inc"

constexpr int kernelCount = sizeof descriptions / sizeof *descriptions;

#ifdef REFERENCE_ONLY
bool isBuilt(int kernel) { return reference::launchers[kernel]; }

const char* runOnDevice(int kernel, const Launch& launch, size_t) {
  runGrid(reference::launchers[kernel], launch, descriptions[kernel].cooperative, reference::Order::Backwards);
  return nullptr;
}
#endif

// The tolerance allows for a few units in the last place of each of a hundred terms. Past the ends of the normal
// range, all values count as those ends.
template <class F>
static bool isNear(const u8* gotAt, const u8* wantAt, f64 tolerance, f64 least, f64 most) {
  const f64 got = *(const F*)gotAt, want = *(const F*)wantAt;
  if (isnan(got) || isnan(want)) return isnan(got) && isnan(want);
  const auto finite = [&](f64 x) { return fmin(fmax(x, -most), most); };
  return fabs(finite(got) - finite(want)) <= tolerance * fabs(finite(want)) + least;
}

static bool agree(const Region& region, const u8* got, const u8* want) {
  if (region.comparison == Exactly) return memcmp(got, want, region.elementBytes) == 0;
  return region.elementBytes == sizeof(f32) ? isNear<f32>(got, want, 1e-4, FLT_MIN, FLT_MAX)
                                            : isNear<f64>(got, want, 1e-12, DBL_MIN, DBL_MAX);
}

struct Text {
  char text[160];
};

static Text show(const Region& region, const u8* at) {
  Text shown;
  u64 bits = 0;
  memcpy(&bits, at, region.elementBytes);
  if (region.comparison == Exactly)
    snprintf(shown.text, sizeof shown, "%#llx", bits);
  else
    snprintf(shown.text, sizeof shown, "%.17g", region.elementBytes == sizeof(f32) ? *(const f32*)at : *(const f64*)at);
  return shown;
}

// Gives the first difference, or an empty text.
static Text compare(const Region* regions, const u8* got, const u8* want) {
  Text difference{};
  for (const Region* region = regions; region->name; got += region->bytes, want += region->bytes, ++region)
    for (size_t at = 0; region->comparison != Never && at < region->bytes; at += region->elementBytes)
      if (!agree(*region, got + at, want + at)) {
        snprintf(difference.text, sizeof difference, "%s[%zu] is %.30s, not %.30s", region->name,
                 at / region->elementBytes, show(*region, got + at).text, show(*region, want + at).text);
        return difference;
      }
  return difference;
}

struct Outcome {
  Text failure;
  bool spoilsDevice;
};

static Outcome check(int kernel, const Inputs& inputs) {
  const Description& description = descriptions[kernel];
  size_t bytes = 0;
  for (const Region* region = description.regions; region->name; ++region) bytes += region->bytes;
  bytes += -bytes % memoryAlignment;
  u8 *got = (u8*)aligned_alloc(memoryAlignment, bytes), *want = (u8*)aligned_alloc(memoryAlignment, bytes);
  Random random{(u64)description.number};
  for (size_t at = 0; at < bytes; at += sizeof(u64)) *(u64*)(want + at) = random();
  memcpy(got, want, bytes);

  Outcome outcome{};
  runGrid(reference::launchers[kernel], {description.shape, &inputs, want}, description.cooperative,
          reference::Order::Forwards);
  if (const char* error = runOnDevice(kernel, {description.shape, &inputs, got}, bytes)) {
    snprintf(outcome.failure.text, sizeof outcome.failure, "%s; the kernels after it were not run", error);
    outcome.spoilsDevice = true;
  } else {
    outcome.failure = compare(description.regions, got, want);
  }
  free(got);
  free(want);
  return outcome;
}

// The arguments are the numbers of the first and the last kernel to run.
int main(int argc, char** argv) {
  static Inputs inputs;
  setvbuf(stdout, nullptr, _IOLBF, 0);  // a later kernel may never end
  fill(inputs, Random{seed});
  const int first = argc > 1 ? atoi(argv[1]) : 0, last = argc > 2 ? atoi(argv[2]) : INT_MAX;
  int ran = 0, failed = 0;
  for (int kernel = 0; kernel < kernelCount; ++kernel) {
    const Description& description = descriptions[kernel];
    if (!isBuilt(kernel) || description.number < first || description.number > last) continue;
    const Outcome outcome = check(kernel, inputs);
    ++ran;
    if (*outcome.failure.text) {
      printf("WARPCC_SEED=%d WARPCC_KERNEL=%d (%s): %s\n", seed, description.number, description.families,
             outcome.failure.text);
      ++failed;
    }
    if (outcome.spoilsDevice) break;
  }
  printf("%d of %d kernels differ from the host, with the flags \"%s\"\n", failed, ran, flags);
  return failed != 0;
}
