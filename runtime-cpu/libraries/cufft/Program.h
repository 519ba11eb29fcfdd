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

  /// Of the complex transform that a one-dimensional one can be done by, or 0.
  Size complexLength() const;
  /// Takes pairs of reals as complex numbers.
  static View paired(View view);
  void addPass(int axis, const View &from, const View &to);
  void addCopy(const View &from, const View &to);
  void addLongTransform(Size factor, const View &from, const View &middle, const View &to);
  void declare(const View &view, const void *start) const;
  void convertSpectra(char *from, Size fromDistance, char *to, Size toDistance) const;
  void runPasses(const Places &places) const;

  const Transform transform;
  const int sign;
  const bool isInPlace;
  const View input, output;
  /// Whether the passes do one transform of the batch, which then stays in the cache between them.
  bool repeatsPasses = false;
  std::deque<Pass> passes;
  std::optional<PairedReals> pairedReals;
  mutable Buffers temporaries;
};

} // namespace cucc::cufft
