// The arithmetic on a 16-bit floating-point type and on its pair. Include narrow_type.inc first; it
// lists the macros that parameterise both files. CUCC_OPERATORS and CUCC_PAIR_OPERATORS are defined
// if the types get C++ operators. CUCC_FUSIBLE is defined if additions and multiplications may
// fuse, and names the function of narrow_operation.h that performs them.
//
// Each operation computes in float, which has so many more bits that rounding twice gives the same
// result as rounding once.

// A program may define a function where NVIDIA's toolkit lacks it, and its own is preferred to a
// template. CUCC_DEVICE_FUNCTION starts the functions that a host compiler does not get. The
// includer defines CUCC_FUSED_FUNCTION, which starts the fused ones.
#ifdef CUCC_HAS_DEVICE_CODE
#define CUCC_DEVICE_FUNCTION
#else
#define CUCC_DEVICE_FUNCTION template <class = void>
#undef CUCC_FUSED_FUNCTION
#define CUCC_FUSED_FUNCTION CUCC_DEVICE_FUNCTION
#endif

#define CUCC_WIDE(value) CUCC_NAME(__, 2float)(value)

// Each of these macros defines a function for the scalar type and another for the pair.
// `expression` computes the result from the operands as floats, which are named x and y.
#define CUCC_UNARY(head, name, pairName, expression)                                               \
  head CUCC_UNFLUSHED CUCC_HOST_DEVICE CUCC_SCALAR name(CUCC_SCALAR a) {                           \
    float x = CUCC_WIDE(a);                                                                        \
    return CUCC_NAME(__float2, )(expression);                                                      \
  }                                                                                                \
  head CUCC_HOST_DEVICE CUCC_PAIR pairName(CUCC_PAIR a) { return {name(a.x), name(a.y)}; }
#define CUCC_BINARY(name, pairName, expression)                                                    \
  CUCC_UNFLUSHED CUCC_HOST_DEVICE CUCC_SCALAR name(CUCC_SCALAR a, CUCC_SCALAR b) {                 \
    float x = CUCC_WIDE(a), y = CUCC_WIDE(b);                                                      \
    return CUCC_NAME(__float2, )(expression);                                                      \
  }                                                                                                \
  CUCC_HOST_DEVICE CUCC_PAIR pairName(CUCC_PAIR a, CUCC_PAIR b) {                                  \
    return {name(a.x, b.x), name(a.y, b.y)};                                                       \
  }
#define CUCC_FUSED(suffix, limit)                                                                  \
  CUCC_FUSED_FUNCTION CUCC_UNFLUSHED CUCC_HOST_DEVICE CUCC_SCALAR __hfma##suffix(                  \
      CUCC_SCALAR a, CUCC_SCALAR b, CUCC_SCALAR c) {                                               \
    return CUCC_NAME(__float2, )(                                                                  \
        limit(CUCC_FORMAT::fusedForNarrowing(CUCC_WIDE(a), CUCC_WIDE(b), CUCC_WIDE(c))));          \
  }                                                                                                \
  CUCC_FUSED_FUNCTION CUCC_HOST_DEVICE CUCC_PAIR __hfma2##suffix(CUCC_PAIR a, CUCC_PAIR b,         \
                                                                 CUCC_PAIR c) {                    \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                         \
  }
#ifdef CUCC_FUSIBLE
#define CUCC_PLAIN(name, expression, ...)                                                          \
  CUCC_UNFLUSHED CUCC_HOST_DEVICE CUCC_SCALAR name(CUCC_SCALAR a, CUCC_SCALAR b) {                 \
    const uint16_t x = cucc::bitsOf(a), y = cucc::bitsOf(b);                                       \
    return CUCC_RAW{CUCC_FUSIBLE(__VA_ARGS__)};                                                    \
  }                                                                                                \
  CUCC_HOST_DEVICE CUCC_PAIR name##2(CUCC_PAIR a, CUCC_PAIR b) {                                   \
    return {name(a.x, b.x), name(a.y, b.y)};                                                       \
  }
