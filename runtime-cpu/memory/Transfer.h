// Copies and fills of boxes of bytes: checking them, and running them on all cores.
#pragma once

#include "driver_types.h"

namespace cucc::runtime {

/// The address of a box's first byte, and the distances between its rows and between its slices.
struct Layout {
  char *start;
  size_t pitch, slicePitch;
};

struct Copy {
  /// Refuses a copy that leaves its allocations, or whose memory is not where its kind says.
  explicit Copy(const cudaMemcpy3DParms &description);

  size_t bytes() const { return extent.width * extent.height * extent.depth; }
  void run() const;
  /// The same as run(), but left out of the profile.
  void moveBytes() const;

  Layout to{}, from{};
  cudaExtent extent; ///< In bytes, rows and slices.
  /// Which sides are the host's, and which of those are unknown to the device.
  bool toHost = false, fromHost = false, toPageable = false, fromPageable = false;
  /// Even a call with "Async" in its name waits for it.
  bool isSynchronous = false;
};

struct Fill {
  explicit Fill(const cudaMemsetParams &description);

  void run() const;

  Layout to{};
  cudaExtent extent{}; ///< In bytes and rows.
  unsigned value, elementBytes;
  bool toHost = false;
};

cudaMemcpy3DParms describeCopy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);

} // namespace cucc::runtime
