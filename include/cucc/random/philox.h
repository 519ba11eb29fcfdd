// The Philox 4x32-10 generator of Salmon, Moraes, Dror and Shaw, which encrypts a 128-bit counter.
#ifndef CUCC_RANDOM_PHILOX_H
#define CUCC_RANDOM_PHILOX_H

#include "base.h"

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  unsigned int STATE; ///< Which word of `output` comes next.
  CUCC_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

CUCC_HOST_DEVICE uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
#pragma GCC unroll 10
  for (int round = 0; round < 10; ++round) {
    // The high and low halves of each product are computed separately, because that is how vector
    // instructions multiply.
    constexpr uint32_t kFirst = 0xd2511f53, kSecond = 0xcd9e8d57;
    counter = {
        uint32_t(uint64_t(counter.z) * kSecond >> 32) ^ counter.y ^ key.x, counter.z * kSecond,
        uint32_t(uint64_t(counter.x) * kFirst >> 32) ^ counter.w ^ key.y, counter.x * kFirst};
    key = {key.x + 0x9e3779b9, key.y + 0xbb67ae85};
  }
  return counter;
}

namespace cucc {
namespace random {

CUCC_HOST_DEVICE void advanceCounter(curandStatePhilox4_32_10 &state, uint64_t blocks,
                                     uint64_t sequences) {
  uint64_t low = (uint64_t(state.ctr.y) << 32 | state.ctr.x) + blocks;
  uint64_t high = (uint64_t(state.ctr.w) << 32 | state.ctr.z) + sequences + (low < blocks);
  state.ctr = {uint32_t(low), uint32_t(low >> 32), uint32_t(high), uint32_t(high >> 32)};
  state.output = curand_Philox4x32_10(state.ctr, state.key);
}

CUCC_HOST_DEVICE uint32_t pick(uint32_t index, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  uint32_t low = index & 1 ? b : a, high = index & 1 ? d : c;
  return index & 2 ? high : low;
}

} // namespace random
} // namespace cucc

CUCC_HOST_DEVICE unsigned int curand(curandStatePhilox4_32_10 *state) {
  uint4 words = state->output;
  uint32_t index = state->STATE;
  state->STATE = (index + 1) % 4;
  if (index == 3)
    cucc::random::advanceCounter(*state, 1, 0);
  return cucc::random::pick(index, words.x, words.y, words.z, words.w);
}

CUCC_HOST_DEVICE uint4 curand4(curandStatePhilox4_32_10 *state) {
  using cucc::random::pick;
  uint4 old = state->output;
  cucc::random::advanceCounter(*state, 1, 0);
  uint4 next = state->output;
  return {pick(state->STATE, old.x, old.y, old.z, old.w),
          pick(state->STATE, old.y, old.z, old.w, next.x),
          pick(state->STATE, old.z, old.w, next.x, next.y),
          pick(state->STATE, old.w, next.x, next.y, next.z)};
}

CUCC_HOST_DEVICE void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
  uint32_t index = state->STATE + uint32_t(count % 4);
  state->STATE = index % 4;
  cucc::random::advanceCounter(*state, count / 4 + index / 4, 0);
}

CUCC_HOST_DEVICE void skipahead_sequence(unsigned long long count,
                                         curandStatePhilox4_32_10 *state) {
  cucc::random::advanceCounter(*state, 0, count);
}

CUCC_HOST_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStatePhilox4_32_10 *state) {
  *state = {{}, {}, {uint32_t(seed), uint32_t(seed >> 32)}, uint32_t(offset % 4), 0, 0, 0, 0};
  cucc::random::advanceCounter(*state, offset / 4, subsequence);
}

#endif
