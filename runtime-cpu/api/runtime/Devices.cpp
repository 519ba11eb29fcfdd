// Choosing, describing and configuring devices.
#include "runtime-cpu/api/Entry.h"

#include "cuda_profiler_api.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/profile/Profile.h"

#include <cstdio>

using namespace cucc::runtime;

/// Does not start the device, as other calls would.
static Context &selectedContext() {
  if (const Block *block = Block::running())
    return block->grid->context;
  initialise();
  Context *current = Caller::self().current;
  return current ? *current : Context::primary(0);
}

static void setFlags(Context &context, unsigned flags) {
  const unsigned schedule = flags & cudaDeviceScheduleMask;
  require(!(flags & ~cudaDeviceMask) && !(schedule & (schedule - 1)));
  context.flags = flags & ~cudaDeviceMapHost;
}

cudaError_t cudaGetDeviceCount(int *count) {
  return entry([&] {
    deref(count) = 0;
    *count = deviceCount();
  });
}

cudaError_t cudaGetDevice(int *device) {
  return entry([&] { deref(device) = selectedContext().device; });
}

cudaError_t cudaSetDevice(int device) {
  return entry([&] {
    Context &context = Context::primary(device);
    context.retainForRuntime();
    Caller::self().current = &context;
  });
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  return entry([&] {
    Context &context = Context::primary(device);
    require(!(flags & ~cudaInitDeviceFlagsAreValid));
    if (flags)
      setFlags(context, deviceFlags);
    context.retainForRuntime();
  });
}

// The devices are all alike.
cudaError_t cudaChooseDevice(int *device, const cudaDeviceProp *wanted) {
  return entry([&] {
    require(wanted && deviceCount());
    deref(device) = 0;
  });
}

cudaError_t cudaSetValidDevices(int *devices, int count) {
  return entry([&] {
    require(count >= 0 && (devices || !count));
    std::for_each_n(devices, count, checkDevice);
    if (Caller &caller = Caller::self(); count && !caller.current)
      caller.current = &Context::primary(devices[0]);
  });
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
  return entry([&] { deref(flags) = selectedContext().flags | cudaDeviceMapHost; });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return entry([&] { setFlags(selectedContext(), flags); });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  return entry([&] { deref(properties) = deviceProperties(device); });
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  return entry([&] { deref(value) = deviceAttribute(device, attribute); });
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int capacity, int device) {
  return entry([&] {
    require(text && capacity > 0);
    require(snprintf(text, capacity, "0000:%02X:00.0", deviceProperties(device).pciBusID) <
            capacity);
  });
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text) {
  return entry([&] {
    const int bus = parsePciBus(text);
    int found = 0;
    while (deviceProperties(found).pciBusID != bus)
      ++found;
    deref(device) = found;
  });
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
  return entry([&](Context &context) {
    require(static_cast<unsigned>(limit) <= cudaLimitPersistingL2CacheSize);
    deref(value) = context.limit(limit);
  });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    // Only a new size of the stack waits for the device.
    if (limit != cudaLimitStackSize || value != context.limit(limit))
      setContextLimit(context, limit, value);
  });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *config) {
  return entry([&](Context &context) { deref(config) = context.cacheConfig; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    require(static_cast<unsigned>(config) <= cudaFuncCachePreferEqual);
    context.cacheConfig = config;
  });
}

