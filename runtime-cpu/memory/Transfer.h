// Describes copies and fills, which move boxes of bytes, and checks them as a GPU's driver would.
// engine/RunTransfer.h runs them.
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
  /// Refuses a copy that leaves its allocations, or whose memory is not where its kind says.
  explicit Copy(const cudaMemcpy3DParms &description);

  size_t bytes() const { return extent.width * extent.height * extent.depth; }

  Layout to{}, from{};
  cudaExtent extent; ///< In bytes, rows and slices.
  /// These say which sides count as host memory, and which lie in no allocation.
  bool toHost = false, fromHost = false, toPageable = false, fromPageable = false;
  /// The copy is one that even a call with "Async" in its name waits for.
  bool isSynchronous = false;
};

struct Fill {
  explicit Fill(const cudaMemsetParams &description);

  Layout to{};
  cudaExtent extent{}; ///< In bytes and rows.
  unsigned value, elementBytes;
  bool toHost = false;
};

cudaMemcpy3DParms describeCopy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);

} // namespace cucc::runtime
