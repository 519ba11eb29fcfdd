// A GPU generates numbers on thousands of threads, each with its own state. It fills the output in
// rows, and every thread adds a few numbers to each row. We must produce the same order on a few
// cores, so we group neighbouring threads into tiles. One core runs a tile through all the rows,
// and seeds the tile when it is first needed.
#pragma once

#include "runtime-cpu/libraries/curand/Engine.h"
#include "runtime-cpu/submit/LibraryCalls.h"

#include <algorithm>
#include <vector>

namespace cucc::random {

/// `Tile` covers `kSpan` positions of each row. A position is one value if `kCountsValues`, and
/// otherwise one item. `Tile` must also provide `kSeedingNanoseconds` and these member functions:
///   void seed(const Start &, size_t index, size_t tiles);
///   void produce(unsigned begin, unsigned end, const Request &, ptrdiff_t firstValue);
template <class Tile> class TiledEngine : public Engine {
public:
  TiledEngine(const Start &start, size_t count)
      : start(start), tiles(std::make_unique_for_overwrite<Tile[]>(count)), isSeeded(count) {}

  void generate(const Request &request) override {
    const size_t valuesEach = Tile::kCountsValues ? 1 : request.distribution.valuesPerItem;
    const size_t row = isSeeded.size() * Tile::kSpan, begin = request.position % row;
    const size_t end = begin + request.count / valuesEach, firstTile = begin / Tile::kSpan;
    const size_t used = std::min((end - 1) / Tile::kSpan + 1 - firstTile, isSeeded.size());
    const double cost =
        request.distribution.nanosecondsPerValue * request.count / used +
        (isSeeded[(firstTile + used - 1) % isSeeded.size()] ? 0 : Tile::kSeedingNanoseconds);
    library::parallelFor(used, cost, [&](size_t from, size_t to) {
      // Visit all of this core's tiles in one row before the next, to write longer runs of memory.
      for (size_t rowStart = 0; rowStart < end; rowStart += row)
        for (size_t tile = firstTile + from; tile < firstTile + to; ++tile)
          if (const size_t at = rowStart + tile * Tile::kSpan; at < end) {
            const size_t first = std::max(at, begin);
            seeded(tile % isSeeded.size())
                .produce(first - at, std::min<size_t>(end - at, Tile::kSpan), request,
                         (first - begin) * valuesEach);
          }
    });
  }

private:
  Tile &seeded(size_t index) {
    if (!isSeeded[index]) {
      tiles[index].seed(start, index, isSeeded.size());
      isSeeded[index] = true;
    }
    return tiles[index];
  }

  const Start start;
  const std::unique_ptr<Tile[]> tiles;
  std::vector<char> isSeeded;
};

} // namespace cucc::random
