// Launches, the attributes of kernels, and occupancy.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/module/Occupancy.h"
#include "runtime-cpu/submit/Submit.h"

#include <cstring>

using namespace cucc::runtime;

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return entry([&](Context &) {
    submit({grid, block, sharedBytes, stream, nullptr, 0}, kernel, arguments, nullptr);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream) {
  cudaLaunchAttribute cooperative{cudaLaunchAttributeCooperative, {}, {.cooperative = 1}};
  const cudaLaunchConfig_t config{grid, block, sharedBytes, stream, &cooperative, 1};
  return cudaLaunchKernelExC(&config, kernel, arguments);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments) {
  return entry([&](Context &) { submit(deref(config), kernel, arguments, nullptr); });
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
  Caller &caller = Caller::self();
  caller.configurations.push_back(
      {grid, block, sharedBytes,
       !stream && caller.defaultStreamIsPerThread ? cudaStreamPerThread : stream});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream) {
  std::vector<Caller::Configuration> &configurations = Caller::self().configurations;
  // An empty grid makes the launch that follows fail.
  const Caller::Configuration configuration =
      configurations.empty() ? Caller::Configuration{0, 0, 0, nullptr} : configurations.back();
  *grid = configuration.grid;
  *block = configuration.block;
  *sharedBytes = configuration.sharedBytes;
  *static_cast<cudaStream_t *>(stream) = configuration.stream;
  if (configurations.empty())
    return noteError(cudaErrorMissingConfiguration);
  configurations.pop_back();
  return cudaSuccess;
}

// A kernel fills this buffer between the two calls, and other threads may run meanwhile.
void *cudaGetParameterBuffer(size_t, size_t bytes) {
  void *buffer = aligned_alloc(cucc::abi::kParameterAlignment,
                               alignUp(bytes + 1, cucc::abi::kParameterAlignment));
  if (Observer *observer = observerOf(Topic::Faults))
    observer->onExpose(buffer, bytes);
  return buffer;
}

cudaError_t __cucc_launch_device(const void *kernel, void *parameters, const dim3 *grid,
                                 const dim3 *block, unsigned sharedBytes, cudaStream_t stream) {
  const std::unique_ptr<char, void (*)(void *)> buffer(static_cast<char *>(parameters), free);
  if (Observer *observer = observerOf(Topic::Faults))
    observer->onWithdraw(parameters);
  return entry([&] {
    const Launch launch(kernel, *grid, *block, sharedBytes);
    const cucc::abi::Kernel &code = launch.function->kernel;
    submit(stream, launch, Arguments(code, {buffer.get(), buffer ? code.parameterBytes : 0}));
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  return entry([&](Context &) {
    require(attributes);
    const Function &function = requireFunction(kernel);
    *attributes = {};
    attributes->sharedSizeBytes = function.kernel.staticSharedBytes;
    attributes->localSizeBytes = function.kernel.localBytes;
    for (const cucc::abi::Variable &variable : function.module.variables())
      attributes->constSizeBytes +=
          variable.kind == cucc::abi::kConstantVariable ? variable.bytes : 0;
    attributes->maxThreadsPerBlock = function.maxThreadsPerBlock();
    attributes->numRegs = cucc::abi::kRegistersPerThread;
    attributes->ptxVersion = attributes->binaryVersion = function.module.code.architecture / 10;
    attributes->maxDynamicSharedSizeBytes = function.maxDynamicSharedBytes;
    attributes->preferredShmemCarveout = function.preferredCarveout;
  });
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  return entry([&](Context &) {
    Function &function = requireFunction(kernel);
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
      require(value >= 0 && value + function.kernel.staticSharedBytes <= maxSharedBytesPerBlock());
      function.maxDynamicSharedBytes = value;
    } else if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      require(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
      function.preferredCarveout = value;
    } else {
      // The rest concern clusters, which here are single blocks.
      require(attribute >= cudaFuncAttributeRequiredClusterWidth &&
              attribute < cudaFuncAttributeMax && (value == 0 || value == 1));
    }
  });
}

// These two are preferences, which a device is free to ignore.
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache config) {
  return entry([&](Context &) {
    requireFunction(kernel);
    require(static_cast<unsigned>(config) <= cudaFuncCachePreferEqual);
  });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, cudaSharedMemConfig config) {
  return entry([&](Context &) {
    requireFunction(kernel);
    require(static_cast<unsigned>(config) <= cudaSharedMemBankSizeEightByte);
  });
}

cudaError_t cudaFuncGetName(const char **name, const void *kernel) {
  return entry([&](Context &) { deref(name) = requireFunction(kernel).kernel.name; });
}

cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *bytes) {
  return entry([&](Context &) {
    const cucc::abi::Kernel &code = requireFunction(kernel).kernel;
    require(index < code.parameterCount);
    deref(offset) = code.parameters[index].offset;
    storeIfWanted(bytes, code.parameters[index].size);
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel) {
  return entry([&](Context &) {
    deref(function) = reinterpret_cast<cudaFunction_t>(&requireFunction(kernel));
  });
}

cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel) {
  return entry(
      [&](Context &) { deref(handle) = reinterpret_cast<cudaKernel_t>(&requireFunction(kernel)); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int blockSize, size_t sharedBytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, kernel, blockSize,
                                                                sharedBytes, cudaOccupancyDefault);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int blockSize,
                                                                   size_t sharedBytes,
                                                                   unsigned flags) {
  return entry([&](Context &) {
    require(blockSize > 0 && !(flags & ~cudaOccupancyDisableCachingOverride));
    const Function &function = requireFunction(kernel);
    deref(blocks) = blocksPerMultiprocessor(function, blockSize, sharedBytes);
    function.original.occupancyWasAsked = true;
  });
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *kernel,
                                                      int blocks, int blockSize) {
  return entry([&](Context &) {
    const Function &function = requireFunction(kernel);
    deref(sharedBytes) = availableDynamicSharedBytes(function, blocks, blockSize);
  });
}

// An sm_80 device has no clusters.
cudaError_t cudaOccupancyMaxPotentialClusterSize(int *, const void *, const cudaLaunchConfig_t *) {
  return notSupported();
}
cudaError_t cudaOccupancyMaxActiveClusters(int *, const void *, const cudaLaunchConfig_t *) {
  return notSupported();
}
