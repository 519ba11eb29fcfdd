// A 16-bit floating-point type and its pair, with their conversions. cuda_fp16.h and cuda_bf16.h
// each include this file and then narrow_arithmetic.inc, after defining these parameters:
//   CUCC_SCALAR, CUCC_PAIR and their _RAW forms the types
//   CUCC_OTHER_SCALAR                           the other 16-bit type
//   CUCC_FORMAT                                 a format from narrow_formats.h
//   CUCC_NAME(prefix, suffix)                   joins prefix, "half" or "bfloat16", and suffix
//   CUCC_CONVERSIONS                            defined if the types convert implicitly
//   CUCC_UNFLUSHED                              exempts a function from -ftz, if the type needs it

struct __attribute__((aligned(2))) CUCC_RAW {
  unsigned short x;
};
struct __attribute__((aligned(4))) CUCC_PAIR_RAW {
  unsigned short x, y;
};

struct __attribute__((aligned(2))) CUCC_SCALAR {
  CUCC_SCALAR() = default;
  CUCC_HOST_DEVICE constexpr CUCC_SCALAR(const CUCC_RAW &raw) : __x(raw.x) {}
  CUCC_HOST_DEVICE CUCC_SCALAR &operator=(const CUCC_RAW &raw) {
    __x = raw.x;
    return *this;
  }
  CUCC_HOST_DEVICE volatile CUCC_SCALAR &operator=(const CUCC_RAW &raw) volatile {
    __x = raw.x;
    return *this;
  }
  CUCC_HOST_DEVICE volatile CUCC_SCALAR &operator=(const volatile CUCC_RAW &raw) volatile {
    __x = raw.x;
    return *this;
  }
  CUCC_HOST_DEVICE operator CUCC_RAW() const { return {__x}; }
  CUCC_HOST_DEVICE operator CUCC_RAW() const volatile { return {__x}; }

#ifdef CUCC_CONVERSIONS
#define CUCC_FROM(T, ...)                                                                          \
  __VA_ARGS__ CUCC_HOST_DEVICE CUCC_SCALAR(T value)                                                \
      : __x(cucc::encode<CUCC_FORMAT, cucc::Rounding::rn>(value)) {}                               \
  CUCC_HOST_DEVICE CUCC_SCALAR &operator=(T value) { return *this = CUCC_SCALAR(value); }
#define CUCC_TO(T)                                                                                 \
  CUCC_HOST_DEVICE operator T() const { return cucc::saturatingCast<T>(CUCC_FORMAT::decode(__x)); }
#define CUCC_FROM_AND_TO(T) CUCC_FROM(T, ) CUCC_TO(T) CUCC_FROM(unsigned T, ) CUCC_TO(unsigned T)
  CUCC_FROM(float, )
  CUCC_FROM(double, CUCC_UNFLUSHED)
  CUCC_FROM_AND_TO(short)
  CUCC_FROM_AND_TO(int)
  CUCC_FROM_AND_TO(long)
  CUCC_FROM_AND_TO(long long)
  CUCC_TO(char)
  CUCC_TO(signed char)
  CUCC_TO(unsigned char)
#undef CUCC_FROM_AND_TO
#undef CUCC_TO
#undef CUCC_FROM
  CUCC_ON_BOTH explicit CUCC_SCALAR(CUCC_OTHER_SCALAR other);
  CUCC_HOST_DEVICE operator float() const { return CUCC_FORMAT::decode(__x); }
  CUCC_HOST_DEVICE constexpr operator bool() const { return __x & 0x7fff; }
#endif

protected:
  unsigned short __x; // Libraries access it by this name.
};

struct __attribute__((aligned(4))) CUCC_PAIR {
  CUCC_SCALAR x, y;

  CUCC_PAIR() = default;
  // As in NVIDIA's toolkit, a pair is not trivially copyable. Its copy constructor is trivial all
  // the same, so that it is passed in a register.
  CUCC_PAIR(const CUCC_PAIR &) = default;
  CUCC_HOST_DEVICE CUCC_PAIR &operator=(const CUCC_PAIR &other) {
    *(cucc::AliasingWord *)this = *(const cucc::AliasingWord *)&other;
    return *this;
  }
  CUCC_HOST_DEVICE constexpr CUCC_PAIR(const CUCC_SCALAR &low, const CUCC_SCALAR &high)
      : x(low), y(high) {}
  CUCC_HOST_DEVICE CUCC_PAIR(const CUCC_PAIR_RAW &raw) : x(CUCC_RAW{raw.x}), y(CUCC_RAW{raw.y}) {}
  CUCC_HOST_DEVICE operator CUCC_PAIR_RAW() const { return {cucc::bitsOf(x), cucc::bitsOf(y)}; }
};

#define CUCC_BETWEEN(name, Integer, mode, round)                                                   \
  CUCC_HOST_DEVICE CUCC_SCALAR CUCC_NAME(__##name##2, _##mode)(Integer value) {                    \
    return CUCC_RAW{cucc::encode<CUCC_FORMAT, cucc::Rounding::mode>(value)};                       \
  }                                                                                                \
  CUCC_UNFLUSHED CUCC_HOST_DEVICE Integer CUCC_NAME(__, 2##name##_##mode)(CUCC_SCALAR value) {     \
    return cucc::saturatingCast<Integer>(round(CUCC_NAME(__, 2float)(value)));                     \
  }
