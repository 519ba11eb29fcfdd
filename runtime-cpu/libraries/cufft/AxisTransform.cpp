#include "runtime-cpu/libraries/cufft/AxisTransform.h"

#include "runtime-cpu/submit/LibraryCalls.h"

#include <algorithm>
#include <cmath>

namespace cucc::cufft {
namespace {

using runtime::ceilDiv, runtime::kKiB;

/// Sorts the loops by stride, shortest first, and merges each loop into the previous one if
/// together they step evenly through both arrays.
std::vector<AxisTransform::Loop> simplified(std::vector<AxisTransform::Loop> loops) {
  std::erase_if(loops, [](const AxisTransform::Loop &loop) { return loop.count == 1; });
  std::ranges::sort(loops, {},
                    [](const AxisTransform::Loop &loop) { return std::min(loop.from, loop.to); });
  std::vector<AxisTransform::Loop> joined;
  for (const AxisTransform::Loop &loop : loops)
    if (!joined.empty() && loop.from == joined.back().count * joined.back().from &&
        loop.to == joined.back().count * joined.back().to)
      joined.back().count *= loop.count;
    else
      joined.push_back(loop);
  if (joined.empty())
    joined.push_back({1, 0, 0});
  return joined;
}

/// Returns the distance, in elements, between lines in a buffer. It is an odd number of cache
/// lines, so that the lines map to different cache sets.
Size pitchFor(const AxisTransform::Side &side) {
  const Size bytes = side.format.elementBytes();
  return (ceilDiv(side.length * bytes, 64) | 1) * 64 / bytes;
}

/// Whether FFTW can work directly on the array, without a buffer. FFTW's straight-line code for
/// short lengths is fast with any stride, as long as the line stays in the L1 cache.
bool suitsFftw(const AxisTransform::Side &side) {
  return side.format.isPlain() &&
         (side.stride == 1 || side.length <= 8 ||
          (side.length <= 64 &&
           side.length * side.stride * side.format.elementBytes() <= Size(32 * kKiB)));
}

/// Returns the number of lines in a group: as many as is useful, while leaving several groups for
/// each thread.
Size groupSizeFor(Size length, Size bytes, Size lines, bool gathers, bool isBuffered) {
  const Size share = std::bit_floor(uint64_t(lines) / (8 * library::threadCount()));
  const Size inFirstCache = std::max<Size>(16 * kKiB / (length * bytes), 1);
  // A gather from neighbouring lines is fastest when each contiguous run spans several cache lines.
  if (gathers && length <= 32768)
    return std::max(inFirstCache,
                    std::clamp<Size>(share, 128 / bytes, (length <= 4096 ? 512 : 128) / bytes));
  // Each call of FFTW may allocate, so it pays to make few of them.
  return isBuffered ? inFirstCache : std::clamp(share, inFirstCache, 32 * inFirstCache);
}

} // namespace

AxisTransform::AxisTransform(const Side &from, const Side &to, std::vector<Loop> loops, int sign,
                             bool isInPlace, Size twiddledLength)
    : from(from), to(to), isBuffered(twiddledLength || !suitsFftw(from) || !suitsFftw(to)) {
  if (twiddledLength)
    twiddles.emplace(twiddledLength, sign);
  else
    loops = simplified(loops);
  neighbours = loops.front();
  outerLoops.assign(loops.begin() + 1, loops.end());

  const Kind kind = from.format.isReal ? Kind::RealToComplex
                    : to.format.isReal ? Kind::ComplexToReal
                                       : Kind::ComplexToComplex;
  const bool isDouble = from.format.precision == CUDA_R_64F;
  const Size length = std::max(from.length, to.length), bytes = from.format.elementBytes();
  Size rows = 1;
  for (const Loop &loop : outerLoops)
    rows *= loop.count;
  const bool gathers = from.stride > neighbours.from || to.stride > neighbours.to;
  groupSize = std::min(groupSizeFor(length, bytes, rows * neighbours.count, gathers, isBuffered),
                       neighbours.count);
  groupsPerRow = ceilDiv(neighbours.count, groupSize);
  groupCount = rows * groupsPerRow;
  costOfGroup = 20 + groupSize * length * bytes * (std::log2(length) + 2) / 100;
  constexpr Size kMinLengthToSplit = 16384;
  sharesEachLine = groupCount < library::threadCount() && length >= kMinLengthToSplit;

  Spacing fromSpacing{from.stride, neighbours.from}, toSpacing{to.stride, neighbours.to};
  if (isBuffered) {
    fromPitch = pitchFor(from);
    toPitch = pitchFor(to);
    fromSpacing = {1, fromPitch};
    toSpacing = {1, toPitch};
    buffers.bytes = groupSize * (fromPitch * bytes + toPitch * to.format.elementBytes());
  }
  transforms.emplace(LineTransforms::Shape{kind, isDouble, sign, length, fromSpacing, toSpacing,
                                           groupSize,
                                           sharesEachLine ? int(library::threadCount()) : 1});
  transforms->prepare(
      !isBuffered &&
      (from.role == to.role || (isInPlace && from.role != kTemporary && to.role != kTemporary)));
}

void AxisTransform::runGroup(const ArrayAddresses &addresses, Size index, char *buffer) const {
  const Size first = index % groupsPerRow * groupSize,
             lines = std::min(groupSize, neighbours.count - first);
  Size fromOffset = first * neighbours.from, toOffset = first * neighbours.to;
  index /= groupsPerRow;
  for (const Loop &loop : outerLoops) {
    fromOffset += index % loop.count * loop.from;
    toOffset += index % loop.count * loop.to;
    index /= loop.count;
  }
  const Size fromBytes = from.format.elementBytes(), toBytes = to.format.elementBytes();
  if (!isBuffered)
    return transforms->run(lines, addresses[from.role] + fromOffset * fromBytes,
                           addresses[to.role] + toOffset * toBytes);

  char *results = buffer + groupSize * fromPitch * fromBytes;
  const Lines source{from.format, addresses[from.role],
                     fromOffset,  {from.stride, neighbours.from},
                     from.length, lines,
                     buffer,      fromPitch};
  source.load();
  transforms->run(lines, buffer, results);
  for (Size line = 0; twiddles && line < lines; ++line)
    if (char *start = results + line * toPitch * toBytes; to.format.precision == CUDA_R_64F)
      twiddles->apply(reinterpret_cast<double *>(start), to.length, first + line);
    else
      twiddles->apply(reinterpret_cast<float *>(start), to.length, first + line);
  const Lines target{to.format, addresses[to.role],
                     toOffset,  {to.stride, neighbours.to},
                     to.length, lines,
                     results,   toPitch};
  target.store();
}

void AxisTransform::run(const ArrayAddresses &addresses) const {
  const auto runGroups = [&](Size begin, Size end) {
    const Buffers::Lease buffer(buffers);
    for (Size index = begin; index < end; ++index)
      runGroup(addresses, index, buffer.bytes());
  };
  if (sharesEachLine)
    runGroups(0, groupCount);
  else
    library::parallelFor(groupCount, costOfGroup, runGroups);
}

} // namespace cucc::cufft
