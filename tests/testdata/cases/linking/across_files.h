// Every kind of thing that relocatable device code can share between two files.
#pragma once
#include <type_traits>

struct Small {
  char tag;
  short count;
};
struct Large {
  double weights[5];
  float4 corner;
  bool flag;
};

struct Shape {
  __device__ virtual int sides() const = 0;
};

extern __device__ int counter;
extern __constant__ int table[4];
extern __device__ int (*chosen)(int);

__device__ Small grow(Small small, signed char by, bool twice);
__device__ Large scale(Large large, float factor);
__device__ float3 cross_axes(float3 a, unsigned short b, long long c);
__device__ Shape* make_triangle(void* place);
__device__ int other_private();

__global__ void child(int* out, char step, double bias);
template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
__global__ void store(T* out, T value);

template <class T>
__device__ __noinline__ T in_both(T x) {
  return x + 1;
}

int read_other_private();

// Its key function lies in one file, and its objects are made in the other.
template <int N>
struct Solid : Shape {
  __device__ virtual int faces() const { return N; }
};
struct Cube : Solid<6> {
  __device__ int sides() const override;
  __device__ virtual int corners() const;
};

// The other file derives from it, and so names its functions and its type on the host too.
struct Tally {
  int* count;
  __device__ ~Tally() { ++*count; }
};
struct Counted {
  Tally tally;
  __device__ virtual ~Counted();
  __device__ virtual int weight() const;
  __device__ virtual int tare() const { return 3; }  // both files must give it the same place in the table
};
