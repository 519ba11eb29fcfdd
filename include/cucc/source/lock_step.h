// Keeps the lanes of a warp in step around volatile accesses, as warp-synchronous code expects: all
// lanes load before any lane stores. A `point` numbers a place in the program, and the scheduler
// runs the lanes at the lowest point first. An access uses its own point and the next two.
#ifndef CUCC_SOURCE_LOCK_STEP_H
#define CUCC_SOURCE_LOCK_STEP_H

#include "arithmetic.h"
#include "threads.h"

namespace cucc {

/// Waits for the lanes that are behind. Returns true, to fit into a loop's condition.
inline bool converge(uint32_t point) {
  if (on_device())
    __cucc_converge(point);
  return true;
}

/// Lets other threads run, in a loop that may be waiting for one of them.
inline bool spin() {
  if (on_device())
    __cucc_spin();
  return true;
}

namespace source {

template <class T>
constexpr bool kIsVolatileScalar =
    std::is_volatile_v<std::remove_reference_t<T>> && std::is_scalar_v<Plain<T>>;

/// The left side of an assignment that is volatile, or that converts its result to an integer.
template <class T> class Target {
public:
  using Value = Plain<T>;
  constexpr Target(T &object, uint32_t point) : object(object), point(point) {}

  constexpr Value operator=(Value value) const { return store(value, point); }
  template <class Float, If<kSaturates<Value, Float>> = 0>
  constexpr Value operator=(Float value) const {
    return store(saturated<Value>(value), point);
  }
  constexpr Value operator++() const { return *this += 1; }
  constexpr Value operator--() const { return *this -= 1; }
  constexpr Value operator++(int) const { return ++*this - 1; }
  constexpr Value operator--(int) const { return --*this + 1; }

#define CUCC_TARGET_OPERATOR(op)                                                                   \
  template <class Operand> constexpr Value operator op## = (const Operand &operand) const {        \
    meet(point);                                                                                   \
    Value old = object;                                                                            \
    return store(Value(saturated<Value>(old op operand)), point + 1);                              \
  }
  CUCC_TARGET_OPERATOR(+)
  CUCC_TARGET_OPERATOR(-)
  CUCC_TARGET_OPERATOR(*)
  CUCC_TARGET_OPERATOR(/)
  CUCC_TARGET_OPERATOR(%)
  CUCC_TARGET_OPERATOR(&)
  CUCC_TARGET_OPERATOR(|)
  CUCC_TARGET_OPERATOR(^)
  CUCC_TARGET_OPERATOR(<<)
  CUCC_TARGET_OPERATOR(>>)
#undef CUCC_TARGET_OPERATOR

private:
  constexpr void meet(uint32_t at) const {
    if (std::is_volatile_v<T> && point != 0)
      converge(at);
  }
  constexpr Value store(Value value, uint32_t at) const {
    meet(at);
    object = value;
    meet(at + 1);
    return value;
  }

  T &object;
  uint32_t point;
};

} // namespace source

template <class T> constexpr decltype(auto) load(T &&object, uint32_t point) {
  if constexpr (source::kIsVolatileScalar<T>) {
    converge(point);
    source::Plain<T> value = object;
    converge(point + 1);
    return value;
  } else {
    return std::forward<T>(object);
  }
}

template <class T> constexpr decltype(auto) target(T &&object, uint32_t point = 0) {
  if constexpr (std::is_scalar_v<source::Plain<T>>)
    return source::Target<std::remove_reference_t<T>>(object, point);
  else
    return std::forward<T>(object);
}

} // namespace cucc

#endif
