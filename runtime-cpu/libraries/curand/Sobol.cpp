// Generates Sobol's sequence. The output holds the first coordinate of every point, then the second
// coordinate of every point, and so on.

#include "runtime-cpu/libraries/curand/Sobol.h"

#include "runtime-cpu/libraries/curand/Engine.h"
#include "runtime-cpu/submit/LibraryCalls.h"

#include <boost/random/sobol.hpp>
#include <utility>

namespace cucc::random {

static_assert(boost::random::default_sobol_table::max_dimension >= kSobolDimensions);

template <class Word> Directions<Word> *directionVectors() {
  static Directions<Word> table[kMaxDimensions];
  [[maybe_unused]] static const bool kIsFilled = [] {
    boost::random::sobol_engine<Word, 8 * sizeof(Word)> points(kSobolDimensions);
    for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit) {
      // Direction vector `bit` equals the point whose index has the Gray code 1 << bit. That index
      // is (2 << bit) - 1, and we subtract one more because Boost omits point 0.
      points.seed((Word(2) << bit) - 2);
      for (unsigned dimension = 0; dimension < kSobolDimensions; ++dimension)
        table[dimension][bit] = points();
    }
    return true;
  }();
  return table;
}

namespace {

template <class Word> class Sobol : public Engine {
public:
  void generate(const Request &request) override {
    constexpr size_t kBatch = kBatchBytes / 8;
    const size_t points = request.count / request.dimensions, batches = (points - 1) / kBatch + 1;
    const double cost = (1 + request.distribution.nanosecondsPerValue) * points / batches;
    library::parallelForEach(request.dimensions * batches, cost, [&](size_t batch) {
      const size_t dimension = batch / batches, first = batch % batches * kBatch;
      const size_t count = std::min(kBatch, points - first);
      const Word *directions = vectors[dimension];
      Word words[kBatch], index = request.position + first;
      Word point = sobolPoint(directions, index);
      for (size_t i = 0; i < count; ++i)
        words[i] = std::exchange(point, point ^ directions[random::sobolDirection(index++)]);
      request.emit(words, dimension * points + first, count);
    });
  }

private:
  const Directions<Word> *const vectors = directionVectors<Word>();
};

} // namespace

template <class Word> std::shared_ptr<Engine> makeSobol(const Start &) {
  return std::make_shared<Sobol<Word>>();
}

template Directions<unsigned> *directionVectors<unsigned>();
template Directions<unsigned long long> *directionVectors<unsigned long long>();
template std::shared_ptr<Engine> makeSobol<unsigned>(const Start &);
template std::shared_ptr<Engine> makeSobol<unsigned long long>(const Start &);

} // namespace cucc::random
