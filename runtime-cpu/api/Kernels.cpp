// The attributes of kernels, and their occupancy.
#include "runtime-cpu/api/entry/Entry.h"

#include "cucc/api/block_size_search.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/module/Occupancy.h"

using namespace cucc;
using namespace cucc::runtime;

namespace {

void getKernel(Context &, const void *&handle, KernelHandle kernel) { handle = kernel.function; }
void getFunction(Context &context, const void *&handle, KernelHandle kernel) {
  handle = kernel.function->handleIn(context);
}
void getName(const char *&name, KernelHandle kernel) { name = kernel.function->kernel.name; }

void getParameter(KernelHandle kernel, size_t index, size_t &offset, size_t *bytes) {
  const Function &function = *kernel.function;
  require(index < function.kernel.parameterCount, "the kernel has no parameter with this index");
  offset = function.kernel.parameters[index].offset;
  storeIfWanted(bytes, function.kernel.parameters[index].size);
}

// A kernel is loaded before the program gets its handle, so cuFuncLoad has nothing to do.
void load(KernelHandle) {}
void getLoadingState(CUfunctionLoadingState &state, KernelHandle) {
  state = CU_FUNCTION_LOADING_STATE_LOADED;
}

cudaFuncAttributes attributesOf(const Function &function, int device, const Context *context) {
  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = function.kernel.staticSharedBytes;
  attributes.localSizeBytes = function.kernel.localBytes;
  for (const abi::Variable &variable : function.module.whole->variables())
    attributes.constSizeBytes += variable.kind == abi::kConstantVariable ? variable.bytes : 0;
  attributes.maxThreadsPerBlock = function.maxThreadsPerBlock();
  attributes.numRegs = abi::kRegistersPerThread;
  attributes.ptxVersion = attributes.binaryVersion = function.module.code.architecture / 10;
  attributes.maxDynamicSharedSizeBytes =
      function.attribute(cudaFuncAttributeMaxDynamicSharedMemorySize, device, context);
  attributes.preferredShmemCarveout =
      function.attribute(cudaFuncAttributePreferredSharedMemoryCarveout, device, context);
  return attributes;
}

void getAttributes(cudaFuncAttributes &attributes, KernelHandle kernel) {
  const Context &context = kernel.scope();
  attributes = attributesOf(*kernel.function, context.device, &context);
}

int select(const cudaFuncAttributes &all, CUfunction_attribute attribute) {
  // The values are in the order of CUfunction_attribute. The remaining attributes concern clusters,
  // and are 0.
  const int values[CU_FUNC_ATTRIBUTE_MAX] = {all.maxThreadsPerBlock,
                                             int(all.sharedSizeBytes),
                                             int(all.constSizeBytes),
                                             int(all.localSizeBytes),
                                             all.numRegs,
                                             all.ptxVersion,
                                             all.binaryVersion,
                                             all.cacheModeCA,
                                             all.maxDynamicSharedSizeBytes,
                                             all.preferredShmemCarveout};
  requireBetween(attribute, 0, CU_FUNC_ATTRIBUTE_MAX - 1, "attribute of a kernel");
  return values[attribute];
}

void getAttribute(int &value, CUfunction_attribute attribute, KernelHandle kernel) {
  cudaFuncAttributes all;
  getAttributes(all, kernel);
  value = select(all, attribute);
}

void setAttributeOnDevice(cudaFuncAttribute attribute, int value, KernelHandle kernel, int device) {
  checkDevice(device);
  Function &function = *kernel.function;
  if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    require(value >= 0 && value + function.kernel.staticSharedBytes <= maxSharedBytesPerBlock(),
            "the static and dynamic shared memory together exceed what a block may have");
  } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
    requireBetween(value, cudaSharedmemCarveoutDefault, cudaSharedmemCarveoutMaxShared, "carveout");
  } else {
    requireBetween(attribute, cudaFuncAttributeRequiredClusterWidth, cudaFuncAttributeMax - 1,
                   "attribute to set");
    require(value == 0 || value == 1, "a cluster is a single block on this device");
  }
  function.setAttribute(attribute, device, kernel.context, value);
}

void setAttribute(KernelHandle kernel, cudaFuncAttribute attribute, int value) {
  setAttributeOnDevice(attribute, value, kernel, kernel.scope().device);
}

// The cache configuration and the bank size are preferences that a device may ignore, so they are
// only validated.
void setCacheConfig(KernelHandle, cudaFuncCache config) {
  requireBetween(config, 0, cudaFuncCachePreferEqual, "cache configuration");
}
void setBankSize(Context &, KernelHandle, cudaSharedMemConfig size) {
  requireBetween(size, 0, cudaSharedMemBankSizeEightByte, "size of a bank");
}

// The calls that name a device need no context, and the driver API's do not make one.

