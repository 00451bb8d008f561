// flags:
// The forms of inline PTX that only nvcc takes, in macros, templates and combination.
#include "../check.h"
#include <type_traits>

#define READ_SPECIAL(name, into) asm volatile("mov.u32 %0, %" #name ";" : "=r"(into))
#define READ_WARP "mov.u32 %0, %warpid;"
#define PTX(text, ...) asm volatile(text : __VA_ARGS__)
#define TWO(a, b) "r"(a) "r"(b)
#define FIRST(a) "r"(a)

template <int N> struct Tag {
  __host__ __device__ constexpr operator int() const { return N; }
};
struct Offset {
  int value;
  __device__ operator int() const { return value + 70; }
};
struct Wide {
  static constexpr char part[] = ".hi";
  static constexpr char type[] = ".u32";
};
constexpr char addition[] = "add";

template <class Count> __device__ int shifted(int x, Count bits) {
  asm("{\n"
      "shl.b32 %0, %0, %1;\n"
      "add.s32 %0, %0, %2;\n"
      "}"
      : "+r"(x)
      : "n"(bits), "n"(1));
  return x;
}

template <class Half> __device__ unsigned product(unsigned a, unsigned b) {
  unsigned r;
  asm("{ .reg .u32 %%t; mul%1%4 %%t, %2, %3; mov.u32 %0, %laneid; add.u32 %0, %0, %%t; }"
      : "=r"(r)
      : "C"(Half::part) "r"(a), "r"(b),
        "C"(Half::type));
  return r;
}

__device__ float rounded(float a, float b) {
  static const char mode[] = ".rp";
  asm("%2%3.f32 %0, %0, %1;" : "+f"(a) : "f"(b), "C"(addition), "C"(mode));
  return a;
}

__global__ void kernel(int *out, int two) {
  READ_SPECIAL(ntid.x, out[0]);
  asm(READ_WARP : "=r"(out[1]));
  PTX("mov.u32 %0, %nctaid.x;", "=r"(out[2]));
  asm("mov.u32 %0, %tid.x;\n\t"
      "mov.u32 %1, %%ntid.y;\n\t"
      "mov.u32 %2, %ntid.z;"
      : "=r"(out[3]) "=r"(out[4])
        "=r"(out[5]));
  asm("add.s32 %0, %1, %2;" : "=r"(out[6]) : TWO(two, 5));
  asm("sub.s32 %0, %1, %2;" : "=r"(out[7]) : FIRST(two) FIRST(5));
  out[8] = shifted(two, Tag<3>{}) + shifted(two, std::integral_constant<int, 1>{});
  out[9] = product<Wide>(1u << 30, 20 * two);
  out[10] = rounded(two, 1e-20f) > 2;
  asm("add.s32 %0, %1, %2;" : "=r"(out[11]) : "r"(Offset{two}), "r"(Tag<5>{}));
  asm volatile("{ .reg .pred %p1; setp.eq.u32 %p1, 0, 1; @%p1 trap; }" ::: "memory");
}

int main() {
  const int want[] = {1, 0, 1, 0, 1, 1, 7, -3, 22, 10, 1, 77};
  int got[12] = {};
  int *out = upload(got, 12);
  kernel<<<1, 1>>>(out, 2);
  download(got, out, 12);
  for (int i = 0; i < 12; ++i)
    EXPECT(got[i] == want[i]);
}
