// The GPU that cucc presents. The compiler refuses code that breaks these limits, the runtime
// reports and enforces them, and the JIT relies on them. None of this is stored in objects.
//
// To present another compute capability, add a row to kDeviceModels.
#ifndef CUCC_ABI_DEVICE_H
#define CUCC_ABI_DEVICE_H

#include "objects.h"

#include <algorithm>
#include <array>

namespace cucc::abi {

/// A compute capability is written as in "sm_80": ten times the major version, plus the minor.
/// __CUDA_ARCH__, which we call the architecture, is ten times that again.
using Capability = unsigned;

/// The limits that differ between compute capabilities.
struct DeviceModel {
  Capability capability;
  uint32_t threadsPerMultiprocessor, blocksPerMultiprocessor, sharedBytesPerMultiprocessor;
  /// The number of multiprocessors in the largest real GPU of this capability. Programs may rely on
  /// having that many to run their blocks concurrently.
  uint32_t multiprocessorsOfRealGpu;
};

/// In ascending order. The first is the default.
inline constexpr DeviceModel kDeviceModels[] = {
    {80, 2048, 32, 164 * 1024, 108}, // A100
};
constexpr Capability kDefaultCapability = kDeviceModels[0].capability;
constexpr Capability kNewestCapability = std::end(kDeviceModels)[-1].capability;

/// The newest model that is no newer than `capability`. Older capabilities get the first model.
constexpr const DeviceModel &modelFor(Capability capability) {
  const DeviceModel *found = kDeviceModels;
  for (const DeviceModel &model : kDeviceModels)
    if (model.capability <= capability)
      found = &model;
  return *found;
}

/// The capabilities that code can be compiled for, in ascending order.
inline constexpr auto kCapabilities = [] {
  constexpr Capability kOlderThanModels[] = {50, 52, 53, 60, 61, 62, 70, 72, 75};
  std::array<Capability, std::size(kOlderThanModels) + std::size(kDeviceModels)> all{};
  auto next = std::ranges::copy(kOlderThanModels, all.begin()).out;
  std::ranges::transform(kDeviceModels, next, &DeviceModel::capability);
  return all;
}();

// The limits below apply to every model.

constexpr uint32_t kMaxThreadsPerBlock = 1024;
constexpr Dim3 kMaxBlockSize = {kMaxThreadsPerBlock, kMaxThreadsPerBlock, 64};
constexpr Dim3 kMaxGridSize = {INT32_MAX, 65535, 65535};

/// Whether each dimension of `size` is at least 1 and at most that of `limit`.
constexpr bool fitsWithin(Dim3 size, Dim3 limit) {
  return size.x - 1 < limit.x && size.y - 1 < limit.y && size.z - 1 < limit.z;
}

constexpr uint32_t kMaxParameterBytes = 32764;
constexpr uint32_t kMaxConstantBytes = 64 * 1024;
constexpr uint32_t kMaxLocalBytes = 512 * 1024;
/// Static shared memory never exceeds this, and dynamic shared memory only if the kernel opts in.
constexpr uint32_t kDefaultSharedBytesPerBlock = 48 * 1024;
/// The system's part of each block's shared memory.
constexpr uint32_t kReservedSharedBytesPerBlock = 1024;

constexpr uint32_t kRegistersPerMultiprocessor = 64 * 1024;
/// Every kernel reports this register count, so registers never limit its occupancy.
constexpr uint32_t kRegistersPerThread = 32;

constexpr int kLeastStreamPriority = 0, kGreatestStreamPriority = -5;

constexpr uint32_t kTextureAlignment = 512, kTexturePitchAlignment = 32;
constexpr uint32_t kMaxLinearTextureWidth = 1 << 28;
// The largest CUDA arrays, in texels. For layered arrays and cube maps, `z` counts layers or faces.
constexpr Dim3 kMaxPlaneArray = {131072, 65536, 0};
constexpr Dim3 kMaxVolumeArray = {16384, 16384, 16384}, kMaxDeepVolumeArray = {8192, 8192, 32768};
constexpr Dim3 kMaxLayeredArray = {32768, 32768, 2048};
constexpr Dim3 kMaxCubemapArray = {32768, 32768, 2046};

} // namespace cucc::abi

#endif
