// Initialisation, errors, finding entry points, devices and contexts.
#include "runtime-cpu/api/driver/Forward.h"

#include "cuda_profiler_api.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"

using namespace cucc::runtime;

namespace {

const char *nameOf(int code) {
  switch (code) {
#define CUCC_RUNTIME_ERROR(name, code, text)
#define CUCC_DRIVER_ERROR(name, code)                                                              \
  case code:                                                                                       \
    return #name;
#include "cucc/api/errors.def"
  }
  return nullptr;
}

void getErrorName(int error, const char **name) { require(deref(name) = nameOf(error)); }

void getErrorString(int error, const char **text) {
  getErrorName(error, text);
  if (std::string_view(cudaGetErrorName(static_cast<cudaError_t>(error))).starts_with("cuda"))
    *text = cudaGetErrorString(static_cast<cudaError_t>(error));
}

void init(unsigned flags) {
  require(!flags);
  deviceCount();
}

void getProcAddress(const char *name, void **function, int version, uint64_t flags,
                    CUdriverProcAddressQueryResult *result) {
  require(name && function && version <= CUDA_VERSION &&
          flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM);
  const EntryPoint *best = nullptr;
  bool isKnown = false;
  for (const EntryPoint *row = EntryPoint::first; row; row = row->next) {
    const std::string_view symbol = row->symbol;
    if (symbol.substr(0, symbol.find('_')) != name)
      continue;
    isKnown = true;
    if (row->version <= version && (!best || row->version > best->version))
      best = row;
  }
  const bool perThread = flags ? flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
                               : Caller::self().defaultStreamIsPerThread;
  *function = !best ? nullptr : perThread ? best->perThread : best->legacy;
  storeIfWanted(result, best      ? CU_GET_PROC_ADDRESS_SUCCESS
                        : isKnown ? CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
                                  : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
}

void getDevice(int *device, int ordinal) {
  checkDevice(ordinal);
  deref(device) = ordinal;
}

void getName(char *name, int capacity, int device) {
  require(name && capacity > 0);
  snprintf(name, capacity, "%s", deviceProperties(device).name);
}

void getUuid(CUuuid *uuid, int device) { deref(uuid) = deviceProperties(device).uuid; }

void getTotalMemory(size_t *bytes, int device) {
  deref(bytes) = deviceProperties(device).totalGlobalMem;
}

/// The runtime API has no names for these.
void getAttribute(int *value, int attribute, int device) {
  checkDevice(device);
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
  case CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR:
  case CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED:
  case CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED:
    deref(value) = 1;
    break;
  default:
    deref(value) = deviceAttribute(device, attribute);
  }
}

void getComputeCapability(int *major, int *minor, int device) {
  deref(major) = deviceProperties(device).major;
  deref(minor) = deviceProperties(device).minor;
}

void getProperties(CUdevprop *properties, int device) {
  const cudaDeviceProp &p = deviceProperties(device);
  deref(properties) = {p.maxThreadsPerBlock,
                       {p.maxThreadsDim[0], p.maxThreadsDim[1], p.maxThreadsDim[2]},
                       {p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]},
                       int(p.sharedMemPerBlock),
                       int(p.totalConstMem),
                       p.warpSize,
                       int(p.memPitch),
                       p.regsPerBlock,
                       p.clockRate,
                       int(p.textureAlignment)};
}

void getAffinitySupport(int *supported, unsigned type, int device) {
  checkDevice(device);
  require(type < CU_EXEC_AFFINITY_TYPE_MAX);
  deref(supported) = 0;
}

void getAffinity(CUexecAffinityParam *affinity, CUexecAffinityType type) {
  require(type == CU_EXEC_AFFINITY_TYPE_SM_COUNT, cudaErrorUnsupportedExecAffinity);
  const int device = Caller::self().usableContext().device;
  deref(affinity) = {type, {{unsigned(deviceProperties(device).multiProcessorCount)}}};
}

Context &namedOrCurrent(CUcontext handle) {
  return handle ? Context::fromHandle(handle) : Caller::self().context();
}

