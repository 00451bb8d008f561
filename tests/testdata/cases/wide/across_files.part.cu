struct Both { long double extended; __float128 quad; };
__device__ __float128 shift = 0.01Q;
__device__ Both scale(Both both, long double factor, __int128 divisor) {
  return {sqrtl(both.extended * factor), both.quad / divisor};
}