void getAttributeOnDevice(int &value, CUfunction_attribute attribute, KernelHandle kernel,
                          int device) {
  checkDevice(device);
  value = select(attributesOf(*kernel.function, device, nullptr), attribute);
}

void retainAndSetAttribute(Context &, KernelHandle kernel, cudaFuncAttribute attribute, int value,
                           int device) {
  Context::primary(device).retainForRuntime();
  setAttributeOnDevice(attribute, value, kernel, device);
}

void setCacheConfigOnDevice(KernelHandle kernel, cudaFuncCache config, int device) {
  checkDevice(device);
  setCacheConfig(kernel, config);
}

// Occupancy

void getOccupancy(Context &, int &blocks, KernelHandle kernel, int blockSize, size_t sharedBytes,
                  unsigned flags) {
  require(blockSize > 0, "the size of a block must be positive");
  requireKnownFlags(flags, cudaOccupancyDisableCachingOverride);
  blocks = blocksPerMultiprocessor(kernel, blockSize, sharedBytes);
  kernel.function->occupancyWasAsked = true;
}

void getAvailableSharedBytes(Context &, size_t &bytes, KernelHandle kernel, int blocks,
                             int blockSize) {
  bytes = availableDynamicSharedBytes(kernel, blocks, blockSize);
}

/// Finds the largest block size that maximises the number of resident threads.
void suggestBlockSize(Context &context, int &gridSize, int &blockSize, const void *handle,
                      CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes, int sizeLimit,
                      unsigned flags) {
  require(handle, "the kernel must not be null");
  const KernelHandle kernel = requireKernel(handle);
  const Function &function = *kernel.function;
  require(sizeLimit >= 0, "the limit on the size of a block must not be negative");
  if (!sizeLimit || std::cmp_greater(sizeLimit, function.maxThreadsPerBlock()))
    sizeLimit = function.maxThreadsPerBlock();
  const cudaDeviceProp &device = deviceProperties(context.device);
  const auto countBlocks = [&](int size, int *blocks) {
    const size_t bytes = sharedBytesFor ? sharedBytesFor(size) : sharedBytes;
    getOccupancy(context, *blocks, kernel, size, bytes, flags);
    return cudaSuccess;
  };
  searchBlockSizes<cudaError_t>(&gridSize, &blockSize, sizeLimit, device.warpSize,
                                device.multiProcessorCount, countBlocks);
}

} // namespace

CUCC_SHARED(cudaGetFuncBySymbol, cuKernelGetFunction, 12000, getFunction)
CUCC_RUNTIME(cudaGetKernel, getKernel)
CUCC_SHARED_IN_CONTEXT(cudaFuncGetName, cuFuncGetName, 12030, getName)
CUCC_DRIVER(cuKernelGetName, 12030, getName)
CUCC_SHARED_IN_CONTEXT(cudaFuncGetParamInfo, cuFuncGetParamInfo, 12040, getParameter)
CUCC_DRIVER(cuKernelGetParamInfo, 12040, getParameter)
CUCC_DRIVER(cuFuncLoad, 12040, load)
CUCC_DRIVER(cuFuncIsLoaded, 12040, getLoadingState)
CUCC_RUNTIME_IN_CONTEXT(cudaFuncGetAttributes, getAttributes)
CUCC_DRIVER(cuFuncGetAttribute, 2020, getAttribute)
CUCC_SHARED_IN_CONTEXT(cudaFuncSetAttribute, cuFuncSetAttribute, 9000, setAttribute)
CUCC_SHARED_IN_CONTEXT(cudaFuncSetCacheConfig, cuFuncSetCacheConfig, 3000, setCacheConfig)
CUCC_SHARED(cudaFuncSetSharedMemConfig, cuFuncSetSharedMemConfig, 4020, setBankSize)

CUCC_DRIVER(cuKernelGetAttribute, 12000, getAttributeOnDevice)
CUCC_DRIVER(cuKernelSetAttribute, 12000, setAttributeOnDevice)
CUCC_RUNTIME(cudaKernelSetAttributeForDevice, retainAndSetAttribute)
CUCC_DRIVER(cuKernelSetCacheConfig, 12000, setCacheConfigOnDevice)

CUCC_SHARED(cudaOccupancyMaxActiveBlocksPerMultiprocessor,
            cuOccupancyMaxActiveBlocksPerMultiprocessor, 6050, getOccupancy, 0U)
CUCC_SHARED(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags,
            cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, 7000, getOccupancy)
CUCC_SHARED(cudaOccupancyAvailableDynamicSMemPerBlock, cuOccupancyAvailableDynamicSMemPerBlock,
            10020, getAvailableSharedBytes)
CUCC_DRIVER(cuOccupancyMaxPotentialBlockSize, 6050, suggestBlockSize, 0U)
CUCC_DRIVER(cuOccupancyMaxPotentialBlockSizeWithFlags, 7000, suggestBlockSize)
