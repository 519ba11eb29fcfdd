// Describes copies and fills, which work on 3D boxes of bytes, and checks them as a GPU's driver
// would. engine/RunTransfer.h runs them.
#pragma once

#include "driver_types.h"

namespace cucc::runtime {

/// The address of a box's first byte, and the distances between its rows and between its slices.
struct Layout {
  char *at(size_t x, size_t y, size_t z) const { return start + x + y * pitch + z * slicePitch; }
  char *start;
  size_t pitch, slicePitch;
};

struct Copy {
  /// Refuses a copy that overruns its allocations, or whose memory is not where its cudaMemcpyKind
  /// says.
  explicit Copy(const cudaMemcpy3DParms &description);

  size_t bytes() const { return extent.width * extent.height * extent.depth; }

  Layout to{}, from{};
  cudaExtent extent; ///< In bytes, rows and slices.
  /// Whether each side counts as host memory, and whether it is pageable (outside every
  /// allocation).
  bool toHost = false, fromHost = false, toPageable = false, fromPageable = false;
  /// Whether the copy blocks the caller even in a call with "Async" in its name.
  bool isSynchronous = false;
};

struct Fill {
  explicit Fill(const cudaMemsetParams &description);

  size_t bytes() const { return extent.width * extent.height; }

  Layout to{};
  cudaExtent extent{}; ///< In bytes and rows.
  unsigned value, elementBytes;
  bool toHost = false;
};

cudaMemcpy3DParms describeCopy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);

} // namespace cucc::runtime
