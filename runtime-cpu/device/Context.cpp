#include "runtime-cpu/device/Context.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/engine/Printf.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/module/Module.h"
#include "runtime-cpu/stream/Stream.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {
namespace {

using Contexts = Handles<Context, CUctx_st *, cudaErrorDeviceUninitialized>;
using ResetActions = std::vector<void (*)(const Context &)>;

constexpr size_t kDefaultLimits[] = {1024, 8650752, 8 * kMiB, 2, 2048, 64, 0};

std::atomic<unsigned> activeContexts, activeContextsOn[kMostDevices];

} // namespace

OwnedByContexts::OwnedByContexts(void (*freeAllOf)(const Context &)) {
  immortal<ResetActions>().push_back(freeAllOf);
}

Context::Context(int device, bool isPrimary)
    : device(device), isPrimary(isPrimary),
      legacyStream(std::make_shared<Stream>(*this, Stream::Role::Legacy)),
      gate(Stream::createInternal(*this)), deferredFrees(Stream::createInternal(*this)) {}

Context &Context::add(int device, bool isPrimary) {
  const std::shared_ptr<Context> context(new Context(device, isPrimary));
  context->handle = Contexts::add(context);
  return *context;
}

Context &Context::primary(int device) {
  checkDevice(device);
  static const std::vector<Context *> &primaries = *[] {
    auto *contexts = new std::vector<Context *>;
    for (int ordinal = 0; ordinal < deviceCount(); ++ordinal)
      contexts->push_back(&add(ordinal, true));
    return contexts;
  }();
  return *primaries[device];
}

Context &Context::create(int device, unsigned flags) {
  checkDevice(device);
  Context &context = add(device, false);
  context.flags = flags;
  context.activate();
  return context;
}

Context &Context::fromHandle(CUctx_st *handle) { return Contexts::get(handle); }

bool Context::fail(cudaError_t code) {
  cudaError_t none = cudaSuccess;
  return failure.compare_exchange_strong(none, code);
}

void Context::activate() {
  const std::lock_guard lock(stateMutex);
  if (isActive())
    return;
  std::ranges::copy(kDefaultLimits, limits.begin());
  kernelHeap.setCapacity(limit(cudaLimitMallocHeapSize));
  ++activeContexts;
  ++activeContextsOn[device];
  failure = cudaSuccess;
}

void Context::retainForRuntime() {
  activate();
  isRetainedByRuntime = true;
}

void Context::reset() {
  const std::lock_guard lock(stateMutex);
  if (!isActive())
    return;
  drain();
  failure = cudaErrorContextIsDestroyed;
  for (const auto freeAllOf : immortal<ResetActions>())
    freeAllOf(*this);
  freeAllocationsOf(*this);
  kernelHeap.clear();
  enabledPeers = flags = 0;
  isRetainedByRuntime = false;
  cacheConfig = cudaFuncCachePreferNone;
  // The contexts on a device share its variables.
  const bool lastInProcess = --activeContexts == 0;
  if (--activeContextsOn[device] == 0)
    forEachModule([&](Module &module) { module.reset(device, lastInProcess); });
}

BusyQueues::Marks Context::ends() const {
  BusyQueues::Marks marks = BusyQueues::ends();
  marks.erase(std::remove_if(marks.begin(), marks.end(),
                             [&](const Mark &end) { return &Stream::of(end).context != this; }),
              marks.end());
  return marks;
}

void Context::drain() {
  Stream::requireMayWait();
  waitForAll(ends());
  flushDeviceOutput();
}

void Context::synchronize() {
  drain();
  requireUsable();
}

void Context::setLimit(cudaLimit which, size_t value) {
  constexpr size_t kMostStackBytes = 512 * kKiB;
  require(static_cast<size_t>(which) < limits.size());
  require(which != cudaLimitStackSize || value <= kMostStackBytes);
  if (which == cudaLimitStackSize || which == cudaLimitMallocHeapSize)
    drain();
  require(which != cudaLimitMallocHeapSize || kernelHeap.setCapacity(value));
  limits[which] = value;
}

} // namespace cucc::runtime
