// The ways to launch a kernel: through either API, with <<<...>>>, from another kernel, on several
// devices at once, and through the driver API's legacy calls such as cuLaunchGrid.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/submit/Submit.h"

#include <cstring>

using namespace cucc;
using namespace cucc::runtime;

namespace {

cudaLaunchAttribute cooperative{cudaLaunchAttributeCooperative, {}, {.cooperative = 1}};

/// `attribute` may be null.
void launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
            StreamHandle stream, cudaLaunchAttribute *attribute) {
  submit(stream.convention,
         {grid, block, sharedBytes, stream.value, attribute, attribute ? 1U : 0U}, kernel,
         arguments, nullptr);
}

void launchWithExtra(const void *kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                     unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                     StreamHandle stream, void **arguments, void **extra) {
  submit(stream.convention,
         {{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, stream.value, nullptr, 0},
         kernel, arguments, extra);
}

void launchCooperative(const void *kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                       unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                       StreamHandle stream, void **arguments) {
  launch(kernel, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, arguments, sharedBytes, stream,
         &cooperative);
}

void launchWithConfig(Convention convention, const cudaLaunchConfig_t &config, const void *kernel,
                      void **arguments) {
  submit(convention, config, kernel, arguments, nullptr);
}

void launchWithDriverConfig(Convention convention, const CUlaunchConfig &config, const void *kernel,
                            void **arguments, void **extra) {
  const auto &[gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, attributes,
               count] = config;
  submit(convention,
         {{gridX, gridY, gridZ},
          {blockX, blockY, blockZ},
          sharedBytes,
          stream,
          convert<cudaLaunchAttribute *>(attributes),
          count},
         kernel, arguments, extra);
}

/// Takes ownership of `parameters`, which came from cudaGetParameterBuffer.
void launchFromKernel(const void *kernel, void *parameters, const dim3 &grid, const dim3 &block,
                      unsigned sharedBytes, StreamHandle stream) {
  const std::unique_ptr<char, void (*)(void *)> buffer(static_cast<char *>(parameters), free);
  observerOf(Topic::Faults)->onWithdraw(parameters);
  const Launch launch(kernel, grid, block, sharedBytes);
  const abi::Kernel &code = launch.function->kernel;
  submit(stream, launch, Arguments(code, {buffer.get(), buffer ? code.parameterBytes : 0}));
}

// Several devices at once

/// Makes each stream wait for the work submitted so far to all of `streams`.
void joinStreams(const std::vector<Stream *> &streams) {
  std::vector<SyncPoint> ends;
  ends.reserve(streams.size());
  for (Stream *stream : streams)
    ends.push_back(stream->ordered().syncPoint());
  for (Stream *stream : streams)
    for (const SyncPoint &end : ends)
      stream->pushWait(end);
}

void launchOnDevices(Convention convention, CUDA_LAUNCH_PARAMS *launches, unsigned count,
                     unsigned flags) {
  require(count, "there must be at least one launch");
  requireKnownFlags(flags, CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_PRE_LAUNCH_SYNC |
                               CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_POST_LAUNCH_SYNC);
  std::vector<Stream *> streams;
  std::set<int> devices;
  for (const CUDA_LAUNCH_PARAMS &params : spanOf(launches, count)) {
    Stream &stream = Stream::resolve({params.hStream, convention});
    require(stream.role == Stream::Role::Created, cudaErrorInvalidResourceHandle,
            "a launch on several devices cannot use a default stream");
    require(devices.insert(stream.context.device).second, cudaErrorInvalidDevice,
            "each launch must be on another device");
    Capture::forbidUseOf(stream);
    streams.push_back(&stream);
  }
  if (!(flags & CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_PRE_LAUNCH_SYNC))
    joinStreams(streams);
  Caller::self().usableContext(convention.api);
  for (unsigned i = 0; i < count; ++i) {
    const auto &[kernel, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream,
                 arguments] = launches[i];
    Launch launch(kernel, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes);
    launch.makeCooperative();
    enqueue(*streams[i], launch, Arguments(launch.function->kernel, arguments));
  }
  // The kernels may wait for each other, so CUDA_LAUNCH_BLOCKING must not block on any of them
  // until all are queued.
  for (Stream *stream : streams)
    stream->finishLaunch();
  if (!(flags & CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_POST_LAUNCH_SYNC))
    joinStreams(streams);
}

// The driver API's oldest interface, which sets up a kernel's launch call by call

struct Setup {
  static Setup &of(const void *kernel) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    requireKernel(kernel);
    return immortal<std::map<const void *, Setup>>()[kernel];
  }

  dim3 block;
  unsigned sharedBytes = 0;
  size_t parameterBytes = 0;
  std::array<char, 4096> parameters{};
};

void setBlockShape(const void *kernel, int x, int y, int z) {
  Setup::of(kernel).block = dim3(x, y, z);
}
void setSharedSize(const void *kernel, unsigned bytes) { Setup::of(kernel).sharedBytes = bytes; }