void setFlags(Context &context, unsigned flags) {
  require(!(flags & ~CU_CTX_FLAGS_MASK));
  context.flags = flags;
}

void retainPrimary(CUcontext *handle, int device) {
  Context &context = Context::primary(device);
  deref(handle) = context.handle;
  ++context.primaryReferences;
  context.activate();
}

void releasePrimary(int device) {
  Context &context = Context::primary(device);
  require(context.primaryReferences, cudaErrorDeviceUninitialized);
  if (--context.primaryReferences == 0 && !context.isRetainedByRuntime)
    resetContext(context);
}

void resetPrimary(int device) { resetContext(Context::primary(device)); }

void getPrimaryState(int device, unsigned *flags, int *active) {
  deref(flags) = Context::primary(device).flags;
  deref(active) = Context::primary(device).isActive();
}

void setPrimaryFlags(int device, unsigned flags) { setFlags(Context::primary(device), flags); }

void push(CUcontext handle) {
  require(handle);
  Context &context = Context::fromHandle(handle);
  Caller &caller = Caller::self();
  caller.pushedOver.push_back(std::exchange(caller.current, &context));
}

void pop(CUcontext *handle) {
  Caller &caller = Caller::self();
  require(caller.current, cudaErrorDeviceUninitialized);
  storeIfWanted(handle, caller.current->handle);
  caller.current = caller.pushedOver.empty() ? nullptr : caller.pushedOver.back();
  if (!caller.pushedOver.empty())
    caller.pushedOver.pop_back();
}

void create(CUcontext *handle, unsigned flags, int device) {
  require(handle && !(flags & ~CU_CTX_FLAGS_MASK));
  push(*handle = Context::create(device, flags).handle);
}

void createWithAffinity(CUcontext *handle, void *, int affinities, unsigned flags, int device) {
  require(!affinities, cudaErrorUnsupportedExecAffinity);
  create(handle, flags, device);
}

void createWithParameters(CUcontext *handle, CUctxCreateParams *params, unsigned flags,
                          int device) {
  require(!params || !params->cigParams, cudaErrorNotSupported);
  createWithAffinity(handle, nullptr, params ? params->numExecAffinityParams : 0, flags, device);
}

void destroy(CUcontext handle) {
  require(handle);
  Context &context = Context::fromHandle(handle);
  require(!context.isPrimary, cudaErrorDeviceUninitialized);
  require(context.isActive(), cudaErrorContextIsDestroyed);
  resetContext(context);
  if (Caller::self().current == &context)
    pop(nullptr);
}

void attach(CUcontext *handle, unsigned flags) {
  Context &context = Caller::self().usableContext();
  require(!flags);
  deref(handle) = context.handle;
  ++context.attachments;
}

void detach(CUcontext handle) {
  if (Context &context = Context::fromHandle(handle); context.attachments)
    --context.attachments;
  else
    destroy(handle);
}

void getCurrent(CUcontext *handle) {
  deref(handle) = Caller::self().current ? Caller::self().current->handle : nullptr;
}

void setCurrent(CUcontext handle) {
  if (handle)
    Caller::self().current = &Context::fromHandle(handle);
  else if (Caller::self().current)
    pop(nullptr);
}

void getDeviceOf(int *device, CUcontext handle) { deref(device) = namedOrCurrent(handle).device; }
void getCurrentDevice(int *device) { getDeviceOf(device, nullptr); }
void getId(CUcontext handle, unsigned long long *id) {
  deref(id) = std::bit_cast<uint64_t>(namedOrCurrent(handle).handle);
}
void getCurrentFlags(unsigned *flags) { deref(flags) = Caller::self().usableContext().flags; }
void setCurrentFlags(unsigned flags) { setFlags(Caller::self().usableContext(), flags); }

void getApiVersion(CUcontext handle, unsigned *version) {
  namedOrCurrent(handle).requireUsable();
  deref(version) = 3020;
}

void synchronize(CUcontext handle) {
  Context &context = namedOrCurrent(handle);
  Capture::forbidUseOf(context);
  synchronizeContext(context);
}

