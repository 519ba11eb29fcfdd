// Creating, selecting, configuring and synchronising contexts. When the runtime API speaks of "the
// device", it means the calling thread's current context.
#include "runtime-cpu/api/entry/Entry.h"

#include "cudaProfiler.h"
#include "cuda_profiler_api.h"
#include "runtime-cpu/api/Reset.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/profile/Profile.h"

using namespace cucc::runtime;

namespace {

// Flags

unsigned checkedFlags(unsigned flags, unsigned known = CU_CTX_FLAGS_MASK) {
  requireKnownFlags(flags, known);
  require(std::popcount(flags & cudaDeviceScheduleMask) <= 1,
          "the flags may choose only one way to schedule");
  return flags;
}

void getFlags(Context &context, unsigned &flags) {
  flags = context.flags | (context.isPrimary ? cudaDeviceMapHost : 0);
}

void setFlags(Context &context, unsigned flags) { context.flags = checkedFlags(flags); }

// The runtime API's choice of a device

/// The context that the runtime API would use. Unlike Caller::context, this does not activate it.
Context &selectedContext() {
  if (const Block *block = Block::running())
    return block->grid->context;
  initialise();
  Context *current = Caller::self().current;
  return current ? *current : Context::primary(0);
}

void getSelectedDevice(int &device) { device = selectedContext().device; }

void selectDevice(int device) {
  Context &context = Context::primary(device);
  context.retainForRuntime();
  Caller::self().current = &context;
}

void setValidDevices(const int *devices, int count) {
  require(count >= 0, "the number of devices must not be negative");
  std::ranges::for_each(spanOf(devices, count), checkDevice);
  if (Caller &caller = Caller::self(); count && !caller.current)
    caller.current = &Context::primary(devices[0]);
}

void setDeviceFlags(Context &context, unsigned flags) {
  context.flags = checkedFlags(flags, cudaDeviceMask) & ~cudaDeviceMapHost;
}

void getSelectedFlags(unsigned &flags) { getFlags(selectedContext(), flags); }
void setSelectedFlags(unsigned flags) { setDeviceFlags(selectedContext(), flags); }

void initDevice(int device, unsigned deviceFlags, unsigned flags) {
  Context &context = Context::primary(device);
  requireKnownFlags(flags, cudaInitDeviceFlagsAreValid);
  if (flags)
    setDeviceFlags(context, deviceFlags);
  context.retainForRuntime();
}

void resetSelectedDevice() {
  resetContext(Context::primary(selectedContext().device));
  lastError() = cudaSuccess;
}

// The driver API's stack of contexts

Context &requireContext(CUcontext handle) {
  require(handle, "the context must not be null");
  return Context::fromHandle(handle);
}

Context &namedOrCurrent(CUcontext handle) {
  return handle ? Context::fromHandle(handle) : Caller::self().context(Api::Driver);
}

void push(CUcontext handle) {
  Caller &caller = Caller::self();
  caller.contextStack.push_back(std::exchange(caller.current, &requireContext(handle)));
}

void pop(CUcontext *handle) {
  Caller &caller = Caller::self();
  require(caller.current, cudaErrorDeviceUninitialized, "this thread has no current context");
  storeIfWanted(handle, caller.current->handle);
  caller.current = caller.contextStack.empty() ? nullptr : caller.contextStack.back();
  if (!caller.contextStack.empty())
    caller.contextStack.pop_back();
}

void getCurrent(CUcontext &handle) {
  const Context *current = Caller::self().current;
  handle = current ? current->handle : nullptr;
}

void setCurrent(CUcontext handle) {
  if (handle)
    Caller::self().current = &Context::fromHandle(handle);
  else if (Caller::self().current)
    pop(nullptr);
}

// Making and destroying contexts

void create(CUcontext &handle, unsigned flags, int device) {
  checkDevice(device);
  handle = Context::create(device, checkedFlags(flags)).handle;
  push(handle);
}

void createWithAffinity(CUcontext &handle, CUexecAffinityParam *, int affinities, unsigned flags,
                        int device) {
  require(!affinities, cudaErrorUnsupportedExecAffinity, "execution affinity is not supported");
  create(handle, flags, device);
}

void createWithParameters(CUcontext &handle, CUctxCreateParams *params, unsigned flags,
                          int device) {
  require(!params || !params->cigParams, cudaErrorNotSupported,
          "CUDA in graphics mode is not supported");
  createWithAffinity(handle, nullptr, params ? params->numExecAffinityParams : 0, flags, device);
}

void destroy(CUcontext handle) {
  Context &context = requireContext(handle);
  require(!context.isPrimary, cudaErrorDeviceUninitialized,
          "a primary context can only be released or reset");
  require(context.isActive(), cudaErrorContextIsDestroyed, "the context is already destroyed");
  resetContext(context);
  if (Caller::self().current == &context)
    pop(nullptr);
}

void attach(Context &context, CUcontext &handle, unsigned flags) {
  requireNoFlags(flags);
  handle = context.handle;
  ++context.attachments;
}

void detach(CUcontext handle) {
  if (Context &context = Context::fromHandle(handle); context.attachments)
    --context.attachments;
  else
    destroy(handle);
}

void retainPrimary(CUcontext &handle, int device) {
  Context &context = Context::primary(device);
  handle = context.handle;
  ++context.primaryReferences;
  context.activate();
}

void releasePrimary(int device) {
  Context &context = Context::primary(device);
  require(context.primaryReferences, cudaErrorDeviceUninitialized,
          "the primary context is not retained");
  if (--context.primaryReferences == 0 && !context.isRetainedByRuntime)
    resetContext(context);
}

void resetPrimary(int device) { resetContext(Context::primary(device)); }

// Properties

void getDevice(int &device, CUcontext handle) { device = namedOrCurrent(handle).device; }

void getId(CUcontext handle, unsigned long long &id) {
  id = std::bit_cast<uint64_t>(namedOrCurrent(handle).handle);
}

void getApiVersion(CUcontext handle, unsigned &version) {
  constexpr unsigned kLastChangeOfContexts = 3020; // Sizes became 64 bits wide in CUDA 3.2.
  namedOrCurrent(handle).requireUsable();
  version = kLastChangeOfContexts;
}

void getPrimaryState(int device, unsigned &flags, int &isActive) {
  flags = Context::primary(device).flags;
  isActive = Context::primary(device).isActive();
}

void setPrimaryFlags(int device, unsigned flags) { setFlags(Context::primary(device), flags); }

void getLimit(Context &context, size_t &value, cudaLimit limit) {
  requireBetween(limit, 0, cudaLimitPersistingL2CacheSize, "limit");
  value = context.limit(limit);
}

void setLimit(Context &context, cudaLimit limit, size_t value) {
  Capture::forbidUnsafeCall();
  // Setting the stack's size waits for the device, which CUDA does only if the size changes.
  if (limit != cudaLimitStackSize || value != context.limit(limit))
    setContextLimit(context, limit, value);
}

void getCacheConfig(Context &context, cudaFuncCache &config) { config = context.cacheConfig; }

void setCacheConfig(Context &context, cudaFuncCache config) {
  Capture::forbidUnsafeCall();
  requireBetween(config, 0, cudaFuncCachePreferEqual, "cache configuration");
  context.cacheConfig = config;
}

// An sm_80 device has a fixed shared-memory bank size, whatever size the program requests.
void getBankSize(Context &, cudaSharedMemConfig &size) { size = cudaSharedMemBankSizeFourByte; }
void setBankSize(Context &, cudaSharedMemConfig size) {
  requireBetween(size, 0, cudaSharedMemBankSizeEightByte, "size of a bank");
}

void getPriorityRange(Context &, int *least, int *greatest) {
  storeIfWanted(least, cucc::abi::kLeastStreamPriority);
  storeIfWanted(greatest, cucc::abi::kGreatestStreamPriority);
}

void getAffinity(Context &context, CUexecAffinityParam &affinity, CUexecAffinityType type) {
  require(type == CU_EXEC_AFFINITY_TYPE_SM_COUNT, cudaErrorUnsupportedExecAffinity,
          "the only type of affinity is the number of multiprocessors");
  affinity = {type, {{unsigned(deviceProperties(context.device).multiProcessorCount)}}};
}

/// No cache line persists, so there is nothing to reset.
void resetPersistingCache(Context &) {}

void enablePeer(Context &context, int peer, unsigned flags) {
  checkDevice(peer);
  requireNoFlags(flags);
  require(peer != context.device, cudaErrorPeerAccessUnsupported, "a device is not its own peer");
  const bool wasEnabled = context.enabledPeers.fetch_or(1 << peer) & 1 << peer;
  require(!wasEnabled, cudaErrorPeerAccessAlreadyEnabled, "access to this peer is already enabled");
}

void disablePeer(Context &context, int peer) {
  checkDevice(peer);
  const bool wasEnabled = context.enabledPeers.fetch_and(~(1 << peer)) & 1 << peer;
  require(wasEnabled, cudaErrorPeerAccessNotEnabled, "access to this peer is not enabled");
}

void enablePeerContext(Context &context, CUcontext peer, unsigned flags) {
  enablePeer(context, Context::fromHandle(peer).device, flags);
}
void disablePeerContext(Context &context, CUcontext peer) {
  disablePeer(context, Context::fromHandle(peer).device);
}

// All the work of a context

void synchronize(Convention convention, CUcontext handle) {
  if (const Block *block = Block::running())
    return block->grid->children.finishThoseOfBlock();
  Context &context = handle ? Context::fromHandle(handle) : Caller::self().context(convention.api);
  Capture::forbidUseOf(context);
  synchronizeContext(context);
}

void pauseProfile(Context &context, bool isPaused) {
  // Work that is already submitted belongs to the profiling period that is ending, so finish it
  // first.
  if (isProfiling())
    drainContext(context);
  setProfilePaused(isPaused);
}

Context &contextForEvent(CUcontext handle, Event &event) {
  Context &context = namedOrCurrent(handle);
  context.requireUsable();
  Capture::forbidUseOf(context);
  if (Capture::isAnyActive())
    Capture::forbidUseOf(event);
  return context;
}

void recordEvent(CUcontext handle, CUevent eventHandle) {
  Event &event = Events::get(eventHandle);
  Context &context = contextForEvent(handle, event);
  require(&event.context == &context, cudaErrorInvalidResourceHandle,
          "the event belongs to another context");
  const std::shared_ptr<Stream> follower = Stream::createInternal(context);
  for (const SyncPoint &end : pendingWorkOf(context))
    follower->pushWait(end);
  event.record(*follower);
}

void waitForEvent(CUcontext handle, CUevent eventHandle) {
  Event &event = Events::get(eventHandle);
  Context &context = contextForEvent(handle, event);
  Capture::requireUncaptured(event);
  event.makeWait(*ContextStreams::of(context).gate);
  ContextStreams::of(context).hasUsedGate = true;
}

} // namespace