void setParameterSize(const void *kernel, unsigned bytes) {
  require(bytes <= sizeof Setup::parameters, "the parameters may have at most 4096 bytes");
  Setup::of(kernel).parameterBytes = bytes;
}

void setParameterBytes(const void *kernel, int offset, const void *value, unsigned bytes) {
  require(value, "the value must not be null");
  require(offset >= 0 && size_t(offset) + bytes <= sizeof Setup::parameters,
          "a parameter must lie within the first 4096 bytes");
  memcpy(Setup::of(kernel).parameters.data() + offset, value, bytes);
}

template <class T> void setParameter(const void *kernel, int offset, T value) {
  setParameterBytes(kernel, offset, &value, sizeof value);
}

void launchSetup(const void *kernel, int width, int height, StreamHandle stream) {
  Setup &setup = Setup::of(kernel);
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, setup.parameters.data(),
                   CU_LAUNCH_PARAM_BUFFER_SIZE, &setup.parameterBytes, CU_LAUNCH_PARAM_END};
  launchWithExtra(kernel, width, height, 1, setup.block.x, setup.block.y, setup.block.z,
                  setup.sharedBytes, stream, nullptr, extra);
}

[[gnu::noinline]] cudaError_t noteMissingConfiguration() {
  noteRefusal(
      "__cudaPopCallConfiguration", Api::Runtime,
      {cudaErrorMissingConfiguration, "a kernel must be called with a <<<configuration>>>"});
  return cudaErrorMissingConfiguration;
}

} // namespace

// A launch with chevrons pushes its configuration. The kernel's host stub pops it, and passes it to
// cudaLaunchKernel.

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes,
                                     cudaStream_t stream) {
  Caller::self().configurations.push_back({grid, block, sharedBytes, stream});
  return 0;
}

extern "C" unsigned __cudaPushCallConfiguration_ptsz(dim3 grid, dim3 block, size_t sharedBytes,
                                                     cudaStream_t stream) {
  return __cudaPushCallConfiguration(grid, block, sharedBytes,
                                     stream ? stream : cudaStreamPerThread);
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream) {
  std::vector<Caller::Configuration> &configurations = Caller::self().configurations;
  // The stub ignores this function's result, but an empty grid makes its launch fail.
  const Caller::Configuration configuration =
      configurations.empty() ? Caller::Configuration{0, 0, 0, nullptr} : configurations.back();
  *grid = configuration.grid;
  *block = configuration.block;
  *sharedBytes = configuration.sharedBytes;
  *static_cast<cudaStream_t *>(stream) = configuration.stream;
  if (configurations.empty()) [[unlikely]]
    return noteMissingConfiguration();
  configurations.pop_back();
  return cudaSuccess;
}

// The buffer is on the heap because the kernel's other threads may run while the caller is still
// filling it.
void *cudaGetParameterBuffer(size_t, size_t bytes) {
  void *buffer =
      aligned_alloc(abi::kParameterAlignment, alignUp(bytes + 1, abi::kParameterAlignment));
  observerOf(Topic::Faults)->onExpose(buffer, bytes);
  return buffer;
}

CUCC_RUNTIME_IN_CONTEXT(cudaLaunchKernel, launch, nullptr)
CUCC_TWIN(cudaLaunchKernel, ptsz)
CUCC_RUNTIME_IN_CONTEXT(cudaLaunchCooperativeKernel, launch, &cooperative)
CUCC_TWIN(cudaLaunchCooperativeKernel, ptsz)
CUCC_DRIVER_TWINS(cuLaunchKernel, ptsz, 4000, launchWithExtra)
CUCC_DRIVER_TWINS(cuLaunchCooperativeKernel, ptsz, 9000, launchCooperative)
CUCC_RUNTIME_IN_CONTEXT(cudaLaunchKernelExC, launchWithConfig)
CUCC_TWIN(cudaLaunchKernelExC, ptsz)
CUCC_DRIVER_TWINS(cuLaunchKernelEx, ptsz, 11060, launchWithDriverConfig)
CUCC_RUNTIME(__cucc_launch_device, launchFromKernel)
CUCC_DRIVER(cuLaunchCooperativeKernelMultiDevice, 9000, launchOnDevices)

CUCC_DRIVER(cuFuncSetBlockShape, 2000, setBlockShape)
CUCC_DRIVER(cuFuncSetSharedSize, 2000, setSharedSize)
CUCC_DRIVER(cuParamSetSize, 2000, setParameterSize)
CUCC_DRIVER(cuParamSetv, 2000, setParameterBytes)
CUCC_DRIVER(cuParamSeti, 2000, setParameter<unsigned>)
CUCC_DRIVER(cuParamSetf, 2000, setParameter<float>)
CUCC_DRIVER(cuLaunch, 2000, launchSetup, 1, 1, nullptr)
CUCC_DRIVER(cuLaunchGrid, 2000, launchSetup, nullptr)
CUCC_DRIVER(cuLaunchGridAsync, 2000, launchSetup)
