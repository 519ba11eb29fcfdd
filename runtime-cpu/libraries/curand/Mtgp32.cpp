// On a GPU, each thread block runs an MTGP32 generator with its own parameters, and adds 256 words
// to each row of the output (see TiledEngine.h).

#include "cucc/random/mtgp32.h"
#include "curand_mtgp32dc_p_11213.h"
#include "runtime-cpu/libraries/curand/TiledEngine.h"
#include "runtime-cpu/libraries/curand/WidestVectors.h"

namespace cucc::random {
namespace {

struct MtgpTile {
  static constexpr unsigned kSpan = MTGPDC_FLOOR_2P;
  static constexpr bool kCountsValues = true;
  static constexpr double kSeedingNanoseconds = 1000;

  void seed(const Start &start, size_t index, size_t) {
    set = mtgpParameters(index);
    seedTwister(state, set, uint32_t(start.seed ^ start.seed >> 32) + index + 1);
    advance();
  }

  void produce(unsigned begin, unsigned end, const Request &request, ptrdiff_t firstValue) {
    request.emit(words + begin, firstValue, end - begin);
    if (end == kSpan)
      advance();
  }

private:
  /// Generates the next kSpan words. None of them depends on another, so the loop vectorises.
  void advance() {
    withWidestVectors([this, middle = state + set.pos, mask = set.mask, left = set.sh1,
                       right = set.sh2] {
#pragma omp simd
      for (size_t i = 0; i < kSpan; ++i) {
        const uint32_t next = twist(state[i], state[i + 1], middle[i], mask, left, right, set.tbl);
        state[MTGPDC_N + i] = next;
        words[i] = next ^ set.tmp_tbl[random::temperingIndex(middle[i - 1])];
      }
    });
    std::copy_n(state + kSpan, MTGPDC_N, state);
  }

  mtgp32_params_fast set;
  uint32_t state[MTGPDC_N + kSpan], words[kSpan];
};

} // namespace

std::shared_ptr<Engine> makeMtgp32(const Start &start) {
  return std::make_shared<TiledEngine<MtgpTile>>(
      start, start.ordering == CURAND_ORDERING_PSEUDO_LEGACY ? 64 : 192);
}

} // namespace cucc::random
