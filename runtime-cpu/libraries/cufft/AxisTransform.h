// Transforms every line along one axis of an array. Groups of lines are shared among the runtime's
// threads. FFTW works on contiguous lines where they lie. Strided lines are gathered into a buffer,
// a few neighbours at a time, so that each cache line is fetched once.
#pragma once

#include "runtime-cpu/libraries/cufft/Buffers.h"
#include "runtime-cpu/libraries/cufft/Lines.h"
#include "runtime-cpu/libraries/cufft/Twiddles.h"

#include <optional>

namespace cucc::cufft {

enum ArrayRole { kInput, kOutput, kTemporary };
using ArrayAddresses = std::array<char *, 3>;

class AxisTransform {
public:
  /// The array that it reads, or the one that it writes.
  struct Side {
    ArrayRole role;
    Format format;
    Size length, stride;
  };
  /// A loop over lines, with its strides in the source and the destination.
  struct Loop {
    Size count, from, to;
  };

  /// With `twiddledLength`, this is the first of the two steps of a long transform of that length.
  /// Its first loop must then go over the lines of one such transform.
  AxisTransform(const Side &from, const Side &to, std::vector<Loop> loops, int sign, bool isInPlace,
                Size twiddledLength = 0);

  void run(const ArrayAddresses &addresses) const;
  /// In nanoseconds, on one thread.
  double cost() const { return costOfGroup * groupCount; }

private:
  void runGroup(const ArrayAddresses &addresses, Size index, char *buffer) const;

  const Side from, to;
  Loop neighbours; ///< The loop that groups are cut from.
  std::vector<Loop> outerLoops;
  Size groupSize, groupsPerRow, groupCount;
  double costOfGroup;
  bool isBuffered;
  /// Whether the lines are so few and long that FFTW splits each among the threads.
  bool sharesEachLine;
  Size fromPitch = 0, toPitch = 0;
  std::optional<LineTransforms> transforms;
  std::optional<Twiddles> twiddles;
  mutable Buffers buffers;
};

} // namespace cucc::cufft
