// Our private FFTW, which transforms lines for us. Its planner only estimates: that is quick,
// leaves the data alone, and gives the same bits in every run.
#pragma once

#include "runtime-cpu/libraries/cufft/Transform.h"

#include <atomic>

namespace cucc::cufft {

/// Where the elements of a line, and the lines, lie.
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

  /// Plans now for the usual call, rather than when it comes.
  void prepare(bool isInPlace) const;
  /// `from` is left as it is. It must be `to` in all calls or in none.
  void run(Size lines, void *from, void *to) const;

private:
  void *planFor(Size lines, void *from, void *to) const;

  const Shape shape;
  /// By whether the lines are fewer, and by the alignments, which a plan is made for.
  mutable std::atomic<void *> plans[2][4][4] = {};
};

} // namespace cucc::cufft
