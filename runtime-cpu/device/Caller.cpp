#include "runtime-cpu/device/Caller.h"

namespace cucc::runtime {

/// Handles a call whose context is not ready: the driver API refuses it, and the runtime API sets
/// the context up. Every launch calls Caller::context twice, so this slow path is kept out of line.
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
