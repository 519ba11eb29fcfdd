// Marsaglia's XORWOW: a xorshift generator of 160 bits, plus a counter.
#ifndef CUCC_RANDOM_XORWOW_H
#define CUCC_RANDOM_XORWOW_H

#include "base.h"
#include "xorshift.h"

typedef struct curandStateXORWOW {
  unsigned int d, v[5];
  CUCC_SPARE_NORMALS;
} curandStateXORWOW_t, curandState_t, curandState;

namespace cucc {
namespace random {

constexpr uint32_t kXorwowIncrement = 362437;

} // namespace random
} // namespace cucc

CUCC_HOST_DEVICE unsigned int curand(curandStateXORWOW *state) {
  cucc::random::xorshift(state->v);
  return state->v[4] + (state->d += cucc::random::kXorwowIncrement);
}

CUCC_HOST_DEVICE void skipahead(unsigned long long count, curandStateXORWOW *state) {
  __cucc_math_xorwow_jump(state->v, count, false);
  state->d += cucc::random::kXorwowIncrement * uint32_t(count);
}

/// Skips `count` sequences of 2^67 numbers each. The 32-bit counter `d` is unchanged, because its
/// period divides 2^67.
CUCC_HOST_DEVICE void skipahead_sequence(unsigned long long count, curandStateXORWOW *state) {
  __cucc_math_xorwow_jump(state->v, count, true);
}

CUCC_HOST_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStateXORWOW *state) {
  uint32_t low = (uint32_t(seed) ^ 0xaad26b49) * 1099087573u;
  uint32_t high = (uint32_t(seed >> 32) ^ 0xf7dcefdd) * 2591861531u;
  curandStateXORWOW fresh = {
      6615241 + low + high,
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
      0,
      0,
      0,
      0};
  skipahead_sequence(subsequence, &fresh);
  skipahead(offset, &fresh);
  *state = fresh;
}

#endif
