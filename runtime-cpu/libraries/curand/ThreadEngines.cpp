// The XORWOW, MRG32k3a and Philox engines. In these engines, each GPU thread runs its own
// subsequence of the corresponding generator of the device API.

#include "cucc/random/mrg32k3a.h"
#include "cucc/random/philox.h"
#include "cucc/random/xorwow.h"
#include "runtime-cpu/libraries/curand/TiledEngine.h"
#include "runtime-cpu/libraries/curand/WidestVectors.h"

#include <cstring>

namespace cucc::random {
namespace {

/// Calls `body` with `number`, which must be one of `kChoices`, as a constant.
template <unsigned... kChoices> void withConstant(unsigned number, auto body) {
  ((number == kChoices ? body(std::integral_constant<unsigned, kChoices>()) : void()), ...);
}

/// A tile of XORWOW or MRG32k3a threads. Each thread adds one item to each row of the output. The
/// states are stored as a structure of arrays, so that the loop over the threads vectorises.
template <class State> struct RecurrenceTile {
  static constexpr unsigned kSpan = 512;
  static constexpr bool kCountsValues = false, kIsXorwow = std::is_same_v<State, curandStateXORWOW>;
  static constexpr double kSeedingNanoseconds = kSpan * (kIsXorwow ? 500 : 50);

  void seed(const Start &start, size_t index, size_t tiles) {
    const size_t threads = tiles * kSpan, first = index * kSpan;
    State next;
    curand_init(start.seed, first, start.offset / threads, &next);
    for (unsigned i = 0; i < kSpan; ++i) {
      State state = next;
      if (start.ordering == CURAND_ORDERING_PSEUDO_SEEDED)
        curand_init(start.seed + 3133713 * (first + i), 0, start.offset / threads, &state);
      else if constexpr (kIsXorwow)
        skipahead_sequence(1, &next);
      else
        skipahead_subsequence(1, &next);
      if (first + i < start.offset % threads)
        curand(&state);
      put(i, state);
      halves[i].isSecond = true;
    }
  }

  void produce(unsigned begin, unsigned end, const Request &request, ptrdiff_t firstValue) {
    if (request.distribution.takesHalves) {
      for (unsigned i = begin; i < end; ++i) {
        halves[i].isSecond = !halves[i].isSecond;
        if (!halves[i].isSecond)
          drawWords(i, i + 1, 2, halves[i].words);
      }
      return request.emit(halves + begin, firstValue, end - begin);
    }
    alignas(64) uint32_t words[4 * kSpan];
    drawWords(begin, end, request.distribution.wordsPerItem, words);
    request.emit(words, firstValue, end - begin);
  }

private:
  static constexpr unsigned kStateWords = 6;

  void drawWords(unsigned begin, unsigned end, unsigned each, uint32_t *out) {
    withConstant<1, 2, 4>(each, [&](auto kWords) {
      withWidestVectors([=, this] {
#pragma omp simd
        for (size_t i = begin; i < end; ++i) {
          State state = get(i);
#pragma GCC unroll 4
          for (unsigned w = 0; w < kWords; ++w)
            if constexpr (kIsXorwow)
              out[kWords * (i - begin) + w] = curand(&state);
            else
              out[kWords * (i - begin) + w] = draw(&state).value;
          put(i, state);
        }
      });
    });
  }

  State get(size_t thread) const {
    uint32_t words[kStateWords];
    for (unsigned w = 0; w < kStateWords; ++w)
      words[w] = states[w][thread];
    State state = {};
    std::memcpy(&state, words, sizeof words);
    return state;
  }
  void put(size_t thread, const State &state) {
    uint32_t words[kStateWords];
    std::memcpy(words, &state, sizeof words);
    for (unsigned w = 0; w < kStateWords; ++w)
      states[w][thread] = words[w];
  }

  /// The padding makes the arrays of state words map to different cache sets.
  alignas(64) uint32_t states[kStateWords][kSpan + 16];
  HalfOfPair halves[kSpan];
};

/// A tile of Philox threads. Each thread adds four values to each row of the output, and advances
/// its counter only once the last of the four has been consumed.
struct PhiloxTile {
  static constexpr unsigned kThreads = 256, kSpan = 4 * kThreads;
  static constexpr bool kCountsValues = true;
  static constexpr double kSeedingNanoseconds = 100;

  void seed(const Start &start, size_t index, size_t tiles) {
    key = {uint32_t(start.seed), uint32_t(start.seed >> 32)};
    firstThread = index * kThreads;
    const uint64_t threads = tiles * kThreads, blocks = start.offset / 4;
    for (unsigned i = 0; i < kThreads; ++i)
      counters[i] = blocks / threads + (firstThread + i < blocks % threads);
  }

  void produce(unsigned begin, unsigned end, const Request &request, ptrdiff_t firstValue) {
    const unsigned first = begin / 4, last = (end + 3) / 4;
    const unsigned blocks = request.distribution.valueBytes / 4;
    alignas(64) uint32_t words[2 * kSpan];
    withConstant<1, 2>(blocks, [&](auto kBlocks) {
      withWidestVectors([=, this, key = key, out = words] {
#pragma omp simd
        for (size_t i = first; i < last; ++i)
#pragma GCC unroll 2
          for (unsigned block = 0; block < kBlocks; ++block) {
            const uint64_t counter = counters[i] + block;
            const uint4 four = curand_Philox4x32_10(
                {uint32_t(counter), uint32_t(counter >> 32), firstThread + uint32_t(i), 0}, key);
            uint32_t *to = out + 4 * (kBlocks * (i - first) + block);
            to[0] = four.x;
            to[1] = four.y;
            to[2] = four.z;
            to[3] = four.w;
          }
      });
    });
    for (unsigned i = first; i < end / 4; ++i)
      counters[i] += blocks;
    request.emit(words, firstValue - begin % 4,
                 4 * (last - first) / request.distribution.valuesPerItem);
  }

private:
  alignas(64) uint64_t counters[kThreads];
  uint2 key;
  uint32_t firstThread;
};

template <class State> std::shared_ptr<Engine> makeRecurrence(const Start &start, size_t threads) {
  return std::make_shared<TiledEngine<RecurrenceTile<State>>>(
      start, threads / RecurrenceTile<State>::kSpan);
}

} // namespace

// The thread counts below match those of NVIDIA's kernels, because they determine the order of the
// output.

std::shared_ptr<Engine> makeXorwow(const Start &start) {
  return makeRecurrence<curandStateXORWOW>(start, 4096);
}

std::shared_ptr<Engine> makeMrg32k3a(const Start &start) {
  return makeRecurrence<curandStateMRG32k3a>(
      start, start.ordering == CURAND_ORDERING_PSEUDO_LEGACY ? 4096 : 81920);
}

std::shared_ptr<Engine> makePhilox(const Start &start) {
  return std::make_shared<TiledEngine<PhiloxTile>>(start, 65536 / PhiloxTile::kThreads);
}

} // namespace cucc::random