#define CUCC_IN_MODE(mode, round)                                                                  \
  CUCC_HOST_DEVICE CUCC_SCALAR CUCC_NAME(__float2, _##mode)(float value) {                         \
    return CUCC_RAW{cucc::encode<CUCC_FORMAT, cucc::Rounding::mode>(value)};                       \
  }                                                                                                \
  CUCC_BETWEEN(short, short, mode, round)                                                          \
  CUCC_BETWEEN(ushort, unsigned short, mode, round)                                                \
  CUCC_BETWEEN(int, int, mode, round)                                                              \
  CUCC_BETWEEN(uint, unsigned, mode, round)                                                        \
  CUCC_BETWEEN(ll, long long, mode, round)                                                         \
  CUCC_BETWEEN(ull, unsigned long long, mode, round)
#define CUCC_DEFINE(Result, prefix, suffix, parameters, ...)                                       \
  CUCC_HOST_DEVICE Result CUCC_NAME(prefix, suffix) parameters { return __VA_ARGS__; }

// clang-format off
CUCC_DEFINE(float, __, 2float, (CUCC_SCALAR a), CUCC_FORMAT::decode(cucc::bitsOf(a)))
CUCC_DEFINE(CUCC_SCALAR, __float2, , (float a), CUCC_RAW{CUCC_FORMAT::encode(a)})
CUCC_UNFLUSHED
CUCC_DEFINE(CUCC_SCALAR, __double2, , (double a),
            CUCC_RAW{cucc::encode<CUCC_FORMAT, cucc::Rounding::rn>(a)})
CUCC_IN_MODE(rn, __builtin_rintf)
CUCC_IN_MODE(rz, )
CUCC_IN_MODE(ru, __builtin_ceilf)
CUCC_IN_MODE(rd, __builtin_floorf)
CUCC_DEFINE(signed char, __, 2char_rz, (CUCC_SCALAR a),
            cucc::saturatingCast<signed char>(CUCC_NAME(__, 2float)(a)))
CUCC_DEFINE(unsigned char, __, 2uchar_rz, (CUCC_SCALAR a),
            cucc::saturatingCast<unsigned char>(CUCC_NAME(__, 2float)(a)))

CUCC_DEFINE(short, __, _as_short, (CUCC_SCALAR a), cucc::bitCast<short>(a))
CUCC_DEFINE(unsigned short, __, _as_ushort, (CUCC_SCALAR a), cucc::bitsOf(a))
CUCC_DEFINE(CUCC_SCALAR, __short_as_, , (short a), CUCC_RAW{(unsigned short)a})
CUCC_DEFINE(CUCC_SCALAR, __ushort_as_, , (unsigned short a), CUCC_RAW{a})

CUCC_DEFINE(CUCC_PAIR, make_, 2, (CUCC_SCALAR a, CUCC_SCALAR b), {a, b})
CUCC_DEFINE(CUCC_PAIR, __halves2, 2, (CUCC_SCALAR a, CUCC_SCALAR b), {a, b})
CUCC_DEFINE(CUCC_PAIR, __floats2, 2_rn, (float a, float b),
            {CUCC_NAME(__float2, )(a), CUCC_NAME(__float2, )(b)})
CUCC_DEFINE(CUCC_PAIR, __float2, 2_rn, (float a), CUCC_NAME(__floats2, 2_rn)(a, a))
CUCC_DEFINE(CUCC_PAIR, __float22, 2_rn, (float2 a), CUCC_NAME(__floats2, 2_rn)(a.x, a.y))
CUCC_DEFINE(float2, __, 22float2, (CUCC_PAIR a),
            {CUCC_NAME(__, 2float)(a.x), CUCC_NAME(__, 2float)(a.y)})
CUCC_DEFINE(CUCC_SCALAR, __low2, , (CUCC_PAIR a), a.x)
CUCC_DEFINE(CUCC_SCALAR, __high2, , (CUCC_PAIR a), a.y)
CUCC_DEFINE(CUCC_PAIR, __low2, 2, (CUCC_PAIR a), {a.x, a.x})
CUCC_DEFINE(CUCC_PAIR, __high2, 2, (CUCC_PAIR a), {a.y, a.y})
CUCC_DEFINE(CUCC_PAIR, __lows2, 2, (CUCC_PAIR a, CUCC_PAIR b), {a.x, b.x})
CUCC_DEFINE(CUCC_PAIR, __highs2, 2, (CUCC_PAIR a, CUCC_PAIR b), {a.y, b.y})
// clang-format on
CUCC_HOST_DEVICE float __low2float(CUCC_PAIR a) { return CUCC_NAME(__, 2float)(a.x); }
CUCC_HOST_DEVICE float __high2float(CUCC_PAIR a) { return CUCC_NAME(__, 2float)(a.y); }
CUCC_HOST_DEVICE CUCC_PAIR __lowhigh2highlow(CUCC_PAIR a) { return {a.y, a.x}; }

#undef CUCC_DEFINE
#undef CUCC_IN_MODE
#undef CUCC_BETWEEN
