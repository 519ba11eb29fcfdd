// A GPU fills its output in rows, and every thread adds a few numbers to each row. To give the same
// order, we group neighbouring threads into tiles. One core takes a tile through all the rows, and
// seeds it when it is first needed.
#pragma once

#include "runtime-cpu/libraries/curand/Engine.h"
#include "runtime-cpu/submit/LibraryCalls.h"

#include <algorithm>
#include <vector>

namespace cucc::random {

/// `Tile` covers `kSpan` positions of each row, each of which is one value if `kCountsValues` and
/// otherwise one item. It has:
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
      // Adjacent tiles take each row together, which writes longer runs of memory.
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
