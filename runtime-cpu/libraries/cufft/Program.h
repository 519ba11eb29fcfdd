// The passes that make one transform, in one direction, in place or not.
#pragma once

#include "runtime-cpu/libraries/cufft/PairedReals.h"
#include "runtime-cpu/libraries/cufft/Pass.h"

#include <deque>

namespace cucc::cufft {

class Program {
public:
  Program(const Transform &transform, int sign, bool isInPlace, const Callback &load,
          const Callback &store);

  /// From within work. Unless it is in place, the input is left as it is.
  void run(void *input, void *output, void *workArea) const;

private:
  struct View {
    Place place;
    Format format;
    Array array;
  };

  /// Passes that are run in turn on each slice of the array, which stays in the cache between them.
  /// A slice is what is left when the first `slicedAxes` axes are given an index.
  struct Stage {
    int slicedAxes;
    std::deque<Pass> passes = {};
  };

  /// Of the complex transform that a one-dimensional one can be done by, or 0.
  Size complexLength() const;
  /// Takes pairs of reals as complex numbers.
  static View paired(View view);
  Size sliceCount(int axes) const;
  int axesWorthSlicing() const;
  std::deque<Pass> &stageFor(int axes);
  void addPass(int axis, const View &from, const View &to);
  void addCopy(const View &from, const View &to);
  void addLongTransform(Size factor, const View &from, const View &middle, const View &to);
  void declare(const View &view, const void *start) const;
  void convertSpectra(const View &from, const View &to, const Places &places) const;
  void runStage(const Stage &stage, const Places &places) const;

  const Transform transform;
  const int sign;
  const bool isInPlace;
  const View input, output;
  View temporary;
  int slicedAxes = 0;
  std::deque<Stage> stages;
  std::optional<PairedReals> pairedReals;
  /// One for the whole array, or one for each thread if every pass is run on slices.
  mutable Buffers wholeTemporaries, sliceTemporaries;
};

} // namespace cucc::cufft
