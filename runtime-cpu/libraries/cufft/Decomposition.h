// Breaks a transform into steps, each along one axis. A decomposition is made for one direction,
// and either in place or not.
#pragma once

#include "runtime-cpu/libraries/cufft/AxisTransform.h"
#include "runtime-cpu/libraries/cufft/PairedReals.h"

#include <deque>

namespace cucc::cufft {

class Decomposition {
public:
  Decomposition(const Transform &transform, int sign, bool isInPlace, const Callback &load,
                const Callback &store);

  /// Only submitted work may call this. The input is left as it is, unless it is also the output.
  void run(void *input, void *output, void *workArea) const;

private:
  struct View {
    ArrayRole role;
    Format format;
    Array array;
  };

  /// Steps that are run in turn on each slice of the array, which stays in the cache between them.
  /// A slice is what is left when the first `slicedAxes` axes are given an index.
  struct Stage {
    int slicedAxes;
    std::deque<AxisTransform> steps = {};
  };

  /// Returns the length of a complex transform that can do this one-dimensional one, or else 0.
  Size complexLength() const;
  /// Views pairs of reals as complex numbers.
  static View paired(View view);
  Size sliceCount(int axes) const;
  int axesWorthSlicing() const;
  std::deque<AxisTransform> &stageFor(int axes);
  void addAxis(int axis, const View &from, const View &to);
  void addLongTransform(Size factor, const View &from, const View &middle, const View &to);
  void declare(const View &view, const void *start) const;
  void convertSpectra(const View &from, const View &to, const ArrayAddresses &addresses) const;
  void runStage(const Stage &stage, const ArrayAddresses &addresses) const;

  const Transform transform;
  const int sign;
  const bool isInPlace;
  const View input, output;
  View temporary;
  int slicedAxes = 0;
  std::deque<Stage> stages;
  std::optional<PairedReals> pairedReals;
  /// One for the whole array, or one for each thread if every step is run on slices.
  mutable Buffers wholeTemporaries, sliceTemporaries;
};

} // namespace cucc::cufft
