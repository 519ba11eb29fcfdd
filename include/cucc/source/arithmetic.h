// Arithmetic that C++ leaves undefined and a GPU does not. The translation wraps one operand, as in
// `i / cucc::divisor(n)`, which keeps the expression's shape. In a template that operand may also
// have a type that needs no guard, and then the wrapper passes it through.
#ifndef CUCC_SOURCE_ARITHMETIC_H
#define CUCC_SOURCE_ARITHMETIC_H

#include "../device/base.h"

#include <type_traits>
#include <utility>

namespace cucc {
namespace source {

template <class T> using Plain = std::remove_cv_t<std::remove_reference_t<T>>;
template <class T>
constexpr bool kIsInteger = std::is_integral_v<Plain<T>> || std::is_enum_v<Plain<T>>;
template <class T> constexpr bool kIsFloatingPoint = std::is_floating_point_v<Plain<T>>;
template <bool Condition> using If = std::enable_if_t<Condition, int>;

template <class T> constexpr T divide(T a, T b) {
  if (b == 0)
    return T(-1);
  return std::is_signed_v<T> && b == T(-1) ? T(0 - std::make_unsigned_t<T>(a)) : a / b;
}
template <class T> constexpr T modulo(T a, T b) {
  if (b == 0)
    return T(-1);
  return std::is_signed_v<T> && b == T(-1) ? 0 : a % b;
}
template <class T> constexpr T shiftLeft(T a, T count) {
  using Unsigned = std::make_unsigned_t<T>;
  return Unsigned(count) < 8 * sizeof(T) ? T(Unsigned(a) << count) : 0;
}
template <class T> constexpr T shiftRight(T a, T count) {
  if (std::make_unsigned_t<T>(count) < 8 * sizeof(T))
    return a >> count;
  return std::is_signed_v<T> ? a >> (8 * sizeof(T) - 1) : 0;
}

/// The right operand of a division or shift.
template <class B> struct Guarded {
  B value;

#define CUCC_GUARDED_OPERATOR(op, function)                                                        \
  template <class A, If<kIsInteger<A>> = 0> friend constexpr auto operator op(A a, Guarded b) {    \
    using Result = decltype(a op b.value);                                                         \
    if constexpr (std::is_integral_v<Result>)                                                      \
      return function(Result(a), Result(b.value));                                                 \
    else                                                                                           \
      return a op b.value;                                                                         \
  }                                                                                                \
  template <class A, If<!kIsInteger<A>> = 0>                                                       \
  friend constexpr decltype(auto) operator op(A &&a, Guarded b) {                                  \
    return std::forward<A>(a) op b.value;                                                          \
  }                                                                                                \
  template <class A> friend constexpr decltype(auto) operator op## = (A & a, Guarded b) {          \
    if constexpr (std::is_integral_v<A>)                                                           \
      return a = A(a op b);                                                                        \
    else                                                                                           \
      return a op## = b.value;                                                                     \
  }
  CUCC_GUARDED_OPERATOR(/, divide)
  CUCC_GUARDED_OPERATOR(%, modulo)
  CUCC_GUARDED_OPERATOR(<<, shiftLeft)
  CUCC_GUARDED_OPERATOR(>>, shiftRight)
#undef CUCC_GUARDED_OPERATOR
};

} // namespace source

template <class B, source::If<source::kIsInteger<B>> = 0> constexpr auto divisor(B value) {
  return source::Guarded<B>{value};
}
template <class B, source::If<!source::kIsInteger<B>> = 0> constexpr B &&divisor(B &&value) {
  return std::forward<B>(value);
}
template <class B, source::If<source::kIsInteger<B>> = 0> constexpr auto shiftCount(B value) {
  return source::Guarded<B>{value};
}
template <class B, source::If<!source::kIsInteger<B>> = 0> constexpr B &&shiftCount(B &&value) {
  return std::forward<B>(value);
}

namespace source {
template <class To, class From>
constexpr bool kSaturates =
    kIsFloatingPoint<From> && std::is_integral_v<Plain<To>> && !std::is_same_v<Plain<To>, bool>;
}

/// Converts to an integer with saturation. A GPU saturates to at least 32 bits, so the result for a
/// narrower type then wraps around.
template <class To, class From, source::If<source::kSaturates<To, From>> = 0>
constexpr source::Plain<To> saturated(From value) {
  using Wide = std::conditional_t<(sizeof(To) >= 4), source::Plain<To>,
                                  std::conditional_t<std::is_signed_v<To>, int, unsigned>>;
  if constexpr (sizeof(To) > 8)
    return To(value);
  else
    return To(toInteger<Wide>(value));
}
template <class To, class From, source::If<!source::kSaturates<To, From>> = 0>
constexpr From &&saturated(From &&value) {
  return std::forward<From>(value);
}

namespace source {
template <class Float> struct Saturating {
  Float value;
  template <class To, If<std::is_convertible_v<Float, To>> = 0> constexpr operator To() const {
    return To(saturated<To>(value));
  }
};
} // namespace source

/// Like `saturated`, but deduces the target type. It is used where the instances of a template
/// convert to different types.
template <class From, source::If<source::kIsFloatingPoint<From>> = 0>
constexpr auto saturating(From value) {
  return source::Saturating<From>{value};
}
template <class From, source::If<!source::kIsFloatingPoint<From>> = 0>
constexpr From &&saturating(From &&value) {
  return std::forward<From>(value);
}

} // namespace cucc

#endif
