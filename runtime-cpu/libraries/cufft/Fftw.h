// Runs one-dimensional transforms with our private copy of FFTW. Plans are made with FFTW_ESTIMATE,
// which is quick, does not overwrite the data, and gives the same bits in every run.
#pragma once

#include "runtime-cpu/libraries/cufft/Transform.h"

#include <atomic>

namespace cucc::cufft {

/// The stride between the elements of a line, and the distance between lines.
struct Spacing {
  Size stride, distance;
};

/// One-dimensional transforms of one length and spacing.
class LineTransforms {
public:
  struct Shape {
    Kind kind;
    bool isDouble;
    int sign;
    Size length;
    Spacing from, to;
    Size lines; ///< Lines per call. Calls with fewer lines must all have the same number.
    int threads;
  };

  explicit LineTransforms(const Shape &shape) : shape(shape) {}
  LineTransforms(const LineTransforms &) = delete;
  ~LineTransforms();

  /// Creates the FFTW plan for the common case (`shape.lines` lines, aligned arrays), so that the
  /// first run does not have to.
  void prepare(bool isInPlace) const;
  /// `from` must equal `to` in all calls or in none. If they differ, `from` is left as it is.
  void run(Size lines, void *from, void *to) const;

private:
  void *planFor(Size lines, void *from, void *to) const;

  const Shape shape;
  /// An FFTW plan is specific to the number of lines and to the alignment of each array. The
  /// indices are: whether the call has fewer lines than usual, the input's alignment, and the
  /// output's.
  mutable std::atomic<void *> plans[2][4][4] = {};
};

} // namespace cucc::cufft