CUCC_UNFLUSHED CUCC_HOST_DEVICE CUCC_SCALAR __hneg(CUCC_SCALAR a) {
  return CUCC_RAW{CUCC_FUSIBLE(cucc::bitsOf(a), 0, 0, cucc::kNegatesFirst)};
}
CUCC_HOST_DEVICE CUCC_PAIR __hneg2(CUCC_PAIR a) { return {__hneg(a.x), __hneg(a.y)}; }
#else
#define CUCC_PLAIN(name, expression, ...) CUCC_BINARY(name, name##2, expression)
CUCC_UNARY(, __hneg, __hneg2, -x)
#endif
// Defines an operation with its _rn and _sat forms. The variadic arguments are passed to
// CUCC_FUSIBLE. In them, x and y are the operands' bits.
#define CUCC_ARITHMETIC(name, expression, ...)                                                     \
  CUCC_PLAIN(name, expression, __VA_ARGS__)                                                        \
  CUCC_BINARY(name##_rn, name##2_rn, expression)                                                   \
  CUCC_BINARY(name##_sat, name##2_sat, ((void)x, (void)y, cucc::clampToUnit(CUCC_WIDE(name(a, b)))))
#define CUCC_MATH(name, expression) CUCC_UNARY(CUCC_DEVICE_FUNCTION, h##name, h2##name, expression)

CUCC_ARITHMETIC(__hadd, cucc::addUnfused(x, y), x, 0, y, cucc::kAdds)
CUCC_ARITHMETIC(__hsub, cucc::addUnfused(x, -y), x, 0, y, cucc::kAdds | cucc::kNegatesAddend)
CUCC_ARITHMETIC(__hmul, cucc::multiplyUnfused(x, y), x, y, 0, cucc::kMultiplies)
CUCC_BINARY(__hdiv, __h2div, x / y)
CUCC_BINARY(__hmin, __hmin2, __builtin_fminf(x, y))
CUCC_BINARY(__hmax, __hmax2, __builtin_fmaxf(x, y))
CUCC_BINARY(__hmin_nan, __hmin2_nan, __builtin_isunordered(x, y) ? x + y : __builtin_fminf(x, y))
CUCC_BINARY(__hmax_nan, __hmax2_nan, __builtin_isunordered(x, y) ? x + y : __builtin_fmaxf(x, y))
CUCC_FUSED(, )
CUCC_FUSED(_sat, cucc::clampToUnit)
CUCC_FUSED(_relu, cucc::rectify)
CUCC_UNARY(, __habs, __habs2, __builtin_fabsf(x))
CUCC_MATH(ceil, __builtin_ceilf(x))
CUCC_MATH(cos, __builtin_cosf(x))
CUCC_MATH(exp, __builtin_expf(x))
CUCC_MATH(exp10, ::exp10f(x))
CUCC_MATH(exp2, __builtin_exp2f(x))
CUCC_MATH(floor, __builtin_floorf(x))
CUCC_MATH(log, __builtin_logf(x))
CUCC_MATH(log10, __builtin_log10f(x))
CUCC_MATH(log2, __builtin_log2f(x))
CUCC_MATH(rcp, 1 / x)
CUCC_MATH(rint, __builtin_rintf(x))
CUCC_MATH(rsqrt, 1 / __builtin_sqrtf(x))
CUCC_MATH(sin, __builtin_sinf(x))
CUCC_MATH(sqrt, __builtin_sqrtf(x))
CUCC_MATH(tanh, __builtin_tanhf(x))
CUCC_MATH(tanh_approx, __builtin_tanhf(x))
CUCC_MATH(trunc, __builtin_truncf(x))

/// Multiplies and adds pairs as complex numbers.
CUCC_FUSED_FUNCTION CUCC_HOST_DEVICE CUCC_PAIR __hcmadd(CUCC_PAIR a, CUCC_PAIR b, CUCC_PAIR c) {
  return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define CUCC_TEST(name, expression)                                                                \
  CUCC_UNFLUSHED CUCC_HOST_DEVICE bool __h##name(CUCC_SCALAR a, CUCC_SCALAR b) {                   \
    float x = CUCC_WIDE(a), y = CUCC_WIDE(b);                                                      \
    return expression;                                                                             \
  }                                                                                                \
  CUCC_HOST_DEVICE CUCC_PAIR __h##name##2(CUCC_PAIR a, CUCC_PAIR b) {                              \
    return CUCC_NAME(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y));                   \
  }                                                                                                \
  CUCC_HOST_DEVICE unsigned __h##name##2_mask(CUCC_PAIR a, CUCC_PAIR b) {                          \
    return (__h##name(a.x, b.x) ? 0xffff : 0) | (__h##name(a.y, b.y) ? 0xffff0000 : 0);            \
  }                                                                                                \
  CUCC_HOST_DEVICE bool __hb##name##2(CUCC_PAIR a, CUCC_PAIR b) {                                  \
    return __h##name##2_mask(a, b) == ~0u;                                                         \
  }
#define CUCC_COMPARISON(name, expression)                                                          \
  CUCC_TEST(name, expression) CUCC_TEST(name##u, __builtin_isunordered(x, y) || (expression))
CUCC_COMPARISON(eq, x == y)
CUCC_COMPARISON(ne, __builtin_islessgreater(x, y))
CUCC_COMPARISON(lt, x < y)
CUCC_COMPARISON(le, x <= y)
CUCC_COMPARISON(gt, x > y)
CUCC_COMPARISON(ge, x >= y)
CUCC_HOST_DEVICE bool __hisnan(CUCC_SCALAR a) { return __hneu(a, a); }
CUCC_HOST_DEVICE CUCC_PAIR __hisnan2(CUCC_PAIR a) { return __hneu2(a, a); }
CUCC_HOST_DEVICE int __hisinf(CUCC_SCALAR a) { return __builtin_isinf_sign(CUCC_WIDE(a)); }

#define CUCC_OPERATOR(T, symbol, function)                                                         \
  CUCC_HOST_DEVICE T operator symbol(const T &a, const T &b) { return function(a, b); }            \
  CUCC_HOST_DEVICE T &operator symbol## = (T & a, const T &b) { return a = function(a, b); }
#define CUCC_STEP(T, symbol, one)                                                                  \
  CUCC_HOST_DEVICE T &operator symbol##symbol(T &a) { return a symbol## = one(1); }                \
  CUCC_HOST_DEVICE T operator symbol##symbol(T &a, int) {                                          \
    T old = a;                                                                                     \
    symbol##symbol a;                                                                              \
    return old;                                                                                    \
  }
