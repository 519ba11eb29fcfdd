// A GPU runs 8192 MT19937 generators ("twisters") that start 2^2048 steps apart. Each twister adds
// eight words to each row of the output (see TiledEngine.h).
//
// Seeding the twisters therefore needs a fast jump ahead. If x stands for one step, a jump of n
// steps is the polynomial x^n modulo the characteristic polynomial, applied to the state by
// Horner's rule (Haramoto, Matsumoto, Nishimura, Panneton and L'Ecuyer, 2008).

#include "runtime-cpu/libraries/curand/TiledEngine.h"
#include "runtime-cpu/libraries/curand/WidestVectors.h"

#include <array>
#include <bitset>
#include <random>

namespace cucc::random {
namespace {

using Standard = std::mt19937;
constexpr unsigned kWords = Standard::state_size, kMiddle = Standard::shift_size, kDegree = 19937;
constexpr unsigned kTwisters = 8192, kTwistersInTile = 128, kWordsInRow = 8, kSpacingBits = 2048;

using State = std::array<uint32_t, kWords>;
using Polynomial = std::array<uint64_t, kDegree / 64 + 1>;

/// Appends `count` words to the state that starts at `words`.
void extend(uint32_t *words, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const uint32_t joined = (words[i] & 0x80000000) | (words[i + 1] & 0x7fffffff);
    words[i + kWords] =
        words[i + kMiddle] ^ joined >> 1 ^ (-(joined & 1) & uint32_t(Standard::xor_mask));
  }
}

uint32_t temper(uint32_t word) {
  word ^= word >> Standard::tempering_u;
  word ^= word << Standard::tempering_s & uint32_t(Standard::tempering_b);
  word ^= word << Standard::tempering_t & uint32_t(Standard::tempering_c);
  return word ^ word >> Standard::tempering_l;
}

/// Returns the exponents of the characteristic polynomial's terms, except the leading term. The
/// polynomial comes from its closed form in Matsumoto and Nishimura's paper.
std::vector<unsigned> characteristicTerms() {
  std::bitset<kDegree + 1> polynomial = 1;
  for (unsigned bit = 0; bit < 32; ++bit) {
    const unsigned less = bit < Standard::mask_bits;
    polynomial = polynomial << (kWords - less) ^ polynomial << (kMiddle - less);
    polynomial[0] = Standard::xor_mask >> bit & 1;
  }
  std::vector<unsigned> terms;
  for (unsigned exponent = 0; exponent < kDegree; ++exponent)
    if (polynomial[exponent])
      terms.push_back(exponent);
  return terms;
}

/// Squares a polynomial of 32 bits. Over GF(2), squaring moves each term to twice its exponent.
uint64_t spread(uint64_t half) {
  for (unsigned shift = 16; shift; shift /= 2)
    half = (half | half << shift) & ~0ull / ((1ull << shift) + 1);
  return half;
}

Polynomial squared(Polynomial polynomial, unsigned times) {
  static const std::vector<unsigned> &terms = *new std::vector(characteristicTerms());
  constexpr unsigned kTop = kDegree / 64, kTopBits = kDegree % 64;
  while (times--) {
    uint64_t square[2 * std::size(polynomial) + 1] = {};
    for (size_t i = 0; i < 2 * polynomial.size(); ++i)
      square[i] = spread(uint32_t(polynomial[i / 2] >> i % 2 * 32));
    // Reduce modulo the characteristic polynomial. Its second-highest exponent is far below its
    // degree, so 64 terms can be cancelled at once.
    for (size_t i = polynomial.size(); i--;) {
      const uint64_t excess = square[kTop + i] >> kTopBits | square[kTop + i + 1]
                                                                 << (64 - kTopBits);
      for (unsigned term : terms) {
        square[i + term / 64] ^= excess << term % 64;
        square[i + term / 64 + 1] ^= excess >> 1 >> (63 - term % 64);
      }
    }
    std::copy_n(square, polynomial.size(), polynomial.begin());
    polynomial[kTop] &= (1ull << kTopBits) - 1;
  }
  return polynomial;
}

/// Returns the polynomial that jumps ahead by 2^powerOfTwo twisters.
const Polynomial &jumpOver(unsigned powerOfTwo) {
  static const auto kJumps = [] {
    std::array<Polynomial, std::countr_zero(kTwisters)> jumps = {squared({2}, kSpacingBits)};
    for (size_t i = 1; i < jumps.size(); ++i)
      jumps[i] = squared(jumps[i - 1], 1);
    return jumps;
  }();
  return kJumps[powerOfTwo];
}

/// Applies a jump polynomial to a state by Horner's rule. It handles eight terms at a time, with a
/// table of the 256 sums of subsets of eight consecutive states.
class Jumper {
public:
  State operator()(const State &state, const Polynomial &jump) {
    withWidestVectors([&] {
      std::ranges::copy(state, run);
      extend(run, 8);
      sums[0] = {};
      for (unsigned terms = 1; terms < 256; ++terms)
        add(sums[terms].data(), sums[terms & (terms - 1)].data(), run + std::countr_zero(terms));
      uint32_t *total = run;
      std::fill_n(total, kWords, 0);
      for (size_t i = sizeof jump; i--;) {
        extend(total, 8);
        total += 8;
        add(total, total, sums[uint8_t(jump[i / 8] >> i % 8 * 8)].data());
      }
    });
    State result;
    std::copy_n(std::end(run) - kWords, kWords, result.begin());
    return result;
  }

private:
  static void add(uint32_t *sum, const uint32_t *a, const uint32_t *b) {
#pragma omp simd
    for (size_t i = 0; i < kWords; ++i)
      sum[i] = a[i] ^ b[i];
  }

