// How far apart are the addresses of neighbouring lanes likely to be, if they have no shape? The
// answers are guesses, which a gang must test.
#pragma once

#include "codegen/simd/analysis/Divergence.h"

namespace cucc::codegen {

struct Proximity {
  /// The likely distance in bytes between the least and the greatest address. It is infinite if
  /// nothing is known.
  double spread = 0;
  /// If the lanes' index is multiplied by what seems to be a tensor's stride, this is the distance
  /// from one lane to the next in a dense tensor. Otherwise it is 0.
  int64_t denseStride = 0;
};

/// `lanes` neighbouring lanes each access `bytes` at `pointer`.
Proximity findProximity(llvm::Value *pointer, int64_t bytes, unsigned lanes,
                        const Divergence &divergence);

} // namespace cucc::codegen
