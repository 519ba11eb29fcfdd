// Transforms along one axis of an array, with groups of lines shared among the runtime's threads.
// FFTW works on contiguous lines where they lie. Others go through a buffer, a few neighbours at a
// time, so that each line of the cache is fetched once.
#pragma once

#include "runtime-cpu/libraries/cufft/Buffers.h"
#include "runtime-cpu/libraries/cufft/Lines.h"
#include "runtime-cpu/libraries/cufft/Twiddles.h"

#include <optional>

namespace cucc::cufft {

enum Place { kInput, kOutput, kTemporary };
using Places = std::array<char *, 3>;

class Pass {
public:
  /// What it reads, or writes.
  struct End {
    Place place;
    Format format;
    Size length, stride;
  };
  /// Over lines, with the strides at both ends.
  struct Loop {
    Size count, from, to;
  };

  /// With `twiddledLength`, it is the first of two passes that make transforms of that length, and
  /// its first loop goes over the lines of one.
  Pass(const End &from, const End &to, std::vector<Loop> loops, int sign, bool isInPlace,
       Size twiddledLength = 0);

  void run(const Places &places) const;
  /// In nanoseconds.
  double cost() const { return costOfGroup * groupCount; }

private:
  void runGroup(const Places &places, Size index, char *buffer) const;

  const End from, to;
  Loop neighbours; ///< The loop that groups are cut from.
  std::vector<Loop> outerLoops;
  Size groupSize, groupsPerRow, groupCount;
  double costOfGroup;
  bool isBuffered, sharesEachLine;
  Size fromPitch = 0, toPitch = 0;
  std::optional<LineTransforms> transforms;
  std::optional<Twiddles> twiddles;
  mutable Buffers buffers;
};

} // namespace cucc::cufft
