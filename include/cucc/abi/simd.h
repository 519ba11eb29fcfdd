// The contract between a SIMD kernel and the runtime. SIMD code is generated at run time, so
// nothing here is a stored format.
#pragma once

#include "stackless.h"

namespace cucc::jit {

struct Thread : abi::Thread {
  /// Code that was compiled to finish a block skips the threads below this rank.
  uint32_t firstRank;
  /// Whether nothing but the running blocks can write the device memory that they update
  /// atomically.
  uint32_t hasSoleUse;
};
constexpr size_t kFirstRankOffset = sizeof(abi::Thread), kSoleUseOffset = kFirstRankOffset + 4;

/// Runs `blocks` whole blocks, from thread->block->index onward along x, and keeps that index
/// current. `thread` must be __cucc_thread: the kernel sets it to the lane concerned before it
/// calls a scalar function. `scratch` is aligned to 64 bytes. The kernel calls __cucc_spin,
/// __cucc_wait and __cucc_sync_grid on behalf of the whole block, not for each thread.
using Entry = void (*)(Thread *thread, const void *parameters, void *scratch, uint32_t blocks);

/// The arguments that a kernel would gain from being specialised for. In each mask, bit i stands
/// for the i-th 32-bit word of the parameter buffer.
struct SpecialisationCandidates {
  static constexpr uint32_t kSmall = 64;

  uint64_t anyValue;
  uint64_t smallValue; ///< Worth fixing only if at most kSmall. A 64-bit value has two words.
  uint64_t disjointPointers;
};

/// The runtime's guarantees about the arguments in every launch of a specialised kernel. The masks
/// have a bit for each word, as in SpecialisationCandidates.
struct ArgumentGuarantees {
  uint64_t fixedWords = 0;       ///< These words have the values that they have in `words`.
  uint64_t disjointPointers = 0; ///< The pointers that start here lead into different allocations.
  uint32_t words[64] = {};       ///< Words that are not fixed are 0.
};

/// Where the lanes of a warp leave their operands when they do not reach a collective together.
struct WarpMeeting {
  uint32_t waiting; ///< The lanes without a result yet. The kernel clears this when a block starts.
  abi::Suspensions lanes;
};

} // namespace cucc::jit