// The banks of an sm_80 device have one size, whatever is asked for.
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
  return entry([&](Context &) { deref(config) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return entry(
      [&](Context &) { require(static_cast<unsigned>(config) <= cudaSharedMemBankSizeEightByte); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  return entry([&](Context &) {
    storeIfWanted(least, cucc::abi::kLeastStreamPriority);
    storeIfWanted(greatest, cucc::abi::kGreatestStreamPriority);
  });
}

// No cache line persists.
cudaError_t cudaCtxResetPersistingL2Cache() {
  return entry([](Context &) {});
}

static cudaError_t pauseProfile(bool paused) {
  return entry([&](Context &context) {
    // The work that has been submitted belongs to the period that ends.
    if (isProfiling())
      drainContext(context);
    setProfilePaused(paused);
  });
}
cudaError_t cudaProfilerStart() { return pauseProfile(false); }
cudaError_t cudaProfilerStop() { return pauseProfile(true); }

cudaError_t cudaDeviceSynchronize() {
  return entry([] {
    if (const Block *block = Block::running())
      return block->grid->children.finishThoseOfBlock();
    Context &context = Caller::self().context();
    Capture::forbidUseOf(context);
    synchronizeContext(context);
  });
}

cudaError_t cudaDeviceReset() {
  return entry([] {
    resetContext(Context::primary(selectedContext().device));
    lastError() = cudaSuccess;
  });
}

// Peers. All devices share the host's memory.

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
  return entry([&] {
    checkDevice(device);
    checkDevice(peer);
    deref(can) = device != peer;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return entry([&](Context &context) {
    checkDevice(peer);
    require(peer != context.device, cudaErrorPeerAccessUnsupported);
    require(!flags);
    require(!(context.enabledPeers.fetch_or(1 << peer) >> peer & 1),
            cudaErrorPeerAccessAlreadyEnabled);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return entry([&](Context &context) {
    checkDevice(peer);
    require(context.enabledPeers.fetch_and(~(1 << peer)) >> peer & 1,
            cudaErrorPeerAccessNotEnabled);
  });
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
  return entry([&] {
    checkDevice(device);
    checkDevice(peer);
    require(device != peer, cudaErrorInvalidDevice);
    require(attribute >= cudaDevP2PAttrPerformanceRank &&
            attribute <= cudaDevP2PAttrOnlyPartialNativeAtomicSupported);
    deref(value) = attribute != cudaDevP2PAttrPerformanceRank &&
                   attribute != cudaDevP2PAttrOnlyPartialNativeAtomicSupported;
  });
}

// The host and all devices use the same processor's atomic instructions.
cudaError_t cudaDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                                const cudaAtomicOperation *operations,
                                                unsigned count, int device) {
  return entry([&] {
    checkDevice(device);
    require(capabilities && operations && count);
    for (const cudaAtomicOperation operation : std::span(operations, count)) {
      require(static_cast<unsigned>(operation) <= cudaAtomicOperationFloatMax);
      *capabilities++ = cudaAtomicCapabilitySigned | cudaAtomicCapabilityUnsigned |
                        cudaAtomicCapabilityReduction | cudaAtomicCapabilityScalar32 |
                        cudaAtomicCapabilityScalar64;
    }
  });
}

cudaError_t cudaDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                               const cudaAtomicOperation *operations,
                                               unsigned count, int device, int peer) {
  int areNative;
  const cudaError_t error =
      cudaDeviceGetP2PAttribute(&areNative, cudaDevP2PAttrNativeAtomicSupported, device, peer);
  return error ? error
               : cudaDeviceGetHostAtomicCapabilities(capabilities, operations, count, device);
}

cudaError_t cudaDeviceFlushGPUDirectRDMAWrites(cudaFlushGPUDirectRDMAWritesTarget,
                                               cudaFlushGPUDirectRDMAWritesScope) {
  return notSupported();
}

CUCC_EXPORT_AS(cudaThreadSynchronize, cudaDeviceSynchronize)
CUCC_EXPORT_AS(cudaThreadExit, cudaDeviceReset)
CUCC_EXPORT_AS(cudaThreadGetLimit, cudaDeviceGetLimit)
CUCC_EXPORT_AS(cudaThreadSetLimit, cudaDeviceSetLimit)
CUCC_EXPORT_AS(cudaThreadGetCacheConfig, cudaDeviceGetCacheConfig)
CUCC_EXPORT_AS(cudaThreadSetCacheConfig, cudaDeviceSetCacheConfig)
