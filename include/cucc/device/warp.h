// Warp collectives: shuffles, votes, matches and reductions.
#ifndef CUCC_DEVICE_WARP_H
#define CUCC_DEVICE_WARP_H

#include "threads.h"

namespace cucc {

/// Returns the `value` that the lane `source` passes. `T` is any type that can be copied as bytes.
template <class T> CUCC_DEVICE T shuffle(unsigned mask, T value, unsigned source) {
  uint32_t words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, (const void *)&value, sizeof value);
#pragma GCC unroll 16
  for (size_t i = 0; i < sizeof words / 4; ++i)
    words[i] = __cucc_shuffle(mask, words[i], source);
  __builtin_memcpy((void *)&value, words, sizeof value);
  return value;
}

enum class ShuffleMode { Index, Up, Down, Butterfly };

struct ShuffleSource {
  unsigned lane; ///< This thread's own lane if the source is out of range.
  bool isInRange;
};

/// Returns the lane that a shuffle reads from. The warp is cut into segments, and `positions` masks
/// a lane's position within its segment. `bound` is the last position that may be read, or for Up
/// the first. Only the low five bits of each argument count.
CUCC_DEVICE ShuffleSource shuffleSource(ShuffleMode mode, unsigned operand, unsigned positions,
                                        unsigned bound) {
  operand %= 32;
  positions %= 32;
  bound &= positions;
  const unsigned own = lane(), position = own & positions, start = own & ~positions;
  const ShuffleSource source =
      mode == ShuffleMode::Index
          ? ShuffleSource{start | (operand & positions), (operand & positions) <= bound}
      : mode == ShuffleMode::Up ? ShuffleSource{own - operand, position >= bound + operand}
      : mode == ShuffleMode::Down
          ? ShuffleSource{own + operand, position + operand <= bound}
          : ShuffleSource{own ^ operand, (own ^ operand) <= (start | bound)};
  return {source.isInRange ? source.lane : own, source.isInRange};
}

/// Returns the source lane for CUDA's __shfl functions. Their segments have `width` lanes, all of
/// which may be read.
CUCC_DEVICE unsigned sourceLane(ShuffleMode mode, unsigned operand, unsigned width) {
  return shuffleSource(mode, operand, width - 1, mode == ShuffleMode::Up ? 0 : 31).lane;
}

} // namespace cucc

CUCC_DEVICE unsigned __activemask() { return __cucc_active_mask(); }
CUCC_DEVICE void __syncwarp(unsigned mask = 0xffffffff) { __cucc_sync_warp(mask); }

// The forms without _sync, which old code uses, work among the active lanes. NVIDIA's toolkit has
// them only below sm_70, and programs define their own for later architectures. So there ours are
// templates, and end in a pack that makes them the last choice even among templates.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define CUCC_OLD_SHUFFLE(T, name, Operand)                                                         \
  CUCC_DEVICE T name(T value, Operand operand, int width = 32) {                                   \
    return name##_sync(__activemask(), value, operand, width);                                     \
  }
#else
#define CUCC_OLD_SHUFFLE(T, name, Operand)
#endif
#define CUCC_SHUFFLE(T, name, Operand, Mode)                                                       \
  CUCC_DEVICE T name##_sync(unsigned mask, T value, Operand operand, int width = 32) {             \
    return cucc::shuffle(mask, value, cucc::sourceLane(cucc::ShuffleMode::Mode, operand, width));  \
  }                                                                                                \
  CUCC_OLD_SHUFFLE(T, name, Operand)
#define CUCC_SHUFFLES(T)                                                                           \
  CUCC_SHUFFLE(T, __shfl, int, Index)                                                              \
  CUCC_SHUFFLE(T, __shfl_up, unsigned, Up)                                                         \
  CUCC_SHUFFLE(T, __shfl_down, unsigned, Down)                                                     \
  CUCC_SHUFFLE(T, __shfl_xor, int, Butterfly)

CUCC_DEVICE unsigned __ballot_sync(unsigned mask, int predicate) {
  return __cucc_ballot(mask, predicate != 0);
}
CUCC_DEVICE int __any_sync(unsigned mask, int predicate) {
  return __ballot_sync(mask, predicate) != 0;
}
CUCC_DEVICE int __all_sync(unsigned mask, int predicate) { return !__any_sync(mask, !predicate); }
CUCC_DEVICE int __uni_sync(unsigned mask, int predicate) {
  return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}
