// Prefix scans over tiles and coalesced groups.
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#include "../cooperative_groups.h"
#include "../cucc/groups/operators.h"

namespace cooperative_groups {
namespace __v1 {
namespace details {

template <class Group, class T, class Operation>
CUCC_DEVICE T scanInWarp(const Group &group, T value, Operation operation) {
#pragma GCC unroll 5
  for (unsigned distance = 1; distance < Group::kMaxThreads; distance *= 2) {
    T before = group.shfl_up(value, distance);
    value = distance <= group.thread_rank() ? T(operation(value, before)) : value;
  }
  return value;
}

template <class T> struct Scans {
  T inclusive, exclusive;
};

template <class Group, class T, class Operation>
CUCC_DEVICE auto scan(const Group &group, T value, Operation operation)
    -> decltype(group.lanes(), Scans<T>()) {
  value = scanInWarp(group, value, operation);
  return {value, group.shfl_up(value, 1)};
}

template <unsigned kSize, class T, class Operation>
CUCC_DEVICE Scans<T> scan(const OfWarps<kSize> &tile, T value, Operation operation) {
  Scans<T> own = scan(thisWarp(), value, operation);
  unsigned warp = unsigned(tile.thread_rank()) / 32;
  thread_block_tile<kSize / 32> totals(0, 1);
  T total = tile.fromWarp(own.inclusive, 31, totals.thread_rank());
  T before = totals.shfl(scanInWarp(totals, total, operation), warp - 1);
  if (warp == 0)
    return own;
  return {operation(before, own.inclusive),
          cucc::lane() ? T(operation(before, own.exclusive)) : before};
}

/// Applies `operation` to `atomic` and the group's total, and gives every thread the old value.
template <class Group, class Atomic, class T, class Operation>
CUCC_DEVICE T fetchAndApplyTotal(const Group &group, Atomic &atomic, T inclusive,
                                 Operation operation) {
  if (group.thread_rank() == group.size() - 1)
    inclusive = fetchAndApply(atomic, inclusive, operation);
  return group.shfl(inclusive, group.size() - 1);
}

} // namespace details

template <class Group, class T, class Operation = plus<T>>
CUCC_DEVICE T inclusive_scan(const Group &group, T value, Operation operation = {}) {
  return details::scan(group, value, operation).inclusive;
}

template <class Group, class T, class Operation = plus<T>>
CUCC_DEVICE T exclusive_scan(const Group &group, T value, Operation operation = {}) {
  T result = details::scan(group, value, operation).exclusive;
  return group.thread_rank() ? result : T{};
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
CUCC_DEVICE T inclusive_scan_update(const Group &group, Atomic &&atomic, T value,
                                    Operation operation = {}) {
  value = inclusive_scan(group, value, operation);
  return operation(details::fetchAndApplyTotal(group, atomic, value, operation), value);
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
CUCC_DEVICE T exclusive_scan_update(const Group &group, Atomic &&atomic, T value,
                                    Operation operation = {}) {
  details::Scans<T> scans = details::scan(group, value, operation);
  T old = details::fetchAndApplyTotal(group, atomic, scans.inclusive, operation);
  return group.thread_rank() ? T(operation(old, scans.exclusive)) : old;
}

} // namespace __v1
} // namespace cooperative_groups

#endif
