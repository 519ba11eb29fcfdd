// L'Ecuyer's MRG32k3a: the difference of two linear recurrences of order three.
#ifndef CUCC_RANDOM_MRG32K3A_H
#define CUCC_RANDOM_MRG32K3A_H

#include "base.h"

typedef struct curandStateMRG32k3a {
  unsigned int s1[3], s2[3];
  CUCC_SPARE_NORMALS;
} curandStateMRG32k3a_t;

namespace cucc {
namespace random {

/// A linear recurrence modulo kModulus. Each new term is a weighted sum of the last three terms.
/// From oldest to newest, the weights are -kOldest, kMiddle and kNewest.
///
/// If x stands for one step, the recurrence says that a cubic polynomial in x is zero. So a jump of
/// n steps equals x^n modulo that cubic, which is a weighted sum of the current state and the next
/// two states.
template <uint32_t kModulus, uint32_t kOldest, uint32_t kMiddle, uint32_t kNewest>
struct Recurrence {
  static constexpr uint32_t modulus = kModulus;

  struct Jump {
    uint32_t weight[3];
  };

  /// Returns a number that is congruent to `x` modulo kModulus, and about 17 bits shorter.
  CUCC_HOST_DEVICE static constexpr uint64_t fold(uint64_t x) {
    return (x >> 32) * (0 - kModulus) + uint32_t(x);
  }
  CUCC_HOST_DEVICE static constexpr uint32_t reduce(uint64_t x) {
    x = fold(fold(x));
    return uint32_t(x >= kModulus ? x - kModulus : x);
  }
  CUCC_HOST_DEVICE static constexpr uint64_t times(uint32_t a, uint32_t b) {
    return fold(uint64_t(a) * b);
  }

  CUCC_HOST_DEVICE static constexpr uint32_t after(uint32_t oldest, uint32_t middle,
                                                   uint32_t newest) {
    return reduce(uint64_t(kOldest) * (kModulus - oldest) + uint64_t(kMiddle) * middle +
                  uint64_t(kNewest) * newest);
  }
  CUCC_HOST_DEVICE static uint32_t step(uint32_t *terms) {
    uint32_t next = after(terms[0], terms[1], terms[2]);
    terms[0] = terms[1];
    terms[1] = terms[2];
    terms[2] = next;
    return next;
  }

  CUCC_HOST_DEVICE static constexpr Jump twice(Jump jump) {
    const uint32_t *w = jump.weight;
    uint32_t fourth = reduce(times(w[2], w[2]));
    uint32_t third = reduce(2 * times(w[1], w[2]) + times(fourth, kNewest));
    return {
        {reduce(times(w[0], w[0]) + times(third, kModulus - kOldest)),
         reduce(2 * times(w[0], w[1]) + times(third, kMiddle) + times(fourth, kModulus - kOldest)),
         reduce(2 * times(w[0], w[2]) + times(w[1], w[1]) + times(third, kNewest) +
                times(fourth, kMiddle))}};
  }
  CUCC_HOST_DEVICE static constexpr Jump powerOfTwo(int exponent) {
    Jump jump = {{0, 1, 0}};
    for (int i = 0; i < exponent; ++i)
      jump = twice(jump);
    return jump;
  }

  CUCC_HOST_DEVICE static void apply(Jump jump, uint32_t *terms) {
    uint32_t run[5] = {terms[0], terms[1], terms[2], after(terms[0], terms[1], terms[2]), 0};
    run[4] = after(run[1], run[2], run[3]);
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i)
      terms[i] = reduce(times(jump.weight[0], run[i]) + times(jump.weight[1], run[i + 1]) +
                        times(jump.weight[2], run[i + 2]));
  }

  /// Advances by `count` times 2^kExponent steps.
  template <int kExponent> CUCC_HOST_DEVICE static void skip(uint32_t *terms, uint64_t count) {
    constexpr Jump kUnit = powerOfTwo(kExponent);
    for (Jump jump = kUnit; count; count >>= 1, jump = twice(jump))
      if (count & 1)
        apply(jump, terms);
  }
};

using FirstRecurrence = Recurrence<4294967087, 810728, 1403580, 0>;
using SecondRecurrence = Recurrence<4294944443, 1370589, 0, 527612>;
constexpr int kMrgSubsequenceBits = 76, kMrgSequenceBits = 127;

template <int kExponent> CUCC_HOST_DEVICE void skip(curandStateMRG32k3a &state, uint64_t count) {
  FirstRecurrence::skip<kExponent>(state.s1, count);
  SecondRecurrence::skip<kExponent>(state.s2, count);
}

/// A number from 1 to the first modulus, which cuRAND scales to get each kind of result.
struct Residue {
  uint32_t value;
};

CUCC_HOST_DEVICE Residue draw(curandStateMRG32k3a *state) {
  uint32_t first = FirstRecurrence::step(state->s1), second = SecondRecurrence::step(state->s2);
  return {first - second + (first > second ? 0 : FirstRecurrence::modulus)};
}

CUCC_HOST_DEVICE uint32_t bitsFrom(Residue residue) {
  return uint32_t(lesser(residue.value * 1.000000048662, 4294967295.0));
}

} // namespace random
} // namespace cucc

CUCC_HOST_DEVICE double curand_MRG32k3a(curandStateMRG32k3a *state) {
  return cucc::random::draw(state).value;
}
CUCC_HOST_DEVICE unsigned int curand(curandStateMRG32k3a *state) {
  return cucc::random::bitsFrom(cucc::random::draw(state));
}

CUCC_HOST_DEVICE void skipahead(unsigned long long count, curandStateMRG32k3a *state) {
  cucc::random::skip<0>(*state, count);
}
CUCC_HOST_DEVICE void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state) {
  cucc::random::skip<cucc::random::kMrgSubsequenceBits>(*state, count);
}
CUCC_HOST_DEVICE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state) {
  cucc::random::skip<cucc::random::kMrgSequenceBits>(*state, count);
}

CUCC_HOST_DEVICE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset, curandStateMRG32k3a *state) {
  using First = cucc::random::FirstRecurrence;
  using Second = cucc::random::SecondRecurrence;
  uint64_t low = 12345 * (seed ? uint32_t(seed) ^ 0x55555555ull : 1);
  uint64_t high = 12345 * (seed ? seed >> 32 ^ 0xaaaaaaaa : 1);
  curandStateMRG32k3a fresh = {{First::reduce(low), First::reduce(high), First::reduce(low)},
                               {Second::reduce(high), Second::reduce(low), Second::reduce(high)},
                               0,
                               0,
                               0,
                               0};
  skipahead_subsequence(subsequence, &fresh);
  skipahead(offset, &fresh);
  *state = fresh;
}

#endif
