// The builtin behind the toolkit's texture and surface functions. Its first argument is a name such
// as "__itex2DLayeredLod_sparse", whose parts tell the instruction and the order of the operands.
#pragma once
#pragma clang system_header

#define __nv_tex_surf_handler(__name, ...) \
  ::__warpcc::__image::__access<::__warpcc::__image::__traits(__name)>(__VA_ARGS__)

namespace __warpcc::__image {

enum : unsigned {
  __dimensions = 3,  // a mask
  __cube = 1 << 2,
  __layered = 1 << 3,
  __level = 1 << 4,
  __gradient = 1 << 5,
  __gather = 1 << 6,
  __sparse = 1 << 7,
  __indexed = 1 << 8,
  __surface = 1 << 9,
  __store = 1 << 10,
};

constexpr unsigned __traits(const char* __name) {
  auto __has = [=](const char* __part, unsigned __trait) {
    for (const char* __at = __name; *__at; ++__at)
      if (__builtin_strncmp(__at, __part, __builtin_strlen(__part)) == 0) return __trait;
    return 0u;
  };
  // A cubemap is a stack of faces to a surface, and has a direction in a texture.
  unsigned __cubemap = __has("surf", 2 | __layered) ? 2 | __layered : 3 | __cube;
  return __has("1D", 1) | __has("2D", 2) | __has("3D", 3) | __has("Cubemap", __cubemap) | __has("Layered", __layered) |
         __has("Lod", __level) | __has("Grad", __gradient) | __has("gather", __gather) | __has("sparse", __sparse) |
         __has("fetch", __indexed) | __has("surf", __surface) | __has("write", __store);
}

// An asm template under construction.
struct __text {
  char __chars[200] = {};
  unsigned __length = 0;

  constexpr const char* data() const { return __chars; }
  constexpr unsigned size() const { return __length; }

  constexpr __text& operator<<(const char* __more) {
    while (*__more) __chars[__length++] = *__more++;
    return *this;
  }

  constexpr __text& __operand(unsigned __number) {
    const char __digits[] = {char('0' + __number / 10), char('0' + __number % 10), 0};
    return *this << "%" << __digits + (__number < 10);
  }

  // PTX has no vectors of three, and ignores what fills one up.
  constexpr __text& __vector(unsigned __first, unsigned __count, int __layer = -1) {
    *this << "{";
    if (__layer >= 0) __operand(__layer) << ", ";
    for (unsigned __i = 0; __i < __count; ++__i) (*this << (__i ? ", " : "")).__operand(__first + __i);
    if (__count + (__layer >= 0) == 3) (*this << ", ").__operand(__first + __count - 1);
    return *this << "}";
  }

  constexpr __text& __geometry(unsigned __how) {
    const char* __shapes[] = {"cube", "1d", "2d", "3d"};
    return *this << (__how & __layered ? ".a" : ".") << __shapes[__how & __cube ? 0 : __how & __dimensions];
  }

  // The object is an operand, and the coordinates and then the layer are the next ones.
  constexpr __text& __address(unsigned __how, unsigned __object) {
    unsigned __count = __how & __dimensions;
    (*this << "[").__operand(__object) << ", ";
    return __vector(__object + 1, __count, __how & __layered ? __object + 1 + __count : -1) << "]";
  }
};

// The operands are four results, the residency, the object and the arguments.
constexpr __text __texture_text(unsigned __how, const char* __type, unsigned __component) {
  const char* __gathers[] = {"tld4.r", "tld4.g", "tld4.b", "tld4.a"};
  unsigned __count = __how & __dimensions, __rest = 6 + __count + bool(__how & __layered);
  __text __t;
  __t << (__how & __sparse ? "{ .reg .pred resident; " : "") << (__how & __gather ? __gathers[__component] : "tex")
      << (__how & __level ? ".level" : "") << (__how & __gradient ? ".grad" : "");
  __t.__geometry(__how) << ".v4" << __type << (__how & __indexed ? ".s32 " : ".f32 ");
  __t.__vector(0, 4) << (__how & __sparse ? "|resident, " : ", ");
  __t.__address(__how, 5);
  if (__how & __level) (__t << ", ").__operand(__rest);
  for (unsigned __axis = 0; __how & __gradient && __axis < 2; ++__axis)
    (__t << ", ").__vector(__rest + __axis * __count, __count);
  return __t << (__how & __sparse ? "; selp.u32 %4, 1, 0, resident; }" : ";");
}

// The operands are four values, the object and the arguments.
constexpr __text __surface_text(unsigned __how, unsigned __bytes, unsigned __count, const char* __boundary) {
  __text __t;
  (__t << (__how & __store ? "sust.b" : "suld.b")).__geometry(__how);
  __t << (__count == 4 ? ".v4" : "") << (__count == 2 ? ".v2" : "");
  __t << (__bytes == 8 ? ".b64" : __bytes == 4 ? ".b32" : __bytes == 2 ? ".b16" : ".b8");
  __t << __boundary << " ";
  if (__how & __store) return (__t.__address(__how, 4) << ", ").__vector(0, __count) << ";";
  return (__t.__vector(0, __count) << ", ").__address(__how, 4) << ";";
}

template <class _Tp>
__device__ decltype(_Tp::x) __element_of(_Tp*, int);
template <class _Tp>
__device__ _Tp __element_of(_Tp*, long);
template <class _Tp>
using __element = decltype(__element_of((_Tp*)nullptr, 0));

// A call's arguments as 32-bit words.
struct __arguments {
  unsigned __words[10];
  unsigned __count;
  unsigned char* __resident;

