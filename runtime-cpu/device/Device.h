// The devices of this process. Each has the limits in cucc/abi/device.h, and a multiprocessor for
// each thread that runs kernels.
#pragma once

#include "cucc/abi/device.h"
#include "driver_types.h"

#include <optional>

namespace cucc::runtime {

const abi::DeviceModel &deviceModel();
/// The most shared memory, static and dynamic, that a kernel can opt in to.
uint32_t maxSharedBytesPerBlock();

/// Counts the devices that CUDA_VISIBLE_DEVICES leaves. Refuses if there are none.
int deviceCount();
void checkDevice(int device);

const cudaDeviceProp &deviceProperties(int device);
int deviceAttribute(int device, int attribute);

// These count all devices, visible or not, and do not start the runtime.
cudaDeviceProp installedDevice(unsigned index);
/// The number by which the program knows a device, once it has called CUDA.
std::optional<int> ordinalOf(unsigned index);

/// Reads the bus from "domain:bus:device.function", whose domain is optional.
int parsePciBus(const char *id);

} // namespace cucc::runtime