CUCC_DEVICE unsigned __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
CUCC_DEVICE int __any(int predicate) { return __any_sync(__activemask(), predicate); }
CUCC_DEVICE int __all(int predicate) { return __all_sync(__activemask(), predicate); }
CUCC_DEVICE unsigned ballot(bool predicate) { return __ballot(predicate); }
CUCC_DEVICE bool any(bool predicate) { return __any(predicate); }
CUCC_DEVICE bool all(bool predicate) { return __all(predicate); }

#define CUCC_WARP_EXCHANGES(T)                                                                     \
  CUCC_SHUFFLES(T)                                                                                 \
  CUCC_DEVICE unsigned __match_any_sync(unsigned mask, T value) {                                  \
    return __cucc_match(mask, cucc::bitsOf(value));                                                \
  }                                                                                                \
  CUCC_DEVICE unsigned __match_all_sync(unsigned mask, T value, int *allEqual) {                   \
    unsigned equal = __match_any_sync(mask, value);                                                \
    *allEqual = equal == __ballot_sync(mask, 1);                                                   \
    return *allEqual ? equal : 0;                                                                  \
  }
CUCC_WARP_EXCHANGES(int)
CUCC_WARP_EXCHANGES(unsigned)
CUCC_WARP_EXCHANGES(long)
CUCC_WARP_EXCHANGES(unsigned long)
CUCC_WARP_EXCHANGES(long long)
CUCC_WARP_EXCHANGES(unsigned long long)
CUCC_WARP_EXCHANGES(float)
CUCC_WARP_EXCHANGES(double)
#undef CUCC_WARP_EXCHANGES

#if CUCC_HAS_ARCHITECTURE(700)
// Clang and g++ each rank only one of these forms below a template with a default width.
#if defined(__CUDACC__) || defined(__clang__)
#define CUCC_WIDTH_PARAMETERS int width = 32, Pack...
#define CUCC_WIDTH_ARGUMENTS width
#else
#define CUCC_WIDTH_PARAMETERS Pack... width
#define CUCC_WIDTH_ARGUMENTS width...
#endif
#define CUCC_LAST_SHUFFLE(name, Operand)                                                           \
  template <class T, class... Pack>                                                                \
  CUCC_DEVICE auto name(T value, Operand operand, CUCC_WIDTH_PARAMETERS)                           \
      -> decltype(name##_sync(0, value, 0)) {                                                      \
    return name##_sync(__activemask(), value, operand, CUCC_WIDTH_ARGUMENTS);                      \
  }
CUCC_LAST_SHUFFLE(__shfl, int)
CUCC_LAST_SHUFFLE(__shfl_up, unsigned)
CUCC_LAST_SHUFFLE(__shfl_down, unsigned)
CUCC_LAST_SHUFFLE(__shfl_xor, int)
#undef CUCC_LAST_SHUFFLE
#undef CUCC_WIDTH_ARGUMENTS
#undef CUCC_WIDTH_PARAMETERS
#endif

// Starts a function that NVIDIA's toolkit has only from sm_80. Below that a program may define its
// own, which is preferred to a template.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#define CUCC_FROM_SM_80
#else
#define CUCC_FROM_SM_80 template <class = void>
#endif

#define CUCC_WARP_REDUCTION(T, name, Operation)                                                    \
  CUCC_FROM_SM_80 CUCC_DEVICE T __reduce_##name##_sync(unsigned mask, T value) {                   \
    return T(__cucc_reduce(mask, uint32_t(value), cucc::WarpReduction::Operation));                \
  }
CUCC_WARP_REDUCTION(int, add, Add)
CUCC_WARP_REDUCTION(int, min, Min)
CUCC_WARP_REDUCTION(int, max, Max)
CUCC_WARP_REDUCTION(unsigned, add, Add)
CUCC_WARP_REDUCTION(unsigned, min, UnsignedMin)
CUCC_WARP_REDUCTION(unsigned, max, UnsignedMax)
CUCC_WARP_REDUCTION(unsigned, and, And)
CUCC_WARP_REDUCTION(unsigned, or, Or)
CUCC_WARP_REDUCTION(unsigned, xor, Xor)
#undef CUCC_WARP_REDUCTION

#endif
