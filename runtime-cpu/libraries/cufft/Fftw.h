// Our private FFTW, which transforms lines for us. Its planner only estimates: that is quick,
// leaves the data alone, and gives the same bits in every run.
#pragma once

#include "runtime-cpu/libraries/cufft/Transform.h"

#include <atomic>

namespace cucc::cufft {

/// The steps between the elements of a line, and between lines.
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
    Size lines; ///< A call transforms this many, or always the same smaller number.
    int threads;
  };

  explicit LineTransforms(const Shape &shape) : shape(shape) {}
  LineTransforms(const LineTransforms &) = delete;
  ~LineTransforms();

  /// Plans for the usual call now, so that the first run need not.
  void prepare(bool isInPlace) const;
  /// `from` must equal `to` in all calls or in none. If they differ, `from` is left as it is.
  void run(Size lines, void *from, void *to) const;

private:
  void *planFor(Size lines, void *from, void *to) const;

  const Shape shape;
  /// FFTW makes a plan for one number of lines and one alignment of each array.
  mutable std::atomic<void *> plans[2][4][4] = {};
};

} // namespace cucc::cufft