  template <class _Tp>
  __device__ __forceinline__ void __add(_Tp __argument) {
    if constexpr (__is_same(_Tp, unsigned char*)) {
      __resident = __argument;
    } else if constexpr (__is_pointer(_Tp)) {
      __add(__argument->x);
      __add(__argument->y);
      if constexpr (sizeof *__argument == sizeof(float4)) __add(__argument->z);
    } else {
      __words[__count++] = __builtin_bit_cast(unsigned, __argument);
    }
  }
};

template <unsigned _How, unsigned _Component, class _Tp>
__device__ __forceinline__ void __sample(_Tp* __texel, unsigned long long __object, const __arguments& __given) {
  using _Element = __element<_Tp>;
  constexpr bool __is_float = __is_same(_Element, float);
  constexpr const char* __type = __is_float ? ".f32" : __is_signed(_Element) ? ".s32" : ".u32";
  const unsigned* __w = __given.__words;
  unsigned __filled[4], __resident;
  asm((__texture_text(_How, __type, _Component))
      : "=r"(__filled[0]), "=r"(__filled[1]), "=r"(__filled[2]), "=r"(__filled[3]), "=r"(__resident)
      : "l"(__object), "r"(__w[0]), "r"(__w[1]), "r"(__w[2]), "r"(__w[3]), "r"(__w[4]), "r"(__w[5]), "r"(__w[6]),
        "r"(__w[7]), "r"(__w[8]), "r"(__w[9]));
  for (unsigned __i = 0; __i < sizeof(_Tp) / sizeof(_Element); ++__i)
    __builtin_memcpy((char*)__texel + __i * sizeof(_Element), __filled + __i, sizeof(_Element));
  if constexpr (_How & __sparse) *__given.__resident = __resident;
}

template <unsigned _Bytes>
struct __register {
  using type = unsigned short;
  static constexpr const char* __constraint = "h";
};
template <>
struct __register<4> {
  using type = unsigned;
  static constexpr const char* __constraint = "r";
};
template <>
struct __register<8> {
  using type = unsigned long long;
  static constexpr const char* __constraint = "l";
};

// Loads are volatile too, so that one after a store sees it.
template <unsigned _How, cudaSurfaceBoundaryMode _Mode, class _Tp>
__device__ __forceinline__ void __transfer(_Tp* __texel, unsigned long long __object, const unsigned* __w) {
  constexpr unsigned __bytes = sizeof(__element<_Tp>), __count = sizeof(_Tp) / __bytes;
  constexpr const char* __boundary = _Mode == cudaBoundaryModeZero    ? ".zero"
                                     : _Mode == cudaBoundaryModeClamp ? ".clamp"
                                                                      : ".trap";
  constexpr __text __both = __text() << "+" << __register<__bytes>::__constraint;
  typename __register<__bytes>::type __v[4] = {};
  for (unsigned __i = 0; _How & __store && __i < __count; ++__i)
    __builtin_memcpy(__v + __i, (char*)__texel + __i * __bytes, __bytes);
  asm volatile((__surface_text(_How, __bytes, __count, __boundary))
               : (__both)(__v[0]), (__both)(__v[1]), (__both)(__v[2]), (__both)(__v[3])
               : "l"(__object), "r"(__w[0]), "r"(__w[1]), "r"(__w[2]));
  for (unsigned __i = 0; !(_How & __store) && __i < __count; ++__i)
    __builtin_memcpy((char*)__texel + __i * __bytes, __v + __i, __bytes);
}

template <unsigned _How, class _Tp, class... _Args>
__device__ __forceinline__ void __access(_Tp* __texel, unsigned long long __object, _Args... __args) {
  __arguments __given = {};
  (__given.__add(__args), ...);
  // A surface's boundary mode, or the component to gather.
  unsigned __choice = __given.__words[__given.__count - 1];
  if constexpr (_How & __surface) {
    if (__choice == cudaBoundaryModeZero)
      __transfer<_How, cudaBoundaryModeZero>(__texel, __object, __given.__words);
    else if (__choice == cudaBoundaryModeClamp)
      __transfer<_How, cudaBoundaryModeClamp>(__texel, __object, __given.__words);
    else
      __transfer<_How, cudaBoundaryModeTrap>(__texel, __object, __given.__words);
  } else if constexpr (_How & __gather) {
    __choice == 0   ? __sample<_How, 0>(__texel, __object, __given)
    : __choice == 1 ? __sample<_How, 1>(__texel, __object, __given)
    : __choice == 2 ? __sample<_How, 2>(__texel, __object, __given)
                    : __sample<_How, 3>(__texel, __object, __given);
  } else {
    __sample<_How, 0>(__texel, __object, __given);
  }
}

}  // namespace __warpcc::__image