CUCC_RUNTIME(cudaGetDevice, getSelectedDevice)
CUCC_RUNTIME(cudaSetDevice, selectDevice)
CUCC_RUNTIME(cudaGLSetGLDevice, selectDevice)
CUCC_RUNTIME(cudaSetValidDevices, setValidDevices)
CUCC_RUNTIME(cudaGetDeviceFlags, getSelectedFlags)
CUCC_RUNTIME(cudaSetDeviceFlags, setSelectedFlags)
CUCC_RUNTIME(cudaInitDevice, initDevice)
CUCC_RUNTIME(cudaDeviceReset, resetSelectedDevice)

CUCC_DRIVER(cuCtxPushCurrent, 4000, push)
CUCC_UNVERSIONED(cuCtxPushCurrent, 2000)
CUCC_DRIVER(cuCtxPopCurrent, 4000, pop)
CUCC_UNVERSIONED(cuCtxPopCurrent, 2000)
CUCC_DRIVER(cuCtxGetCurrent, 4000, getCurrent)
CUCC_DRIVER(cuCtxSetCurrent, 4000, setCurrent)

CUCC_DRIVER(cuCtxCreate_v2, 3020, create)
CUCC_DRIVER(cuCtxCreate_v3, 11040, createWithAffinity)
CUCC_DRIVER(cuCtxCreate, 12050, createWithParameters)
CUCC_DRIVER(cuGLCtxCreate, 3020, create)
CUCC_DRIVER(cuCtxDestroy, 4000, destroy)
CUCC_UNVERSIONED(cuCtxDestroy, 2000)
CUCC_DRIVER(cuCtxAttach, 2000, attach)
CUCC_DRIVER(cuCtxDetach, 2000, detach)
CUCC_DRIVER(cuDevicePrimaryCtxRetain, 7000, retainPrimary)
CUCC_DRIVER(cuDevicePrimaryCtxRelease, 11000, releasePrimary)
CUCC_UNVERSIONED(cuDevicePrimaryCtxRelease, 7000)
CUCC_DRIVER(cuDevicePrimaryCtxReset, 11000, resetPrimary)
CUCC_UNVERSIONED(cuDevicePrimaryCtxReset, 7000)

