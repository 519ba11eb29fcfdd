// The device's versions of the C math functions, for the source output. The translation calls
// cucc::libc::sin where device code calls sin, and so gets the native build's bits.
#ifndef CUCC_SOURCE_MATH_H
#define CUCC_SOURCE_MATH_H

#include "../device/math_tables.h"
#include "arithmetic.h"
#include "threads.h"

#include <math.h>

#define CUCC_DECLARE_SYMBOL(Result, name, parameters)                                              \
  extern "C" Result __cucc_math_##name parameters noexcept;
CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_C_MATH, CUCC_DECLARE_SYMBOL)
#undef CUCC_DECLARE_SYMBOL

namespace cucc::source {

/// kIsMathArgument tells whether an argument's type selects a C library function that the device
/// has. kIsFloatCall tells whether overload resolution chose the float version.
template <class T>
constexpr bool kIsMathArgument = std::is_scalar_v<T> && !std::is_same_v<Plain<T>, long double>;
template <class Result, class First, class... Rest>
constexpr bool kIsFloatCall =
    std::is_same_v<std::conditional_t<kIsFloatingPoint<Result>, Result, Plain<First>>, float>;

} // namespace cucc::source

// In a template, the arguments may also be of a class type that has its own overloads. Those calls
// go to the ordinary function.
#define CUCC_REDIRECT(name, floatName)                                                             \
  namespace cucc::source::host {                                                                   \
  template <class... A> auto call_##name(A &...a) { return name(a...); }                           \
  }                                                                                                \
  namespace cucc::libc {                                                                           \
  template <class... A> auto name(A... a) {                                                        \
    using Result = decltype(source::host::call_##name(a...));                                      \
    if constexpr ((source::kIsMathArgument<A> && ...))                                             \
      if (on_device()) {                                                                           \
        if constexpr (source::kIsFloatCall<Result, A...>)                                          \
          return Result(__cucc_math_##floatName(a...));                                            \
        else                                                                                       \
          return Result(__cucc_math_##name(a...));                                                 \
      }                                                                                            \
    return source::host::call_##name(a...);                                                        \
  }                                                                                                \
  }
#define CUCC_REDIRECT_BOTH(Result, name, parameters)                                               \
  CUCC_REDIRECT(name, name##f) CUCC_REDIRECT(name##f, name##f)
CUCC_C_MATH(CUCC_REDIRECT_BOTH, double, )
#undef CUCC_REDIRECT_BOTH
#undef CUCC_REDIRECT

#endif