  alignas(64) State sums[256];
  alignas(64) uint32_t run[kWords + 8 * sizeof(Polynomial)];
};

/// The order in which the words of a state are output, eight to a row. It follows the layout of the
/// state across eight threads of a GPU.
constexpr auto kOrder = [] {
  std::array<uint16_t, kWords> order = {0, 113, 170, 283, 340, 397, 510, 567};
  unsigned next = kWordsInRow;
  for (unsigned start : {1, 57, 114, 171, 227, 284, 341, 398, 454, 511, 568})
    for (unsigned i = 0; i < 7 * kWordsInRow; ++i)
      order[next++] = start + i / kWordsInRow + i % kWordsInRow * 7;
  return order;
}();

struct MtTile {
  static constexpr unsigned kSpan = kTwistersInTile * kWordsInRow;
  static constexpr bool kCountsValues = true;
  static constexpr double kSeedingNanoseconds = 1e7;

  void seed(const Start &start, size_t index, size_t) {
    State state = {uint32_t(start.seed)};
    for (unsigned i = 1; i < kWords; ++i)
      state[i] = Standard::initialization_multiplier * (state[i - 1] ^ state[i - 1] >> 30) + i;
    const auto jump = std::make_unique_for_overwrite<Jumper>();
    for (size_t skipped = index * kTwistersInTile; skipped; skipped &= skipped - 1)
      state = (*jump)(state, jumpOver(std::countr_zero(skipped)));
    for (State &twister : twisters) {
      twister = state;
      refill(twister);
      state = (*jump)(state, jumpOver(0));
    }
  }

  void produce(unsigned begin, unsigned end, const Request &request, ptrdiff_t firstValue) {
    const unsigned used = (request.position + firstValue) / (kTwisters * kWordsInRow) %
                          (kWords / kWordsInRow) * kWordsInRow;
    uint32_t words[kSpan];
    for (unsigned i = begin / kWordsInRow; i * kWordsInRow < end; ++i) {
      for (unsigned j = 0; j < kWordsInRow; ++j)
        words[i * kWordsInRow + j] = twisters[i][kOrder[used + j]];
      if ((i + 1) * kWordsInRow <= end && used + kWordsInRow == kWords)
        refill(twisters[i]);
    }
    std::transform(words + begin, words + end, words + begin, temper);
    request.emit(words + begin, firstValue, end - begin);
  }

private:
  static void refill(State &state) {
    uint32_t run[2 * kWords];
    std::ranges::copy(state, run);
    extend(run, kWords);
    std::copy_n(run + kWords, kWords, state.begin());
  }

  State twisters[kTwistersInTile];
};

} // namespace

std::shared_ptr<Engine> makeMt19937(const Start &start) {
  return std::make_shared<TiledEngine<MtTile>>(start, kTwisters / kTwistersInTile);
}

} // namespace cucc::random