CUCC_DRIVER(cuCtxGetDevice, 2000, getDevice, nullptr)
CUCC_DRIVER(cuCtxGetDevice_v2, 13000, getDevice)
CUCC_DRIVER(cuCtxGetId, 12000, getId)
CUCC_DRIVER(cuCtxGetApiVersion, 3020, getApiVersion)
CUCC_DRIVER(cuCtxGetFlags, 7000, getFlags)
CUCC_DRIVER(cuCtxSetFlags, 12010, setFlags)
CUCC_DRIVER(cuDevicePrimaryCtxGetState, 7000, getPrimaryState)
CUCC_DRIVER(cuDevicePrimaryCtxSetFlags, 11000, setPrimaryFlags)
CUCC_UNVERSIONED(cuDevicePrimaryCtxSetFlags, 7000)
CUCC_SHARED(cudaDeviceGetLimit, cuCtxGetLimit, 3010, getLimit)
CUCC_SHARED(cudaDeviceSetLimit, cuCtxSetLimit, 3010, setLimit)
CUCC_SHARED(cudaDeviceGetCacheConfig, cuCtxGetCacheConfig, 3020, getCacheConfig)
CUCC_SHARED(cudaDeviceSetCacheConfig, cuCtxSetCacheConfig, 3020, setCacheConfig)
CUCC_SHARED(cudaDeviceGetSharedMemConfig, cuCtxGetSharedMemConfig, 4020, getBankSize)
CUCC_SHARED(cudaDeviceSetSharedMemConfig, cuCtxSetSharedMemConfig, 4020, setBankSize)
CUCC_SHARED(cudaDeviceGetStreamPriorityRange, cuCtxGetStreamPriorityRange, 5050, getPriorityRange)
CUCC_DRIVER(cuCtxGetExecAffinity, 11040, getAffinity)
CUCC_SHARED(cudaCtxResetPersistingL2Cache, cuCtxResetPersistingL2Cache, 11000, resetPersistingCache)
CUCC_RUNTIME(cudaDeviceEnablePeerAccess, enablePeer)
CUCC_RUNTIME(cudaDeviceDisablePeerAccess, disablePeer)
CUCC_DRIVER(cuCtxEnablePeerAccess, 4000, enablePeerContext)
CUCC_DRIVER(cuCtxDisablePeerAccess, 4000, disablePeerContext)

