#include "runtime-cpu/device/Context.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Settings.h"

#include <map>

namespace cucc::runtime {
namespace {

using Contexts = Handles<Context, CUctx_st *, cudaErrorDeviceUninitialized>;

/// A GPU's defaults, in the order of cudaLimit.
constexpr size_t kDefaultLimits[] = {1024, 8650752, 8 * kMiB, 2, 2048, 64, 0};

std::atomic<unsigned> activeContexts;

struct VariableSets {
  std::mutex mutex;
  std::map<int, Context *> holders;
};

} // namespace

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

bool Context::isAnyActive() { return activeContexts != 0; }

int Context::takeVariableSet() {
  const Locked<VariableSets> sets;
  for (int set = device; heldSet == kNoSet; set += kMostDevices)
    if (sets->holders.emplace(set, this).second)
      heldSet = set;
  return heldSet;
}

void Context::releaseVariableSet() {
  const Locked<VariableSets> sets;
  sets->holders.erase(heldSet.exchange(kNoSet));
}

Context &Context::holderOf(int variableSet) {
  const Locked<VariableSets> sets;
  const auto found = sets->holders.find(variableSet);
  return found != sets->holders.end() ? *found->second : primary(variableSet % kMostDevices);
}

void Context::refuseUse() const {
  refuse(error(),
         isActive()
             ? "earlier work in this context failed, and the error lasts until the context is reset"
             : "the context has been destroyed or reset");
}

bool Context::fail(cudaError_t code) {
  cudaError_t none = cudaSuccess;
  return failure.compare_exchange_strong(none, code);
}

void Context::activate() {
  const std::lock_guard lock(activationMutex);
  if (isActive())
    return;
  std::ranges::copy(kDefaultLimits, limits.begin());
  ++activeContexts;
  failure = cudaSuccess;
}

void Context::retainForRuntime() {
  activate();
  isRetainedByRuntime = true;
}

void Context::deactivate(void (*freeObjects)(Context &)) {
  failure = cudaErrorContextIsDestroyed;
  freeObjects(*this);
  enabledPeers = flags = 0;
  isRetainedByRuntime = false;
  cacheConfig = cudaFuncCachePreferNone;
  --activeContexts;
}

} // namespace cucc::runtime