Context &forEvent(CUcontext handle, Event &event) {
  Context &context = namedOrCurrent(handle);
  context.requireUsable();
  Capture::forbidUseOf(context);
  if (Capture::isAnyActive())
    Capture::forbidUseOf(event);
  return context;
}

void recordEvent(CUcontext handle, CUevent eventHandle) {
  Event &event = Events::get(eventHandle);
  Context &context = forEvent(handle, event);
  require(&event.context == &context, cudaErrorInvalidResourceHandle);
  const std::shared_ptr<Stream> follower = Stream::createInternal(context);
  for (const Mark &end : pendingWorkOf(context))
    follower->pushWait(end);
  event.record(*follower);
}

void waitEvent(CUcontext handle, CUevent eventHandle) {
  Event &event = Events::get(eventHandle);
  Context &context = forEvent(handle, event);
  Capture::requireUncaptured(event);
  event.holdBack(*ContextStreams::of(context).gate);
  ContextStreams::of(context).hasUsedGate = true;
}

void enablePeer(CUcontext peer, unsigned flags) {
  check(cudaDeviceEnablePeerAccess(Context::fromHandle(peer).device, flags));
}
void disablePeer(CUcontext peer) {
  check(cudaDeviceDisablePeerAccess(Context::fromHandle(peer).device));
}

} // namespace

CUresult cucc::runtime::toResult(cudaError_t error) {
  if (!error || nameOf(error))
    return static_cast<CUresult>(error);
  return error == cudaErrorInvalidDeviceFunction ? CUDA_ERROR_INVALID_HANDLE
                                                 : CUDA_ERROR_INVALID_VALUE;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char *symbol, void **function, unsigned version,
                                             unsigned long long flags,
                                             cudaDriverEntryPointQueryResult *result) {
  return entry([&] {
    initialise();
    getProcAddress(symbol, function, version, flags,
                   reinterpret_cast<CUdriverProcAddressQueryResult *>(result));
  });
}

cudaError_t cudaGetDriverEntryPoint(const char *symbol, void **function, unsigned long long flags,
                                    cudaDriverEntryPointQueryResult *result) {
  return cudaGetDriverEntryPointByVersion(symbol, function, CUDA_VERSION, flags, result);
}

CUCC_DRIVER_ANY_TIME(cuInit, 2000, init)
CUCC_DRIVER_ANY_TIME(cuDriverGetVersion, 2020, cudaDriverGetVersion)
CUCC_DRIVER_ANY_TIME(cuGetErrorName, 6000, getErrorName)
CUCC_DRIVER_ANY_TIME(cuGetErrorString, 6000, getErrorString)
CUCC_DRIVER_ANY_TIME(cuGetProcAddress, 12000, getProcAddress)
CUCC_EXPORT_AS(cuGetProcAddress_v2_ptsz, OnPerThreadStream<forward_cuGetProcAddress_v2>::call)

CUCC_DRIVER(cuDeviceGetCount, 2000, cudaGetDeviceCount)
CUCC_DRIVER(cuDeviceGet, 2000, getDevice)
CUCC_DRIVER(cuDeviceGetName, 2000, getName)
CUCC_DRIVER(cuDeviceGetUuid, 11040, getUuid)
CUCC_DRIVER(cuDeviceTotalMem, 3020, getTotalMemory)
CUCC_DRIVER(cuDeviceGetAttribute, 2000, getAttribute)
CUCC_DRIVER(cuDeviceComputeCapability, 2000, getComputeCapability)
CUCC_DRIVER(cuDeviceGetPCIBusId, 4010, cudaDeviceGetPCIBusId)
CUCC_DRIVER(cuDeviceGetByPCIBusId, 4010, cudaDeviceGetByPCIBusId)
CUCC_DRIVER(cuDeviceCanAccessPeer, 4000, cudaDeviceCanAccessPeer)
CUCC_DRIVER(cuDeviceGetP2PAttribute, 8000, cudaDeviceGetP2PAttribute)
CUCC_DRIVER(cuDeviceGetProperties, 2000, getProperties)
CUCC_DRIVER(cuDeviceGetExecAffinitySupport, 11040, getAffinitySupport)
CUCC_DRIVER(cuDeviceGetHostAtomicCapabilities, 13000, cudaDeviceGetHostAtomicCapabilities)
CUCC_DRIVER(cuDeviceGetP2PAtomicCapabilities, 13000, cudaDeviceGetP2PAtomicCapabilities)

