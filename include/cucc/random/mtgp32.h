// The recurrence of MTGP32.
#ifndef CUCC_RANDOM_MTGP32_H
#define CUCC_RANDOM_MTGP32_H

#include "base.h"
#include "mtgp32_types.h"

namespace cucc {
namespace random {

/// Computes the next word of the recurrence. `oldest` and `second` are the two oldest words of the
/// state.
CUCC_HOST_DEVICE uint32_t twist(uint32_t oldest, uint32_t second, uint32_t middle, uint32_t mask,
                                uint32_t left, uint32_t right, const uint32_t *table) {
  uint32_t joined = (oldest & mask) ^ second, word = joined ^ joined << left ^ middle >> right;
  return word ^ table[word % 16];
}

CUCC_HOST_DEVICE uint32_t temperingIndex(uint32_t word) {
  word ^= word >> 16;
  return (word ^ word >> 8) % 16;
}

inline void seedTwister(uint32_t *words, const mtgp32_params_fast &parameters, uint32_t seed) {
  uint32_t hidden = parameters.tbl[4] ^ parameters.tbl[8] << 16, sum = hidden + (hidden >> 16);
  uint32_t filler = uint8_t(sum + (sum >> 8)) * 0x01010101u;
  words[0] = seed;
  for (int i = 1; i <= parameters.mexp / 32; ++i)
    words[i] = (i == 1 ? hidden : filler) ^ (1812433253 * (words[i - 1] ^ words[i - 1] >> 30) + i);
}

} // namespace random
} // namespace cucc

#ifdef CUCC_HAS_DEVICE_CODE
/// Advances the state by `count` steps, which the threads of the block take together, and returns
/// the result of step `index`.
CUCC_DEVICE unsigned int curand_mtgp32_specific(curandStateMtgp32 *state, unsigned index,
                                                unsigned count) {
  const mtgp32_kernel_params &sets = *state->k;
  int set = state->pIdx, offset = state->offset;
  auto word = [&](unsigned ahead) -> uint32_t & {
    return state->s[(offset + index + ahead) % MTGP32_STATE_SIZE];
  };
  uint32_t next = word(MTGPDC_N) =
      cucc::random::twist(word(0), word(1), word(sets.pos_tbl[set]), sets.mask[0],
                          sets.sh1_tbl[set], sets.sh2_tbl[set], sets.param_tbl[set]);
  next ^= sets.temper_tbl[set][cucc::random::temperingIndex(word(sets.pos_tbl[set] - 1))];
  __syncthreads();
  if (index == 0)
    state->offset = (offset + count) % MTGP32_STATE_SIZE;
  __syncthreads();
  return next;
}

CUCC_DEVICE unsigned int curand(curandStateMtgp32 *state) {
  return curand_mtgp32_specific(state, cucc::threadRank(), cucc::blockSize());
}

// The _single functions return a float in [1, 2).
CUCC_DEVICE float curand_mtgp32_single_specific(curandStateMtgp32 *state, unsigned index,
                                                unsigned count) {
  return cucc::bitCast<float>(curand_mtgp32_specific(state, index, count) >> 9 | 0x3f800000);
}
CUCC_DEVICE float curand_mtgp32_single(curandStateMtgp32 *state) {
  return curand_mtgp32_single_specific(state, cucc::threadRank(), cucc::blockSize());
}
#endif

#endif
