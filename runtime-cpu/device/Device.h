// The devices that cucc presents: sm_80, with a multiprocessor for each thread that runs kernels.
#pragma once

#include "driver_types.h"

#include <optional>

namespace cucc::runtime {

constexpr unsigned kMaxThreadsPerBlock = 1024, kMaxBlockDepth = 64;
constexpr unsigned kMaxGridWidth = INT_MAX, kMaxGridHeight = 65535;
constexpr unsigned kThreadsPerMultiprocessor = 2048, kBlocksPerMultiprocessor = 32;
constexpr unsigned kRegistersPerThread = 32;
constexpr unsigned kDefaultSharedPerBlock = 48 * 1024, kMaxSharedPerBlock = 163 * 1024;
constexpr unsigned kReservedSharedPerBlock = 1024, kSharedPerMultiprocessor = 164 * 1024;
constexpr unsigned kSharedGranularity = 128;
constexpr unsigned kTextureAlignment = 512, kTexturePitchAlignment = 32;
constexpr unsigned kMaxLinearTextureWidth = 1 << 28;
constexpr int kLeastPriority = 0, kGreatestPriority = -5;
/// The first release of the driver that CUDA 13.0 accepts.
constexpr const char *kDriverRelease = "580.0";

/// Those that CUDA_VISIBLE_DEVICES leaves. Refuses if there are none.
int deviceCount();
void checkDevice(int device);

const cudaDeviceProp &deviceProperties(int device);
int deviceAttribute(int device, int attribute);

// These count all devices, visible or not, and do not start the runtime.
cudaDeviceProp installedDevice(unsigned index);
/// The number by which the program knows a device, once it has called CUDA.
std::optional<int> ordinalOf(unsigned index);

/// The bus in "domain:bus:device.function", whose domain is optional.
int parsePciBus(const char *id);

} // namespace cucc::runtime