CUCC_DRIVER(cuDevicePrimaryCtxRetain, 7000, retainPrimary)
CUCC_DRIVER(cuDevicePrimaryCtxRelease, 11000, releasePrimary)
CUCC_DRIVER(cuDevicePrimaryCtxReset, 11000, resetPrimary)
CUCC_DRIVER(cuDevicePrimaryCtxGetState, 7000, getPrimaryState)
CUCC_DRIVER(cuDevicePrimaryCtxSetFlags, 11000, setPrimaryFlags)
CUCC_DRIVER(cuCtxCreate_v2, 3020, create)
CUCC_DRIVER(cuCtxCreate_v3, 11040, createWithAffinity)
CUCC_DRIVER(cuCtxCreate, 12050, createWithParameters)
CUCC_DRIVER(cuCtxDestroy, 4000, destroy)
CUCC_DRIVER(cuCtxDetach, 2000, detach)
CUCC_DRIVER(cuCtxAttach, 2000, attach)
CUCC_DRIVER(cuGLCtxCreate, 3020, create)
CUCC_DRIVER(cuCtxPushCurrent, 4000, push)
CUCC_DRIVER(cuCtxPopCurrent, 4000, pop)
CUCC_DRIVER(cuCtxGetCurrent, 4000, getCurrent)
CUCC_DRIVER(cuCtxSetCurrent, 4000, setCurrent)
CUCC_DRIVER(cuCtxGetDevice, 2000, getCurrentDevice)
CUCC_DRIVER(cuCtxGetDevice_v2, 13000, getDeviceOf)
CUCC_DRIVER(cuCtxGetId, 12000, getId)
CUCC_DRIVER(cuCtxGetApiVersion, 3020, getApiVersion)
CUCC_DRIVER(cuCtxGetFlags, 7000, getCurrentFlags)
CUCC_DRIVER(cuCtxSetFlags, 12010, setCurrentFlags)
CUCC_DRIVER(cuCtxGetLimit, 3010, cudaDeviceGetLimit)
CUCC_DRIVER(cuCtxSetLimit, 3010, cudaDeviceSetLimit)
CUCC_DRIVER(cuCtxGetCacheConfig, 3020, cudaDeviceGetCacheConfig)
CUCC_DRIVER(cuCtxSetCacheConfig, 3020, cudaDeviceSetCacheConfig)
CUCC_DRIVER(cuCtxGetSharedMemConfig, 4020, cudaDeviceGetSharedMemConfig)
CUCC_DRIVER(cuCtxSetSharedMemConfig, 4020, cudaDeviceSetSharedMemConfig)
CUCC_DRIVER(cuCtxGetStreamPriorityRange, 5050, cudaDeviceGetStreamPriorityRange)
CUCC_DRIVER(cuCtxResetPersistingL2Cache, 11000, cudaCtxResetPersistingL2Cache)
CUCC_DRIVER(cuCtxSynchronize, 2000, cudaDeviceSynchronize)
CUCC_DRIVER(cuCtxSynchronize_v2, 13000, synchronize)
CUCC_DRIVER(cuCtxEnablePeerAccess, 4000, enablePeer)
CUCC_DRIVER(cuCtxDisablePeerAccess, 4000, disablePeer)
CUCC_DRIVER(cuCtxRecordEvent, 12050, recordEvent)
CUCC_DRIVER(cuCtxWaitEvent, 12050, waitEvent)
CUCC_DRIVER(cuCtxGetExecAffinity, 11040, getAffinity)
CUCC_DRIVER(cuProfilerStart, 4000, cudaProfilerStart)
CUCC_DRIVER(cuProfilerStop, 4000, cudaProfilerStop)
