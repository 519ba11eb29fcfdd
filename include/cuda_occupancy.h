// Works out how many blocks a multiprocessor holds, from descriptions of the device and the kernel.
// The runtime answers its own occupancy queries with these functions too.
#ifndef __cuda_occupancy_h__
#define __cuda_occupancy_h__

#include "cucc/api/block_size_search.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>

#ifdef __cplusplus
#define CUCC_OCCUPANCY inline
#else
#define CUCC_OCCUPANCY static __inline__
#endif

typedef enum cudaOccError_enum {
  CUDA_OCC_SUCCESS,
  CUDA_OCC_ERROR_INVALID_INPUT,
  CUDA_OCC_ERROR_UNKNOWN_DEVICE
} cudaOccError;
typedef enum cudaOccPartitionedGCConfig_enum {
  PARTITIONED_GC_OFF,
  PARTITIONED_GC_ON,
  PARTITIONED_GC_ON_STRICT
} cudaOccPartitionedGCConfig;
typedef enum cudaOccFuncShmemConfig_enum {
  FUNC_SHMEM_LIMIT_DEFAULT,
  FUNC_SHMEM_LIMIT_OPTIN
} cudaOccFuncShmemConfig;
typedef enum cudaOccCacheConfig_enum {
  CACHE_PREFER_NONE,
  CACHE_PREFER_SHARED,
  CACHE_PREFER_L1,
  CACHE_PREFER_EQUAL
} cudaOccCacheConfig;
typedef enum cudaOccCarveoutConfig_enum {
  SHAREDMEM_CARVEOUT_DEFAULT = -1,
  SHAREDMEM_CARVEOUT_MAX_L1 = 0,
  SHAREDMEM_CARVEOUT_HALF = 50,
  SHAREDMEM_CARVEOUT_MAX_SHARED = 100
} cudaOccCarveoutConfig;
typedef enum cudaOccLimitingFactor_enum {
  OCC_LIMIT_WARPS = 0x01,
  OCC_LIMIT_REGISTERS = 0x02,
  OCC_LIMIT_SHARED_MEMORY = 0x04,
  OCC_LIMIT_BLOCKS = 0x08,
  OCC_LIMIT_BARRIERS = 0x10,
  OCC_LIMIT_VIRTUAL_RESOURCES = 0x20
} cudaOccLimitingFactor;

typedef struct cudaOccDeviceProp {
  int computeMajor, computeMinor, maxThreadsPerBlock, maxThreadsPerMultiprocessor;
  int regsPerBlock, regsPerMultiprocessor, warpSize;
  size_t sharedMemPerBlock, sharedMemPerMultiprocessor;
  int numSms;
  size_t sharedMemPerBlockOptin, reservedSharedMemPerBlock;
#ifdef __cplusplus
  cudaOccDeviceProp() { __builtin_memset((void *)this, 0, sizeof *this); }
  /// Converts from a cudaDeviceProp.
  template <class Properties>
  cudaOccDeviceProp(const Properties &from)
      : computeMajor(from.major), computeMinor(from.minor),
        maxThreadsPerBlock(from.maxThreadsPerBlock),
        maxThreadsPerMultiprocessor(from.maxThreadsPerMultiProcessor),
        regsPerBlock(from.regsPerBlock), regsPerMultiprocessor(from.regsPerMultiprocessor),
        warpSize(from.warpSize), sharedMemPerBlock(from.sharedMemPerBlock),
        sharedMemPerMultiprocessor(from.sharedMemPerMultiprocessor),
        numSms(from.multiProcessorCount), sharedMemPerBlockOptin(from.sharedMemPerBlockOptin),
        reservedSharedMemPerBlock(from.reservedSharedMemPerBlock) {}
#endif
} cudaOccDeviceProp;

