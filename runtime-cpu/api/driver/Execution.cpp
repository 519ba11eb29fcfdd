// Streams, events, kernels and launches.
#include "runtime-cpu/api/driver/Forward.h"

#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/submit/Submit.h"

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

void batchOperations(CUstream handle, unsigned count, const CUstreamBatchMemOpParams *operations,
                     unsigned flags) {
  require(!flags);
  Stream &stream = Stream::resolve(handle);
  StreamOperations batch(spanOf(operations, count));
  if (Capture::intercepts(stream))
    return Capture::add(stream, StreamWork{std::move(batch), stream.context.handle});
  stream.ordered().pushForWorker(
      [&context = stream.context, batch = std::move(batch)] { batch.run(context); });
}

template <CUstreamBatchMemOpType kOperation>
void operate(CUstream stream, CUdeviceptr address, uint64_t value, unsigned flags) {
  const CUstreamBatchMemOpParams operation{
      .waitValue = {kOperation, address, {.value64 = value}, flags, 0}};
  batchOperations(stream, 1, &operation, 0);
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

void isLoaded(CUfunctionLoadingState *state, const void *function) {
  load(function);
  deref(state) = CU_FUNCTION_LOADING_STATE_LOADED;
}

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

void setAttributeForDevice(const void *kernel, cudaFuncAttribute attribute, int value, int device) {
  setKernelAttribute(attribute, value, kernel, device);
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

void makeStreamsMeet(std::span<CUDA_LAUNCH_PARAMS> launches) {
  std::vector<Mark> ends;
  for (const CUDA_LAUNCH_PARAMS &launch : launches)
    ends.push_back(Stream::resolve(launch.hStream).ordered().mark());
  for (const CUDA_LAUNCH_PARAMS &launch : launches)
    for (const Mark &end : ends)
      Stream::resolve(launch.hStream).pushWait(end);
}

void launchOnDevices(CUDA_LAUNCH_PARAMS *list, unsigned count, unsigned flags) {
  const std::span launches = spanOf(list, count);
  require(count && flags < 2 * CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_POST_LAUNCH_SYNC);
  std::set<int> devices;
  for (const CUDA_LAUNCH_PARAMS &launch : launches) {
    Stream &stream = Stream::resolve(launch.hStream);
    require(stream.role == Stream::Role::Created, cudaErrorInvalidResourceHandle);
    require(devices.insert(stream.context.device).second, cudaErrorInvalidDevice);
    Capture::forbidUseOf(stream);
  }
  if (!(flags & CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_PRE_LAUNCH_SYNC))
    makeStreamsMeet(launches);
  for (const CUDA_LAUNCH_PARAMS &launch : launches) {
    const ScopedFlag launchesSeveral(Caller::self().launchesSeveral);
    check(launchCooperative(launch.function, launch.gridDimX, launch.gridDimY, launch.gridDimZ,
                            launch.blockDimX, launch.blockDimY, launch.blockDimZ,
                            launch.sharedMemBytes, launch.hStream, launch.kernelParams));
  }
  for (const CUDA_LAUNCH_PARAMS &launch : launches)
    Stream::resolve(launch.hStream).finishLaunch();
  if (!(flags & CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_POST_LAUNCH_SYNC))
    makeStreamsMeet(launches);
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
CUCC_DRIVER_TWINS(cuStreamWaitValue32, ptsz, 11070, operate<CU_STREAM_MEM_OP_WAIT_VALUE_32>)
CUCC_DRIVER_TWINS(cuStreamWaitValue64, ptsz, 11070, operate<CU_STREAM_MEM_OP_WAIT_VALUE_64>)
CUCC_DRIVER_TWINS(cuStreamWriteValue32, ptsz, 11070, operate<CU_STREAM_MEM_OP_WRITE_VALUE_32>)
CUCC_DRIVER_TWINS(cuStreamWriteValue64, ptsz, 11070, operate<CU_STREAM_MEM_OP_WRITE_VALUE_64>)
CUCC_DRIVER_TWINS(cuStreamBatchMemOp, ptsz, 11070, batchOperations)

CUCC_DRIVER(cuEventCreate, 2000, cudaEventCreateWithFlags)
CUCC_DRIVER(cuEventDestroy, 4000, cudaEventDestroy)
CUCC_DRIVER_TWINS(cuEventRecord, ptsz, 2000, cudaEventRecord)
CUCC_DRIVER_TWINS(cuEventRecordWithFlags, ptsz, 11010, cudaEventRecordWithFlags)
CUCC_DRIVER(cuEventQuery, 2000, cudaEventQuery)
CUCC_DRIVER(cuEventSynchronize, 2000, cudaEventSynchronize)
CUCC_DRIVER(cuEventElapsedTime, 12080, cudaEventElapsedTime)

CUCC_DRIVER(cuFuncGetAttribute, 2020, getAttribute)
CUCC_DRIVER(cuFuncSetAttribute, 9000, cudaFuncSetAttribute)
CUCC_DRIVER(cuFuncSetCacheConfig, 3000, cudaFuncSetCacheConfig)
CUCC_DRIVER(cuFuncSetSharedMemConfig, 4020, cudaFuncSetSharedMemConfig)
CUCC_DRIVER(cuFuncGetName, 12030, cudaFuncGetName)
CUCC_DRIVER(cuFuncGetParamInfo, 12040, cudaFuncGetParamInfo)
CUCC_DRIVER(cuFuncLoad, 12040, load)
CUCC_DRIVER(cuFuncIsLoaded, 12040, isLoaded)
CUCC_DRIVER(cuKernelGetFunction, 12000, cudaGetFuncBySymbol)
CUCC_DRIVER(cuKernelGetAttribute, 12000, getKernelAttribute)
CUCC_DRIVER(cuKernelSetAttribute, 12000, setKernelAttribute)
CUCC_RUNTIME(cudaKernelSetAttributeForDevice, setAttributeForDevice)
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
CUCC_DRIVER(cuLaunchCooperativeKernelMultiDevice, 9000, launchOnDevices)
CUCC_DRIVER(cuFuncSetBlockShape, 2000, setBlockShape)
CUCC_DRIVER(cuFuncSetSharedSize, 2000, setSharedSize)
CUCC_DRIVER(cuParamSetSize, 2000, setParameterSize)
CUCC_DRIVER(cuParamSeti, 2000, setParameter<unsigned>)
CUCC_DRIVER(cuParamSetf, 2000, setParameter<float>)
CUCC_DRIVER(cuParamSetv, 2000, setParameterBytes)
CUCC_DRIVER(cuLaunch, 2000, launchOneBlock)
CUCC_DRIVER(cuLaunchGrid, 2000, launchGrid)
CUCC_DRIVER(cuLaunchGridAsync, 2000, launchGridInStream)