CUCC_SHARED(cudaDeviceSynchronize, cuCtxSynchronize, 2000, synchronize, nullptr)
CUCC_DRIVER(cuCtxSynchronize_v2, 13000, synchronize)
CUCC_SHARED(cudaProfilerStart, cuProfilerStart, 4000, pauseProfile, false)
CUCC_SHARED(cudaProfilerStop, cuProfilerStop, 4000, pauseProfile, true)
CUCC_DRIVER(cuCtxRecordEvent, 12050, recordEvent)
CUCC_DRIVER(cuCtxWaitEvent, 12050, waitForEvent)

// The names that CUDA 13 removed
CUCC_EXPORT_AS(cudaThreadSynchronize, Entry_cudaDeviceSynchronize::legacy)
CUCC_EXPORT_AS(cudaThreadExit, Entry_cudaDeviceReset::legacy)
CUCC_EXPORT_AS(cudaThreadGetLimit, Entry_cudaDeviceGetLimit::legacy)
CUCC_EXPORT_AS(cudaThreadSetLimit, Entry_cudaDeviceSetLimit::legacy)
CUCC_EXPORT_AS(cudaThreadGetCacheConfig, Entry_cudaDeviceGetCacheConfig::legacy)
CUCC_EXPORT_AS(cudaThreadSetCacheConfig, Entry_cudaDeviceSetCacheConfig::legacy)
