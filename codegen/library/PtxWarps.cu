// The warp collectives, in terms of the definitions that CUDA's functions use.

#include "codegen/library/Ptx.h"
#include "cucc/device/warp.h"

namespace cucc::ptx {

/// Packs the two results `d|p` of an instruction into one integer, with the predicate in bit 32.
CUCC_DEVICE uint64_t withPredicate(uint32_t value, bool predicate) {
  return uint64_t(predicate) << 32 | value;
}

// Bits 0 to 4 of `control` hold the `bound` of shuffleSource. Bits 8 to 12 hold the segment mask,
// which selects the bits of a lane number that identify its segment of the warp.
#define SHUFFLE(name, Mode)                                                                        \
  PTX(uint64_t, shfl_##name)(uint32_t mask, uint32_t value, uint32_t operand, uint32_t control) {  \
    ShuffleSource source = shuffleSource(ShuffleMode::Mode, operand, ~control >> 8, control);      \
    return withPredicate(__cucc_shuffle(mask, value, source.lane), source.isInRange);              \
  }
SHUFFLE(idx, Index)
SHUFFLE(up, Up)
SHUFFLE(down, Down)
SHUFFLE(bfly, Butterfly)

// Each of these instructions is equivalent to a CUDA function that takes a mask and a value.
#define COLLECTIVE(name, function, T)                                                              \
  PTX(uint32_t, name)(uint32_t mask, T value) { return function(mask, value); }
COLLECTIVE(vote_all, __all_sync, int)
COLLECTIVE(vote_any, __any_sync, int)
COLLECTIVE(vote_uni, __uni_sync, int)
COLLECTIVE(vote_ballot, __ballot_sync, int)
COLLECTIVE(match_any, __match_any_sync, uint64_t)
COLLECTIVE(redux_add_s32, __reduce_add_sync, int)
COLLECTIVE(redux_min_s32, __reduce_min_sync, int)
COLLECTIVE(redux_max_s32, __reduce_max_sync, int)
COLLECTIVE(redux_add_u32, __reduce_add_sync, unsigned)
COLLECTIVE(redux_min_u32, __reduce_min_sync, unsigned)
COLLECTIVE(redux_max_u32, __reduce_max_sync, unsigned)
COLLECTIVE(redux_and_b32, __reduce_and_sync, unsigned)
COLLECTIVE(redux_or_b32, __reduce_or_sync, unsigned)
COLLECTIVE(redux_xor_b32, __reduce_xor_sync, unsigned)

PTX(uint64_t, match_all)(uint32_t mask, uint64_t value) {
  int allEqual;
  uint32_t lanes = __match_all_sync(mask, value, &allEqual);
  return withPredicate(lanes, allEqual);
}

} // namespace cucc::ptx
