// The types of the library's functions, for C, C++ and OpenCL C. A function's
// name ends in its type, as in __warpcc_ldexp_f32x4.
#pragma once

#ifdef __OPENCL_C_VERSION__
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half f16;
typedef unsigned long u64;
#else
typedef _Float16 f16;
typedef __UINT64_TYPE__ u64;
#endif
typedef float f32;
typedef double f64;
typedef int i32;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;

// Each of these expands FORM(name, type, width) once for each type that it
// names. The width is empty for a scalar, and x4 for a vector of four.
#define WARPCC_VECTORS_OF(FORM, name, T) \
  FORM(name, T, x2)                      \
  FORM(name, T, x3) FORM(name, T, x4) FORM(name, T, x8) FORM(name, T, x16)
#define WARPCC_FLOAT_VECTORS(FORM, name) \
  WARPCC_VECTORS_OF(FORM, name, f16)     \
  WARPCC_VECTORS_OF(FORM, name, f32) WARPCC_VECTORS_OF(FORM, name, f64)
#define WARPCC_FLOATS(FORM, name) \
  FORM(name, f16, )               \
  FORM(name, f32, ) FORM(name, f64, ) WARPCC_FLOAT_VECTORS(FORM, name)
#define WARPCC_INTEGER_VECTORS(FORM, name) \
  WARPCC_VECTORS_OF(FORM, name, u8)        \
  WARPCC_VECTORS_OF(FORM, name, u16)       \
  WARPCC_VECTORS_OF(FORM, name, u32) WARPCC_VECTORS_OF(FORM, name, u64)
#define WARPCC_INTEGERS(FORM, name) \
  FORM(name, u8, )                  \
  FORM(name, u16, )                 \
  FORM(name, u32, ) FORM(name, u64, ) WARPCC_INTEGER_VECTORS(FORM, name)

#define WARPCC_LANES_x2 2
#define WARPCC_LANES_x3 3
#define WARPCC_LANES_x4 4
#define WARPCC_LANES_x8 8
#define WARPCC_LANES_x16 16

#define WARPCC_VECTOR_TYPE(name, T, W) typedef T T##W __attribute__((ext_vector_type(WARPCC_LANES_##W)));
WARPCC_FLOAT_VECTORS(WARPCC_VECTOR_TYPE, )
WARPCC_INTEGER_VECTORS(WARPCC_VECTOR_TYPE, )
WARPCC_VECTORS_OF(WARPCC_VECTOR_TYPE, , i32)

// Qualifies what a result pointer points to, so that OpenCL C passes it in the
// address space that C and C++ use.
#if defined(__OPENCL_C_VERSION__) && defined(__SPIRV__)
#define WARPCC_OUT __private
#else
#define WARPCC_OUT
#endif
