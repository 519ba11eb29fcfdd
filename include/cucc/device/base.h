// The attributes and small helpers that all device headers use. Those headers are compiled either
// by cucc, which defines __CUDACC__, or by a plain C++ compiler that builds the source output or
// host code.
#ifndef CUCC_DEVICE_BASE_H
#define CUCC_DEVICE_BASE_H

#include "../abi/primitives.h"

#ifdef __CUDACC__
#define CUCC_ON_DEVICE __attribute__((device))
#define CUCC_ON_BOTH __attribute__((host, device))
#define CUCC_SHARED_VARIABLE(Type, name) __attribute__((shared)) Type name
#define CUCC_INLINE inline __attribute__((always_inline, nodebug))
/// Exempts a function from the sanitizer's checks. It is for functions that read a whole word when
/// only part of the word may belong to the program.
#define CUCC_UNCHECKED __attribute__((disable_sanitizer_instrumentation))
#else
#define CUCC_ON_DEVICE
#define CUCC_ON_BOTH
#define CUCC_INLINE inline
#define CUCC_UNCHECKED
#endif

#define CUCC_DEVICE CUCC_ON_DEVICE CUCC_INLINE
/// Marks a function that is too large to inline at build time. The JIT still inlines it.
#define CUCC_LARGE_DEVICE CUCC_ON_DEVICE __attribute__((noinline))
#define CUCC_HOST_DEVICE CUCC_ON_BOTH CUCC_INLINE

#if defined(__CUDACC__) || defined(CUCC_SOURCE_OUTPUT)
#define CUCC_HAS_DEVICE_CODE
#endif

#define CUCC_UNPARENTHESISE(...) __VA_ARGS__

// A function that an older architecture lacks must stay undeclared there, because programs define
// their own fallback for it.
#ifdef __CUDA_ARCH__
#define CUCC_HAS_ARCHITECTURE(architecture) (__CUDA_ARCH__ >= (architecture))
#else
#define CUCC_HAS_ARCHITECTURE(architecture) 1
#endif

namespace cucc {

template <class T> struct Identity {
  using Type = T;
};
/// Keeps an argument from taking part in template argument deduction.
template <class T> using NotDeduced = typename Identity<T>::Type;

template <size_t Bytes> struct UnsignedOfSize;
template <> struct UnsignedOfSize<1> : Identity<uint8_t> {};
template <> struct UnsignedOfSize<2> : Identity<uint16_t> {};
template <> struct UnsignedOfSize<4> : Identity<uint32_t> {};
template <> struct UnsignedOfSize<8> : Identity<uint64_t> {};
template <class T> using Bits = typename UnsignedOfSize<sizeof(T)>::Type;

template <class To, class From> CUCC_HOST_DEVICE constexpr To bitCast(From from) {
  return __builtin_bit_cast(To, from);
}
template <class T> CUCC_HOST_DEVICE constexpr Bits<T> bitsOf(T value) {
  return bitCast<Bits<T>>(value);
}

using AliasingWord __attribute__((may_alias)) = uint32_t;
/// Reads a word that may extend past its allocation. An aligned word cannot fault if any of its
/// bytes exists.
CUCC_DEVICE CUCC_UNCHECKED uint32_t readPartialWord(const void *words, int index) {
  return static_cast<const AliasingWord *>(words)[index];
}

template <class T> CUCC_HOST_DEVICE constexpr bool isSigned() { return T(-1) < T(0); }
template <class T> CUCC_HOST_DEVICE constexpr T highest() {
  return T(Bits<T>(-1) >> int(isSigned<T>()));
}
template <class T> CUCC_HOST_DEVICE constexpr T lowest() { return T(~highest<T>()); }

template <class T> CUCC_HOST_DEVICE constexpr T lesser(T a, T b) { return b < a ? b : a; }
template <class T> CUCC_HOST_DEVICE constexpr T greater(T a, T b) { return a < b ? b : a; }
template <class T> CUCC_HOST_DEVICE constexpr T clamp(T value, T low, T high) {
  return lesser(greater(value, low), high);
}
/// Narrows a signed integer to the nearest value of `To`.
template <class To, class From> CUCC_HOST_DEVICE constexpr To saturate(From value) {
  return To(clamp<From>(value, lowest<To>(), highest<To>()));
}

CUCC_HOST_DEVICE float flushDenormal(float x) {
  return bitsOf(x) & 0x7f800000 ? x : bitCast<float>(bitsOf(x) & 0x80000000);
}

// clampToUnit implements the PTX modifier .sat, and turns a NaN into zero. rectify implements
// .relu, and keeps a NaN.
template <class Float> CUCC_HOST_DEVICE Float clampToUnit(Float x) {
  return x > 0 ? (x < 1 ? x : 1) : 0;
}
template <class Float> CUCC_HOST_DEVICE Float rectify(Float x) { return x <= 0 ? 0 : x; }

/// Converts as a GPU does: it rounds toward zero and saturates. `Integer` has 32 or 64 bits.
template <class Integer, class Float> CUCC_HOST_DEVICE constexpr Integer toInteger(Float x) {
#ifdef __CUDA_ARCH__
  return Integer(x); // In device code, cucc gives every cast these semantics.
#else
  if (__builtin_isnan(x))
    return sizeof(Float) < 8 && sizeof(Integer) < 8 ? 0 : Integer(~(Bits<Integer>(-1) >> 1));
  if (x >= Float(highest<Integer>()))
    return highest<Integer>();
  return x <= Float(lowest<Integer>()) ? lowest<Integer>() : Integer(x);
#endif
}
/// Like toInteger, but also saturates to types of 8 and 16 bits.
template <class Integer> CUCC_HOST_DEVICE Integer saturatingCast(float x) {
  return sizeof(Integer) < 4 ? Integer(clamp<int>(toInteger<int>(x), int(lowest<Integer>()),
                                                  int(highest<Integer>())))
                             : toInteger<Integer>(x);
}

#ifdef __CUDACC__
// Arithmetic that is never fused into a multiply-add.
template <class Float> CUCC_HOST_DEVICE Float addUnfused(Float a, Float b) {
#pragma clang fp contract(off)
  return a + b;
}
template <class Float> CUCC_HOST_DEVICE Float multiplyUnfused(Float a, Float b) {
#pragma clang fp contract(off)
  return a * b;
}
#else
template <class Float> inline Float addUnfused(Float a, Float b) {
  volatile Float left = a, right = b;
  return left + right;
}
template <class Float> inline Float multiplyUnfused(Float a, Float b) {
  volatile Float product = a * b;
  return product;
}
#endif

} // namespace cucc

#endif