#define CUCC_RELATION(T, symbol, function)                                                         \
  CUCC_HOST_DEVICE bool operator symbol(const T &a, const T &b) { return function(a, b); }
#define CUCC_ALL_OPERATORS(T, two, both, one)                                                      \
  CUCC_OPERATOR(T, +, __hadd##two)                                                                 \
  CUCC_OPERATOR(T, -, __hsub##two)                                                                 \
  CUCC_OPERATOR(T, *, __hmul##two)                                                                 \
  CUCC_OPERATOR(T, /, __h##two##div)                                                               \
  CUCC_STEP(T, +, one)                                                                             \
  CUCC_STEP(T, -, one)                                                                             \
  CUCC_HOST_DEVICE T operator+(const T &a) { return a; }                                           \
  CUCC_HOST_DEVICE T operator-(const T &a) { return __hneg##two(a); }                              \
  CUCC_RELATION(T, ==, __h##both##eq##two)                                                         \
  CUCC_RELATION(T, !=, __h##both##neu##two)                                                        \
  CUCC_RELATION(T, <, __h##both##lt##two)                                                          \
  CUCC_RELATION(T, <=, __h##both##le##two)                                                         \
  CUCC_RELATION(T, >, __h##both##gt##two)                                                          \
  CUCC_RELATION(T, >=, __h##both##ge##two)
#ifdef CUCC_OPERATORS
CUCC_ALL_OPERATORS(CUCC_SCALAR, , , CUCC_NAME(__float2, ))
#endif
#ifdef CUCC_PAIR_OPERATORS
CUCC_ALL_OPERATORS(CUCC_PAIR, 2, b, CUCC_NAME(__float2, 2_rn))
#endif

#ifdef CUCC_HAS_DEVICE_CODE
CUCC_SHUFFLES(CUCC_SCALAR)
CUCC_SHUFFLES(CUCC_PAIR)
CUCC_CACHE_HINTS(CUCC_SCALAR)
CUCC_CACHE_HINTS(CUCC_PAIR)

#if CUCC_HAS_ARCHITECTURE(CUCC_ATOMIC_ARCHITECTURE)
CUCC_UNFLUSHED CUCC_DEVICE CUCC_SCALAR atomicAdd(CUCC_SCALAR *address, CUCC_SCALAR value) {
  return CUCC_RAW{cucc::atomic::addNarrow((uint16_t *)address, cucc::bitsOf(value), CUCC_FORMAT())};
}
#endif
#if CUCC_HAS_ARCHITECTURE(CUCC_PAIR_ATOMIC_ARCHITECTURE)
// CUDA promises only that each element is added atomically, not the pair as a whole.
CUCC_UNFLUSHED CUCC_DEVICE CUCC_PAIR atomicAdd(CUCC_PAIR *address, CUCC_PAIR value) {
  return CUCC_PAIR_RAW{
      cucc::atomic::addNarrow((uint16_t *)&address->x, cucc::bitsOf(value.x), CUCC_FORMAT()),
      cucc::atomic::addNarrow((uint16_t *)&address->y, cucc::bitsOf(value.y), CUCC_FORMAT())};
}
#endif
#endif

#undef CUCC_ALL_OPERATORS
#undef CUCC_RELATION
#undef CUCC_STEP
#undef CUCC_OPERATOR
#undef CUCC_COMPARISON
#undef CUCC_TEST
#undef CUCC_MATH
#undef CUCC_ARITHMETIC
#undef CUCC_PLAIN
#undef CUCC_FUSED
#undef CUCC_BINARY
#undef CUCC_UNARY
#undef CUCC_WIDE
#undef CUCC_DEVICE_FUNCTION

#undef CUCC_FUSED_FUNCTION
#undef CUCC_PAIR_ATOMIC_ARCHITECTURE
#undef CUCC_ATOMIC_ARCHITECTURE
#undef CUCC_PAIR_OPERATORS
#undef CUCC_OPERATORS
#undef CUCC_CONVERSIONS
#undef CUCC_FUSIBLE
#undef CUCC_UNFLUSHED
#undef CUCC_NAME
#undef CUCC_FORMAT
#undef CUCC_OTHER_SCALAR
#undef CUCC_PAIR_RAW
#undef CUCC_RAW
#undef CUCC_PAIR
#undef CUCC_SCALAR
