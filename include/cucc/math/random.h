// The parts of cuRAND's device API that are too costly to compile with each program.
#pragma once

#include "../random/xorshift.h"
#include "logarithms.h"
#include "trigonometric.h"

namespace cucc::math {

template <class Float> inline void boxMuller(Float uniform, Float angle, Float *x, Float *y) {
  Float radius = sqrt(-2 * log(uniform));
  *x = radius * sineOfModerate(angle, 0);
  *y = radius * sineOfModerate(angle, 1);
}

// Skips ahead in the XORWOW generator without taking every step. One step is a linear map x over
// GF(2). By the Cayley-Hamilton theorem, x is a root of its characteristic polynomial, which has
// degree 160. So n steps equal x^n modulo that polynomial, and the coefficients of the remainder
// say which of the next 160 states to add up.
namespace xorwow {

constexpr int kDegree = 160, kSubsequenceBits = 67, kDigitBits = 4, kDigits = 64 / kDigitBits;

struct Polynomial {
  unsigned __int128 low;
  uint32_t high;
};
/// The characteristic polynomial, without its leading term.
constexpr Polynomial kCharacteristic = {
    (unsigned __int128)0x0f3c003500062121 << 64 | 0x0861003000060001, 0xf0e};

constexpr Polynomial operator*(Polynomial a, Polynomial b) {
  Polynomial product = {};
  for (; b.low || b.high; b = {b.low >> 1 | (unsigned __int128)b.high << 127, b.high >> 1}) {
    if (b.low & 1)
      product = {product.low ^ a.low, product.high ^ a.high};
    bool overflows = a.high >> 31;
    a = {a.low << 1, a.high << 1 | uint32_t(a.low >> 127)};
    if (overflows)
      a = {a.low ^ kCharacteristic.low, a.high ^ kCharacteristic.high};
  }
  return product;
}

/// The precomputed jump polynomials, one for each value of each hexadecimal digit of a count.
/// words[0] is for a count of steps, and words[1] for a count of subsequences.
struct Jumps {
  uint32_t words[2][kDigits][kDegree / 32][1 << kDigitBits];
};

constexpr Jumps deriveJumps() {
  Jumps jumps = {};
  Polynomial unit = {2, 0};
  for (auto &digits : jumps.words) {
    for (auto &words : digits) {
      Polynomial jump = {1, 0};
      for (int value = 0; value < 1 << kDigitBits; ++value, jump = unit * jump) {
        for (int i = 0; i < 4; ++i)
          words[i][value] = uint32_t(jump.low >> 32 * i);
        words[4][value] = jump.high;
      }
      unit = jump;
    }
    for (int bits = 64; bits < kSubsequenceBits; ++bits)
      unit = unit * unit;
  }
  return jumps;
}
static constexpr Jumps kJumps = deriveJumps();

inline void jump(uint32_t *state, uint64_t count, bool inSubsequences) {
  for (int digit = 0; count; ++digit, count >>= kDigitBits) {
    uint32_t value = count % (1 << kDigitBits), sum[5] = {};
    if (!value)
      continue;
    uint32_t words[5] = {state[0], state[1], state[2], state[3], state[4]};
#pragma GCC unroll 1
    for (const auto &choices : kJumps.words[inSubsequences][digit]) {
      uint32_t terms = choices[value];
#pragma GCC unroll 8
      for (int bit = 0; bit < 32; ++bit, terms >>= 1, random::xorshift(words))
#pragma GCC unroll 5
        for (int i = 0; i < 5; ++i)
          sum[i] ^= words[i] & -(terms & 1);
    }
    __builtin_memcpy(state, sum, sizeof sum);
  }
}

} // namespace xorwow
} // namespace cucc::math
