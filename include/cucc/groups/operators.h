// The operators of reductions and scans.
#ifndef CUCC_GROUPS_OPERATORS_H
#define CUCC_GROUPS_OPERATORS_H

#include "partitions.h"

namespace cooperative_groups {
namespace __v1 {

#define CUCC_OPERATOR(name, expression)                                                            \
  template <class T> struct name {                                                                 \
    CUCC_DEVICE T operator()(T a, T b) const { return expression; }                                \
  };
CUCC_OPERATOR(plus, a + b)
CUCC_OPERATOR(less, b < a ? b : a)
CUCC_OPERATOR(greater, a < b ? b : a)
CUCC_OPERATOR(bit_and, a &b)
CUCC_OPERATOR(bit_or, a | b)
CUCC_OPERATOR(bit_xor, a ^ b)
#undef CUCC_OPERATOR

namespace details {

template <unsigned kSize> using InWarp = Tile<kSize, true>;
template <unsigned kSize> using OfWarps = Tile<kSize, false>;
CUCC_DEVICE thread_block_tile<32> thisWarp() { return {0, 1}; }

/// Applies `operation` to a cuda::atomic or atomic_ref, and returns its old value.
template <class Atomic, class T, class Operation>
CUCC_DEVICE T fetchAndApply(Atomic &atomic, T value, Operation operation) {
  T old = atomic.load();
  while (!atomic.compare_exchange_weak(old, operation(old, value))) {
  }
  return old;
}
template <class Atomic, class T> CUCC_DEVICE T fetchAndApply(Atomic &atomic, T value, plus<T>) {
  return atomic.fetch_add(value);
}

} // namespace details
} // namespace __v1
} // namespace cooperative_groups

#endif
