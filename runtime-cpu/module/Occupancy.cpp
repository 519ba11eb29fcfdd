// Occupancy comes from the calculator in cuda_occupancy.h, which programs can also call. This file
// only describes the device and its kernels to the calculator, so the runtime and the header cannot
// disagree.
#include "runtime-cpu/module/Occupancy.h"

#include "cuda_occupancy.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>

namespace cucc::runtime {
namespace {

const cudaOccDeviceProp &occupancyDevice() {
  static const cudaOccDeviceProp device = installedDevice(0);
  return device;
}

/// As on a GPU, the occupancy ignores the kernel's launch bounds, and a limit on dynamic shared
/// memory that is below the default.
cudaOccFuncAttributes occupancyKernel(const Function &function, size_t maxDynamicSharedBytes) {
  cudaOccFuncAttributes kernel;
  kernel.numRegs = abi::kRegistersPerThread;
  kernel.sharedSizeBytes = function.kernel.staticSharedBytes;
  if (kernel.sharedSizeBytes + maxDynamicSharedBytes > abi::kDefaultSharedBytesPerBlock)
    kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = maxDynamicSharedBytes;
  return kernel;
}

cudaOccFuncAttributes occupancyKernel(KernelHandle kernel) {
  return occupancyKernel(*kernel.function,
                         kernel.attribute(cudaFuncAttributeMaxDynamicSharedMemorySize));
}

unsigned countBlocks(const cudaOccFuncAttributes &kernel, int threads, size_t dynamicSharedBytes) {
  const cudaOccDeviceState state;
  cudaOccResult result;
  require(!cudaOccMaxActiveBlocksPerMultiprocessor(&result, &occupancyDevice(), &kernel, &state,
                                                   threads, dynamicSharedBytes),
          "the block size must be positive");
  CUCC_ASSERT(unsigned(result.blockLimitBlocks) == deviceModel().blocksPerMultiprocessor,
              "the calculator infers the model's limit on blocks");
  return result.activeBlocksPerMultiprocessor;
}

/// Uses the launch's dynamic shared memory size as the kernel's limit, because the program may have
/// lowered the real limit since the launch was checked.
uint64_t blocksPerMultiprocessor(const Launch &launch) {
  return countBlocks(occupancyKernel(*launch.function, launch.sharedBytes), volume(launch.block),
                     launch.sharedBytes);
}

} // namespace

unsigned blocksPerMultiprocessor(KernelHandle kernel, int threads, size_t dynamicSharedBytes) {
  return countBlocks(occupancyKernel(kernel), threads, dynamicSharedBytes);
}

size_t availableDynamicSharedBytes(KernelHandle handle, int blocks, int threads) {
  const cudaOccFuncAttributes kernel = occupancyKernel(handle);
  const cudaOccDeviceState state;
  size_t bytes = 0;
  require(!cudaOccAvailableDynamicSMemPerBlock(&bytes, &occupancyDevice(), &kernel, &state, blocks,
                                               threads),
          "the number and size of the blocks must be positive, and fit on one multiprocessor");
  return bytes;
}

uint64_t residentBlocks(const Launch &launch) {
  return blocksPerMultiprocessor(launch) * settings().threads;
}

uint64_t mostResidentBlocks(const Launch &launch) {
  return blocksPerMultiprocessor(launch) *
         std::max(settings().threads, deviceModel().multiprocessorsOfRealGpu);
}

} // namespace cucc::runtime
