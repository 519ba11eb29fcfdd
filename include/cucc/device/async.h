// Asynchronous copies, and the mbarrier objects that wait for them. In cucc, every copy is
// synchronous.
#ifndef CUCC_DEVICE_ASYNC_H
#define CUCC_DEVICE_ASYNC_H

#include "base.h"

namespace cucc {

/// Copies `sourceBytes` bytes from `from` to `to`, and pads them with zeros to `kBytes`. Both
/// pointers must be aligned.
template <unsigned kBytes>
CUCC_DEVICE void copyPadded(void *to, const void *from, unsigned sourceBytes) {
#pragma GCC unroll 4
  for (unsigned i = 0; i < kBytes / 4; ++i) {
    uint32_t word = 0;
    if (sourceBytes / 4 > i)
      word = static_cast<const AliasingWord *>(from)[i];
    else if (sourceBytes / 4 == i && sourceBytes % 4)
      word = readPartialWord(from, int(i)) & ((1u << sourceBytes % 4 * 8) - 1);
    static_cast<AliasingWord *>(to)[i] = word;
  }
}

/// A barrier is one 64-bit word. Its low bits count the pending arrivals, the bits from
/// kExpectedShift up count the arrivals that each phase expects, and the top bit is the phase's
/// parity. An arrival returns the word's previous value as its token.
namespace mbarrier {

constexpr int kExpectedShift = 32;
constexpr uint64_t kCountMask = 0xfffff, kParity = 1ull << 63;

CUCC_DEVICE uint32_t pending(uint64_t state) { return state & kCountMask; }
CUCC_DEVICE uint32_t parity(uint64_t state) { return state >= kParity; }

CUCC_DEVICE void initialise(uint64_t *barrier, uint64_t count) {
  *barrier = count << kExpectedShift | count;
}

CUCC_DEVICE uint64_t arrive(uint64_t *barrier, uint64_t count) {
  uint64_t token = __atomic_fetch_sub(barrier, count, __ATOMIC_ACQ_REL);
  if (pending(token) == count)
    __atomic_fetch_add(barrier, kParity + pending(token >> kExpectedShift), __ATOMIC_ACQ_REL);
  return token;
}

CUCC_DEVICE uint64_t arriveAndDrop(uint64_t *barrier, uint64_t count) {
  __atomic_fetch_sub(barrier, count << kExpectedShift, __ATOMIC_ACQ_REL);
  return arrive(barrier, count);
}

/// Whether the phase with the parity `phase` is complete.
CUCC_DEVICE bool isPhaseComplete(uint64_t *barrier, uint32_t phase) {
  bool complete = parity(__atomic_load_n(barrier, __ATOMIC_ACQUIRE)) != phase % 2;
#ifndef __CUDACC__
  // The caller will poll again, so let other threads run. Only plain C++ needs the explicit call,
  // because cucc inserts it into polling loops.
  if (!complete)
    __cucc_spin();
#endif
  return complete;
}

} // namespace mbarrier
} // namespace cucc

#endif
