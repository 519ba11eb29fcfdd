#include "runtime-cpu/device/Caller.h"

namespace cucc::runtime {

/// Refuses for the driver API, or sets up for the runtime API, whatever a call's context lacks. It
/// is out of line to keep Caller::context short, which every launch calls twice.
[[gnu::noinline]] static Context &setUpContext(Context *&current, Api api) {
  if (api == Api::Driver) {
    require(processState == ProcessState::Ready, cudaErrorInitializationError,
            "cuInit must be called first");
    require(current, cudaErrorDeviceUninitialized, "this thread has no current context");
    return *current;
  }
  initialise();
  if (!current)
    current = &Context::primary(0);
  if (current->isPrimary)
    current->retainForRuntime();
  return *current;
}

Context &Caller::context(Api api) {
  if (const CallingBlock *block = CallingBlock::running()) [[unlikely]]
    return *block->context;
  const bool isSetUp = processState == ProcessState::Ready && current &&
                       (current->isRetainedByRuntime || !current->isPrimary || api == Api::Driver);
  return isSetUp ? *current : setUpContext(current, api);
}

Context &Caller::usableContext(Api api) {
  Context &found = context(api);
  found.requireUsable();
  return found;
}

} // namespace cucc::runtime
