// Transforms every line along one axis of an array. A line is the sequence of elements whose
// indices differ only on that axis. Groups of lines are distributed among the runtime's threads.
// FFTW works directly on contiguous lines. Strided lines are gathered into a buffer, a few
// neighbouring lines at a time, so that each cache line is fetched only once.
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
  /// The source or the destination array, with its length and stride along the axis.
  struct Side {
    ArrayRole role;
    Format format;
    Size length, stride;
  };
  /// A loop over lines, with its strides in the source and the destination.
  struct Loop {
    Size count, from, to;
  };

  /// If `twiddledLength` is not 0, the object performs the first of the two steps of a long
  /// transform of that length, and also applies the twiddle factors. The first of `loops` must then
  /// run over the lines of a single long transform.
  AxisTransform(const Side &from, const Side &to, std::vector<Loop> loops, int sign, bool isInPlace,
                Size twiddledLength = 0);

  void run(const ArrayAddresses &addresses) const;
  /// Estimates the nanoseconds that run() takes on one thread.
  double cost() const { return costOfGroup * groupCount; }

private:
  void runGroup(const ArrayAddresses &addresses, Size index, char *buffer) const;

  const Side from, to;
  Loop neighbours; ///< The innermost loop, whose lines are divided into groups.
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
