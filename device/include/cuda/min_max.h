// nvcc's global min and max serve the host too; Clang's serve only the device. A call beside
// "using std::max" then picks another function in each pass, and a lambda that holds the call
// captures different variables on the two sides.
#define __WARPCC_INTEGERS(Result, A, B)                                                            \
  static inline Result min(A __a, B __b) { return (Result)__a < (Result)__b ? __a : __b; }         \
  static inline Result max(A __a, B __b) { return (Result)__a < (Result)__b ? __b : __a; }
#define __WARPCC_WIDTH(Type)                                                                       \
  __WARPCC_INTEGERS(Type, Type, Type)                                                              \
  __WARPCC_INTEGERS(unsigned Type, Type, unsigned Type)                                            \
  __WARPCC_INTEGERS(unsigned Type, unsigned Type, Type)                                            \
  __WARPCC_INTEGERS(unsigned Type, unsigned Type, unsigned Type)
#define __WARPCC_FLOATS(Result, A, B, suffix)                                                      \
  static inline Result min(A __a, B __b) { return __builtin_fmin##suffix(__a, __b); }              \
  static inline Result max(A __a, B __b) { return __builtin_fmax##suffix(__a, __b); }

__WARPCC_WIDTH(int)
__WARPCC_WIDTH(long)
__WARPCC_WIDTH(long long)
__WARPCC_FLOATS(float, float, float, f)
__WARPCC_FLOATS(double, float, double, )
__WARPCC_FLOATS(double, double, float, )
__WARPCC_FLOATS(double, double, double, )

#undef __WARPCC_FLOATS
#undef __WARPCC_WIDTH
#undef __WARPCC_INTEGERS
