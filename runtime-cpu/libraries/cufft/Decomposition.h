// Breaks a transform into steps, each along one axis. A decomposition is specific to one direction,
// and to either in-place or out-of-place execution.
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

  /// A sequence of steps that runs on one slice of the array at a time, so that the slice stays in
  /// the cache between steps. A slice is the subarray obtained by fixing the indices of the first
  /// `slicedAxes` axes.
  struct Stage {
    int slicedAxes;
    std::deque<AxisTransform> steps = {};
  };

  /// Returns the length of the complex transform that implements this one-dimensional transform, or
  /// 0 if there is none. For real data, that is half the length (see PairedReals).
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
  /// Storage for `temporary`: a buffer for the whole array or, if every step runs on slices, a
  /// buffer of one slice for each thread.
  mutable Buffers wholeTemporaries, sliceTemporaries;
};

} // namespace cucc::cufft
