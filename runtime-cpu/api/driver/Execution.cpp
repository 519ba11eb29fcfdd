// Streams, events, kernels and launches.
#include "runtime-cpu/api/driver/Forward.h"

#include "runtime-cpu/core/Submit.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Protection.h"

#include <cstring>

using namespace cucc::runtime;

namespace {

void getContext(CUstream stream, CUcontext *context) {
  deref(context) = Stream::resolve(stream).context.handle;
}

void getContexts(CUstream stream, CUcontext *context, CUgreenCtx *green) {
  getContext(stream, context);
  storeIfWanted(green, nullptr);
}

// Operations on memory by a stream

template <class Word> Word &requireWord(CUdeviceptr address) {
  auto *word = std::bit_cast<Word *>(address);
  require(address % sizeof(Word) == 0 && findAllocation(word));
  return *word;
}

void submitOperation(CUstream handle, StreamWork work) {
  Stream &stream = Stream::resolve(handle);
  if (Capture::intercepts(stream))
    return Capture::add(stream, std::move(work));
  stream.ordered().pushForWorker([&context = stream.context, work = std::move(work)] {
    if (!context.error())
      work.run(context);
  });
}

template <class Word>
void waitValue(CUstream stream, CUdeviceptr address, Word value, unsigned flags) {
  require(flags <= CU_STREAM_WAIT_VALUE_NOR);
  submitOperation(
      stream,
      {[word = std::atomic_ref(requireWord<Word>(address)), value, flags](Context &context) {
        const DeviceAccess access;
        pollUntil([&] {
          const Word seen = word;
          // In the order of the flags: at least (with wrap-around), equal, and, nor.
          const bool satisfied[] = {std::make_signed_t<Word>(seen - value) >= 0, seen == value,
                                    (seen & value) != 0, Word(~(seen | value)) != 0};
          return satisfied[flags] || context.error();
        });
      }});
}

template <class Word>
void writeValue(CUstream stream, CUdeviceptr address, Word value, unsigned flags) {
  require(flags <= CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER);
  submitOperation(stream, {[word = std::atomic_ref(requireWord<Word>(address)), value](Context &) {
                    const DeviceAccess access;
                    word = value;
                  }});
}

void batchOperations(CUstream stream, unsigned count, CUstreamBatchMemOpParams *operations,
                     unsigned flags) {
  require(!flags);
  for (const CUstreamBatchMemOpParams &operation : spanOf(operations, count)) {
    const auto &on = operation.waitValue;
    if (on.operation == CU_STREAM_MEM_OP_WAIT_VALUE_32)
      waitValue(stream, on.address, on.value, on.flags);
    else if (on.operation == CU_STREAM_MEM_OP_WAIT_VALUE_64)
      waitValue(stream, on.address, on.value64, on.flags);
    else if (on.operation == CU_STREAM_MEM_OP_WRITE_VALUE_32)
      writeValue(stream, on.address, on.value, on.flags);
    else if (on.operation == CU_STREAM_MEM_OP_WRITE_VALUE_64)
      writeValue(stream, on.address, on.value64, on.flags);
    else // Every command of a stream is a barrier.
      require(on.operation == CU_STREAM_MEM_OP_BARRIER, cudaErrorNotSupported);
  }
}

// Kernels. A CUkernel and a CUfunction are the same thing here.

void getAttribute(int *value, unsigned attribute, const void *function) {
  cudaFuncAttributes all;
  check(cudaFuncGetAttributes(&all, function));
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
  require(attribute < std::size(values));
  deref(value) = values[attribute];
}

void load(const void *function) { requireFunction(function); }

/// Runs `action` as the runtime API would on `device`: these calls need no current context.
template <class Action> void onDevice(int device, Action action) {
  Context &context = Context::primary(device);
  context.activate();
  Context *const previous = std::exchange(Caller::self().current, &context);
  const cudaError_t error = entry(action);
  Caller::self().current = previous;
  check(error);
}

void getKernelAttribute(int *value, unsigned attribute, const void *kernel, int device) {
  onDevice(device, [&] { getAttribute(value, attribute, kernel); });
}

void setKernelAttribute(cudaFuncAttribute attribute, int value, const void *kernel, int device) {
  onDevice(device, [&] { check(cudaFuncSetAttribute(kernel, attribute, value)); });
}

void setKernelCacheConfig(const void *kernel, cudaFuncCache config, int device) {
  onDevice(device, [&] { check(cudaFuncSetCacheConfig(kernel, config)); });
}

// Launches

void launch(const void *function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
            unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream,
            void **arguments, void **extra) {
  submit({{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream, nullptr, 0},
         function, arguments, extra);
}

void launchConfigured(const CUlaunchConfig *config, const void *function, void **arguments,
                      void **extra) {
  const auto &[gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, attributes,
               count] = deref(config);
  submit({{gridX, gridY, gridZ},
          {blockX, blockY, blockZ},
          sharedBytes,
          stream,
          reinterpret_cast<cudaLaunchAttribute *>(attributes),
          count},
         function, arguments, extra);
}

cudaError_t launchCooperative(const void *function, unsigned gridX, unsigned gridY, unsigned gridZ,
                              unsigned blockX, unsigned blockY, unsigned blockZ,
                              unsigned sharedBytes, CUstream stream, void **arguments) {
  return cudaLaunchCooperativeKernel(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ},
                                     arguments, sharedBytes, stream);
}

/// A launch that is set up call by call.
struct Setup {
  static Setup &of(const void *function) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    return immortal<std::map<const Function *, Setup>>()[&requireFunction(function)];
  }