typedef struct cudaOccFuncAttributes {
  int maxThreadsPerBlock, numRegs;
  size_t sharedSizeBytes;
  cudaOccPartitionedGCConfig partitionedGCConfig;
  cudaOccFuncShmemConfig shmemLimitConfig;
  size_t maxDynamicSharedSizeBytes;
  int numBlockBarriers, virtualResourceCount;
#ifdef __cplusplus
  cudaOccFuncAttributes() { __builtin_memset((void *)this, 0, sizeof *this); }
  /// Converts from a cudaFuncAttributes.
  template <class Attributes>
  cudaOccFuncAttributes(const Attributes &from)
      : maxThreadsPerBlock(from.maxThreadsPerBlock), numRegs(from.numRegs),
        sharedSizeBytes(from.sharedSizeBytes), partitionedGCConfig(PARTITIONED_GC_OFF),
        shmemLimitConfig(FUNC_SHMEM_LIMIT_OPTIN),
        maxDynamicSharedSizeBytes(from.maxDynamicSharedSizeBytes), numBlockBarriers(1),
        virtualResourceCount(0) {}
#endif
} cudaOccFuncAttributes;

/// Cache preferences. The calculation ignores them, and assumes the largest shared-memory carveout.
typedef struct cudaOccDeviceState {
  cudaOccCacheConfig cacheConfig;
  int carveoutConfig;
#ifdef __cplusplus
  cudaOccDeviceState()
      : cacheConfig(CACHE_PREFER_NONE), carveoutConfig(SHAREDMEM_CARVEOUT_DEFAULT) {}
#endif
} cudaOccDeviceState;

typedef struct cudaOccResult {
  int activeBlocksPerMultiprocessor;
  unsigned int limitingFactors;
  int blockLimitRegs, blockLimitSharedMem, blockLimitWarps, blockLimitBlocks, blockLimitBarriers,
      blockLimitVirtual;
  int allocatedRegistersPerBlock;
  size_t allocatedSharedMemPerBlock;
  cudaOccPartitionedGCConfig partitionedGCConfig;
} cudaOccResult;

enum { CUCC_SHARED_GRANULARITY = 128, CUCC_REGISTER_GRANULARITY = 256, CUCC_REGISTER_FILES = 4 };

CUCC_OCCUPANCY size_t __cuccRoundUp(size_t value, size_t unit) {
  return (value + unit - 1) / unit * unit;
}

CUCC_OCCUPANCY size_t __cuccDynamicSharedLimit(const cudaOccDeviceProp *device,
                                               const cudaOccFuncAttributes *kernel) {
  if (kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN)
    return kernel->maxDynamicSharedSizeBytes;
  return device->sharedMemPerBlock > kernel->sharedSizeBytes
             ? device->sharedMemPerBlock - kernel->sharedSizeBytes
             : 0;
}

CUCC_OCCUPANCY cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(
    cudaOccResult *result, const cudaOccDeviceProp *device, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, int blockSize, size_t dynamicSharedBytes) {
  if (!result || !device || !kernel || !state || blockSize <= 0 || device->warpSize <= 0 ||
      kernel->numRegs < 0)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  const int warps = (blockSize - 1) / device->warpSize + 1;
  const int registersPerWarp =
      (int)__cuccRoundUp(kernel->numRegs * device->warpSize, CUCC_REGISTER_GRANULARITY);
  const size_t shared = __cuccRoundUp(kernel->sharedSizeBytes + dynamicSharedBytes +
                                          device->reservedSharedMemPerBlock,
                                      CUCC_SHARED_GRANULARITY);
  const int tooLarge = blockSize > device->maxThreadsPerBlock ||
                       (kernel->maxThreadsPerBlock && blockSize > kernel->maxThreadsPerBlock);

  result->allocatedRegistersPerBlock = tooLarge ? 0 : registersPerWarp * warps;
  result->allocatedSharedMemPerBlock = shared;
  result->partitionedGCConfig = PARTITIONED_GC_OFF;
  result->blockLimitWarps =
      tooLarge ? 0 : device->maxThreadsPerMultiprocessor / device->warpSize / warps;
  result->blockLimitRegs = INT_MAX;
  if (result->allocatedRegistersPerBlock > device->regsPerBlock)
    result->blockLimitRegs = 0;
  else if (registersPerWarp)
    result->blockLimitRegs = device->regsPerMultiprocessor / CUCC_REGISTER_FILES /
                             registersPerWarp * CUCC_REGISTER_FILES / warps;
  result->blockLimitSharedMem =
      shared ? (int)(device->sharedMemPerMultiprocessor / shared) : INT_MAX;
  if (dynamicSharedBytes > __cuccDynamicSharedLimit(device, kernel))
    result->blockLimitSharedMem = 0;
  // cudaOccDeviceProp has no limit on blocks, so it is inferred from the limit on threads.
  result->blockLimitBlocks = device->maxThreadsPerMultiprocessor < 2048 ? 16 : 32;
  result->blockLimitBarriers = result->blockLimitVirtual = INT_MAX;

  // The limits are listed in the order of cudaOccLimitingFactor's bits.
  const int limits[] = {result->blockLimitWarps, result->blockLimitRegs,
                        result->blockLimitSharedMem, result->blockLimitBlocks};
  int blocks = INT_MAX;
  for (int i = 0; i < 4; ++i) {
    if (limits[i] < blocks) {
      blocks = limits[i];
      result->limitingFactors = 0;
    }
    if (limits[i] == blocks)
      result->limitingFactors |= 1U << i;
  }
  result->activeBlocksPerMultiprocessor = blocks;
  return CUDA_OCC_SUCCESS;
}

