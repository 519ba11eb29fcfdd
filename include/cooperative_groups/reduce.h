// Reductions over tiles and coalesced groups. Values are combined in the order that a GPU uses, so
// that floating-point results match.
#ifndef _COOPERATIVE_GROUPS_REDUCE_H
#define _COOPERATIVE_GROUPS_REDUCE_H

#include "scan.h"

namespace cooperative_groups {
namespace __v1 {

template <unsigned kSize, class T, class Operation>
CUCC_DEVICE T reduce(const details::InWarp<kSize> &tile, T value, Operation operation) {
#pragma GCC unroll 5
  for (unsigned flip = kSize / 2; flip; flip /= 2)
    value = operation(value, tile.shfl_xor(value, flip));
  return value;
}

template <unsigned kSize, class T, class Operation>
CUCC_DEVICE T reduce(const details::OfWarps<kSize> &tile, T value, Operation operation) {
  constexpr unsigned kWarps = kSize / 32;
  value = tile.fromWarp(reduce(details::thisWarp(), value, operation), 0, cucc::lane() % kWarps);
  return reduce(thread_block_tile<kWarps>(0, 1), value, operation);
}

template <class T, class Operation>
CUCC_DEVICE T reduce(const coalesced_group &group, T value, Operation operation) {
  if (group.size() == 32)
    return reduce(details::thisWarp(), value, operation);
  return group.shfl(details::scanInWarp(group, value, operation), group.size() - 1);
}

template <class Group, class Atomic, class T, class Operation>
CUCC_DEVICE void reduce_update_async(const Group &group, Atomic &&atomic, T value,
                                     Operation operation) {
  value = reduce(group, value, operation);
  if (group.thread_rank() == 0)
    details::fetchAndApply(atomic, value, operation);
}

namespace details {
template <class Stored, class T> CUCC_DEVICE void store(Stored *pointer, T value) {
  *pointer = value;
}
template <class Atomic, class T>
CUCC_DEVICE auto store(Atomic &atomic, T value) -> decltype(atomic.store(value)) {
  atomic.store(value);
}
} // namespace details

/// `destination` is a pointer or an atomic.
template <class Group, class Destination, class T, class Operation>
CUCC_DEVICE void reduce_store_async(const Group &group, Destination &&destination, T value,
                                    Operation operation) {
  value = reduce(group, value, operation);
  if (group.thread_rank() == 0)
    details::store(destination, value);
}

} // namespace __v1
} // namespace cooperative_groups

#endif
