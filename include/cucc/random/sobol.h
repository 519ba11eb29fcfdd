// Sobol's sequence in one dimension, in Gray-code order.
#ifndef CUCC_RANDOM_SOBOL_H
#define CUCC_RANDOM_SOBOL_H

#include "base.h"

namespace cucc {
namespace random {

/// The number of dimensions for which libcurand has direction vectors. The vectors of higher
/// dimensions are zero.
constexpr unsigned kSobolDimensions = 3667;

template <class Word> CUCC_HOST_DEVICE Word sobolPoint(const Word *directions, Word index) {
  Word point = 0;
  for (Word code = index ^ index >> 1; code; code >>= 1, ++directions)
    point ^= code & 1 ? *directions : 0;
  return point;
}

/// Returns the index of the direction vector that leads from the point at `index` to the next
/// point.
template <class Word> CUCC_HOST_DEVICE int sobolDirection(Word index) {
  return __builtin_ctzll(Word(~index) | 1ull << (8 * sizeof(Word) - 1));
}

template <class Word, class State>
CUCC_HOST_DEVICE void startSobol(const Word *directions, Word scramble, Word offset, State &state) {
#ifdef __CUDA_ARCH__
  if (!*directions)
    __cucc_assert_fail("a direction vector of the first 3667 dimensions", __FILE__, __LINE__,
                       "curand_init");
#endif
  for (Word &direction : state.direction_vectors)
    direction = *directions++;
  state.i = offset;
  state.c = scramble;
  state.x = scramble ^ sobolPoint(state.direction_vectors, offset);
}

} // namespace random
} // namespace cucc

#define CUCC_SOBOL_STATE(State, Word)                                                              \
  typedef struct State {                                                                           \
    Word i, x, c; /* The index, its point, and the scramble. */                                    \
    Word direction_vectors[8 * sizeof(Word)];                                                      \
  } State##_t;                                                                                     \
  CUCC_HOST_DEVICE Word curand(State *state) {                                                     \
    Word point = state->x;                                                                         \
    state->x ^= state->direction_vectors[cucc::random::sobolDirection(state->i++)];                \
    return point;                                                                                  \
  }                                                                                                \
  template <class = void> CUCC_HOST_DEVICE void skipahead(Word count, State *state) {              \
    state->x = state->c ^ cucc::random::sobolPoint(state->direction_vectors, state->i += count);   \
  }
#define CUCC_SOBOL_STATES(bits, Word)                                                              \
  CUCC_SOBOL_STATE(curandStateSobol##bits, Word)                                                   \
  CUCC_SOBOL_STATE(curandStateScrambledSobol##bits, Word)                                          \
  CUCC_HOST_DEVICE void curand_init(const Word *directions, Word offset,                           \
                                    curandStateSobol##bits *state) {                               \
    cucc::random::startSobol<Word>(directions, 0, offset, *state);                                 \
  }                                                                                                \
  CUCC_HOST_DEVICE void curand_init(const Word *directions, Word scramble, Word offset,            \
                                    curandStateScrambledSobol##bits *state) {                      \
    cucc::random::startSobol(directions, scramble, offset, *state);                                \
  }
CUCC_SOBOL_STATES(32, unsigned int)
CUCC_SOBOL_STATES(64, unsigned long long)
#undef CUCC_SOBOL_STATES
#undef CUCC_SOBOL_STATE

#endif