CUCC_OCCUPANCY cudaOccError cudaOccAvailableDynamicSMemPerBlock(size_t *bytes,
                                                                const cudaOccDeviceProp *device,
                                                                const cudaOccFuncAttributes *kernel,
                                                                const cudaOccDeviceState *state,
                                                                int blocks, int blockSize) {
  cudaOccResult without;
  if (!bytes || blocks <= 0 ||
      cudaOccMaxActiveBlocksPerMultiprocessor(&without, device, kernel, state, blockSize, 0) ||
      without.activeBlocksPerMultiprocessor < blocks)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  const size_t perBlock = device->sharedMemPerMultiprocessor / blocks / CUCC_SHARED_GRANULARITY *
                          CUCC_SHARED_GRANULARITY;
  const size_t left = perBlock - device->reservedSharedMemPerBlock - kernel->sharedSizeBytes;
  *bytes = left < __cuccDynamicSharedLimit(device, kernel)
               ? left
               : __cuccDynamicSharedLimit(device, kernel);
  return CUDA_OCC_SUCCESS;
}

#ifdef __cplusplus
/// Finds the largest block size that maximises the number of resident threads.
template <class SharedBytes>
cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(int *gridSize, int *blockSize,
                                                               const cudaOccDeviceProp *device,
                                                               const cudaOccFuncAttributes *kernel,
                                                               const cudaOccDeviceState *state,
                                                               SharedBytes sharedBytesFor) {
  if (!gridSize || !blockSize || !device || !kernel || device->warpSize <= 0)
    return CUDA_OCC_ERROR_INVALID_INPUT;
  const int largest = kernel->maxThreadsPerBlock < device->maxThreadsPerBlock
                          ? kernel->maxThreadsPerBlock
                          : device->maxThreadsPerBlock;
  return cucc::searchBlockSizes<cudaOccError>(
      gridSize, blockSize, largest, device->warpSize, device->numSms, [&](int size, int *blocks) {
        cudaOccResult result = {};
        const cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(
            &result, device, kernel, state, size, sharedBytesFor(size));
        *blocks = result.activeBlocksPerMultiprocessor;
        return error;
      });
}

inline cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int *gridSize, int *blockSize,
                                                          const cudaOccDeviceProp *device,
                                                          const cudaOccFuncAttributes *kernel,
                                                          const cudaOccDeviceState *state,
                                                          size_t (*sharedBytesFor)(int),
                                                          size_t sharedBytes) {
  return cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(
      gridSize, blockSize, device, kernel, state,
      [=](int size) { return sharedBytesFor ? sharedBytesFor(size) : sharedBytes; });
}

inline cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int *gridSize, int *blockSize,
                                                          const cudaOccDeviceProp *device,
                                                          const cudaOccFuncAttributes *kernel,
                                                          const cudaOccDeviceState *state,
                                                          size_t sharedBytes = 0) {
  return cudaOccMaxPotentialOccupancyBlockSize(gridSize, blockSize, device, kernel, state, nullptr,
                                               sharedBytes);
}
#endif

#endif
