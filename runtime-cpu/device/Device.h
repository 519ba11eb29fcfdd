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

/// Counts the devices that CUDA_VISIBLE_DEVICES makes visible. Refuses if there are none.
int deviceCount();
void checkDevice(int device);

const cudaDeviceProp &deviceProperties(int device);
int deviceAttribute(int device, int attribute);

// The next two functions take an index among all devices, visible or not, and do not start the
// runtime.
cudaDeviceProp installedDevice(unsigned index);
/// Returns the program's ordinal for a device, or nothing if the device is hidden or the program
/// has not called CUDA yet.
std::optional<int> ordinalOf(unsigned index);

/// Reads the bus from "domain:bus:device.function", whose domain is optional.
int parsePciBus(const char *id);

} // namespace cucc::runtime