  dim3 block;
  unsigned sharedBytes = 0;
  size_t parameterBytes = 0;
  std::array<char, 4096> parameters{};
};

void setBlockShape(const void *function, int x, int y, int z) {
  Setup::of(function).block = dim3(x, y, z);
}
void setSharedSize(const void *function, unsigned bytes) {
  Setup::of(function).sharedBytes = bytes;
}

void setParameterSize(const void *function, unsigned bytes) {
  require(bytes <= sizeof Setup::parameters);
  Setup::of(function).parameterBytes = bytes;
}

void setParameterBytes(const void *function, int offset, void *value, unsigned bytes) {
  require(value && offset >= 0 && size_t(offset) + bytes <= sizeof Setup::parameters);
  memcpy(Setup::of(function).parameters.data() + offset, value, bytes);
}

template <class T> void setParameter(const void *function, int offset, T value) {
  setParameterBytes(function, offset, &value, sizeof value);
}

void launchGridInStream(const void *function, int width, int height, CUstream stream) {
  Setup &setup = Setup::of(function);
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, setup.parameters.data(),
                   CU_LAUNCH_PARAM_BUFFER_SIZE, &setup.parameterBytes, CU_LAUNCH_PARAM_END};
  submit({dim3(width, height), setup.block, setup.sharedBytes, stream, nullptr, 0}, function,
         nullptr, extra);
}

void launchGrid(const void *function, int width, int height) {
  launchGridInStream(function, width, height, nullptr);
}
void launchOneBlock(const void *function) { launchGrid(function, 1, 1); }

} // namespace

CUCC_DRIVER(cuStreamCreate, 2000, cudaStreamCreateWithFlags)
CUCC_DRIVER(cuStreamCreateWithPriority, 5050, cudaStreamCreateWithPriority)
CUCC_DRIVER(cuStreamDestroy, 4000, cudaStreamDestroy)
CUCC_DRIVER_TWINS(cuStreamGetFlags, ptsz, 5050, cudaStreamGetFlags)
CUCC_DRIVER_TWINS(cuStreamGetPriority, ptsz, 5050, cudaStreamGetPriority)
CUCC_DRIVER_TWINS(cuStreamGetId, ptsz, 12000, cudaStreamGetId)
CUCC_DRIVER_TWINS(cuStreamGetDevice, ptsz, 12080, cudaStreamGetDevice)
CUCC_DRIVER_TWINS(cuStreamGetCtx, ptsz, 9020, getContext)
CUCC_DRIVER_TWINS(cuStreamGetCtx_v2, ptsz, 12050, getContexts)
CUCC_DRIVER_TWINS(cuStreamGetAttribute, ptsz, 11000, cudaStreamGetAttribute)
CUCC_DRIVER_TWINS(cuStreamSetAttribute, ptsz, 11000, cudaStreamSetAttribute)
CUCC_DRIVER_TWINS(cuStreamCopyAttributes, ptsz, 11000, cudaStreamCopyAttributes)
CUCC_DRIVER_TWINS(cuStreamQuery, ptsz, 2000, cudaStreamQuery)
CUCC_DRIVER_TWINS(cuStreamSynchronize, ptsz, 2000, cudaStreamSynchronize)
CUCC_DRIVER_TWINS(cuStreamWaitEvent, ptsz, 3020, cudaStreamWaitEvent)
CUCC_DRIVER_TWINS(cuStreamAddCallback, ptsz, 5000, cudaStreamAddCallback)
CUCC_DRIVER_TWINS(cuLaunchHostFunc, ptsz, 10000, cudaLaunchHostFunc)
CUCC_DRIVER_TWINS(cuStreamWaitValue32, ptsz, 8000, waitValue<uint32_t>)
CUCC_DRIVER_TWINS(cuStreamWaitValue64, ptsz, 9000, waitValue<uint64_t>)
CUCC_DRIVER_TWINS(cuStreamWriteValue32, ptsz, 8000, writeValue<uint32_t>)
CUCC_DRIVER_TWINS(cuStreamWriteValue64, ptsz, 9000, writeValue<uint64_t>)
CUCC_DRIVER_TWINS(cuStreamBatchMemOp, ptsz, 8000, batchOperations)

