// C's names for the wide functions: sinl for x87, and sinf128 and sinq for binary128. Values are
// integers here, as they are in a module that plugin/lower/wide_types.cpp has been over.
#include "core/wide/format.h"

#define ALIASES(Result, name, function, parameters, arguments)                                \
  WARPCC_DEFINE Result name##l parameters { return __warpcc_##function##_f80 arguments; }     \
  WARPCC_DEFINE Result name##f128 parameters { return __warpcc_##function##_f128 arguments; } \
  WARPCC_DEFINE Result name##q parameters { return __warpcc_##function##_f128 arguments; }

#define NAMES(Result, name, parameters, arguments)         \
  WARPCC_DECLARE Result __warpcc_##name##_f80 parameters;  \
  WARPCC_DECLARE Result __warpcc_##name##_f128 parameters; \
  ALIASES(Result, name, name, parameters, arguments)

#define UNARY(name) NAMES(u128, name, (u128 x), (x))
#define BINARY(name) NAMES(u128, name, (u128 x, u128 y), (x, y))

namespace wide {

UNARY(fabs);
UNARY(sqrt);
UNARY(cbrt);
UNARY(floor);
UNARY(ceil);
UNARY(trunc);
UNARY(round);
UNARY(rint);
UNARY(logb);
UNARY(exp);
UNARY(exp2);
UNARY(exp10);
UNARY(expm1);
UNARY(log);
UNARY(log2);
UNARY(log10);
UNARY(log1p);
UNARY(sin);
UNARY(cos);
UNARY(tan);
UNARY(asin);
UNARY(acos);
UNARY(atan);
UNARY(sinh);
UNARY(cosh);
UNARY(tanh);
UNARY(asinh);
UNARY(acosh);
UNARY(atanh);

BINARY(copysign);
BINARY(fmin);
BINARY(fmax);
BINARY(fdim);
BINARY(fmod);
BINARY(remainder);
BINARY(nextafter);
BINARY(pow);
BINARY(hypot);
BINARY(atan2);

NAMES(u128, fma, (u128 x, u128 y, u128 z), (x, y, z));
NAMES(u128, remquo, (u128 x, u128 y, int* quotient), (x, y, quotient));
NAMES(u128, modf, (u128 x, u128* whole), (x, whole));
NAMES(u128, frexp, (u128 x, int* power), (x, power));
NAMES(u128, ldexp, (u128 x, int power), (x, power));
NAMES(u128, scalbln, (u128 x, long power), (x, power));
NAMES(int, ilogb, (u128 x), (x));
NAMES(long long, llrint, (u128 x), (x));
NAMES(long long, llround, (u128 x), (x));

ALIASES(long, lrint, llrint, (u128 x), (x));
ALIASES(long, lround, llround, (u128 x), (x));
ALIASES(u128, nearbyint, rint, (u128 x), (x));
ALIASES(u128, scalbn, ldexp, (u128 x, int power), (x, power));

WARPCC_DEFINE void sincosl(u128 x, u128* sine, u128* cosine) { *sine = sinl(x), *cosine = cosl(x); }
WARPCC_DEFINE void sincosf128(u128 x, u128* sine, u128* cosine) { *sine = sinf128(x), *cosine = cosf128(x); }
WARPCC_DEFINE void sincosq(u128 x, u128* sine, u128* cosine) { sincosf128(x, sine, cosine); }
WARPCC_DEFINE u128 nexttowardl(u128 x, u128 y) { return nextafterl(x, y); }

// libquadmath's tests.
WARPCC_DEFINE int signbitq(u128 x) { return Binary128::IsNegative(x); }
WARPCC_DEFINE int finiteq(u128 x) { return Binary128::Rank(x) < Binary128::kInfiniteRank; }
WARPCC_DEFINE int isnanq(u128 x) { return Binary128::Rank(x) > Binary128::kInfiniteRank; }
WARPCC_DEFINE int isinfq(u128 x) { return finiteq(x) || isnanq(x) ? 0 : signbitq(x) ? -1 : 1; }

}  // namespace wide