CUCC_DRIVER(cuEventCreate, 2000, cudaEventCreateWithFlags)
CUCC_DRIVER(cuEventDestroy, 4000, cudaEventDestroy)
CUCC_DRIVER_TWINS(cuEventRecord, ptsz, 2000, cudaEventRecord)
CUCC_DRIVER_TWINS(cuEventRecordWithFlags, ptsz, 11010, cudaEventRecordWithFlags)
CUCC_DRIVER(cuEventQuery, 2000, cudaEventQuery)
CUCC_DRIVER(cuEventSynchronize, 2000, cudaEventSynchronize)
CUCC_DRIVER(cuEventElapsedTime, 2000, cudaEventElapsedTime)

CUCC_DRIVER(cuFuncGetAttribute, 2020, getAttribute)
CUCC_DRIVER(cuFuncSetAttribute, 9000, cudaFuncSetAttribute)
CUCC_DRIVER(cuFuncSetCacheConfig, 3000, cudaFuncSetCacheConfig)
CUCC_DRIVER(cuFuncSetSharedMemConfig, 4020, cudaFuncSetSharedMemConfig)
CUCC_DRIVER(cuFuncGetName, 12030, cudaFuncGetName)
CUCC_DRIVER(cuFuncGetParamInfo, 12040, cudaFuncGetParamInfo)
CUCC_DRIVER(cuFuncLoad, 12040, load)
CUCC_DRIVER(cuKernelGetFunction, 12000, cudaGetFuncBySymbol)
CUCC_DRIVER(cuKernelGetAttribute, 12000, getKernelAttribute)
CUCC_DRIVER(cuKernelSetAttribute, 12000, setKernelAttribute)
CUCC_DRIVER(cuKernelSetCacheConfig, 12000, setKernelCacheConfig)
CUCC_DRIVER(cuKernelGetName, 12030, cudaFuncGetName)
CUCC_DRIVER(cuKernelGetParamInfo, 12040, cudaFuncGetParamInfo)
CUCC_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor, 6050,
            cudaOccupancyMaxActiveBlocksPerMultiprocessor)
CUCC_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, 7000,
            cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
CUCC_DRIVER(cuOccupancyAvailableDynamicSMemPerBlock, 10020,
            cudaOccupancyAvailableDynamicSMemPerBlock)

CUCC_DRIVER_TWINS(cuLaunchKernel, ptsz, 4000, launch)
CUCC_DRIVER_TWINS(cuLaunchKernelEx, ptsz, 11060, launchConfigured)
CUCC_DRIVER_TWINS(cuLaunchCooperativeKernel, ptsz, 9000, launchCooperative)
CUCC_DRIVER(cuFuncSetBlockShape, 2000, setBlockShape)
CUCC_DRIVER(cuFuncSetSharedSize, 2000, setSharedSize)
CUCC_DRIVER(cuParamSetSize, 2000, setParameterSize)
CUCC_DRIVER(cuParamSeti, 2000, setParameter<unsigned>)
CUCC_DRIVER(cuParamSetf, 2000, setParameter<float>)
CUCC_DRIVER(cuParamSetv, 2000, setParameterBytes)
CUCC_DRIVER(cuLaunch, 2000, launchOneBlock)
CUCC_DRIVER(cuLaunchGrid, 2000, launchGrid)
CUCC_DRIVER(cuLaunchGridAsync, 2000, launchGridInStream)
