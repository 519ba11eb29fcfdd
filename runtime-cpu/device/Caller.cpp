#include "runtime-cpu/device/Caller.h"

namespace cucc::runtime {

Context &Caller::context(Api api) {
  if (const CallingBlock *block = CallingBlock::running()) [[unlikely]]
    return *block->context;
  if (processState != ProcessState::Ready) [[unlikely]] {
    require(api == Api::Runtime, cudaErrorInitializationError, "cuInit must be called first");
    initialise();
  }
  if (!current) [[unlikely]] {
    require(api == Api::Runtime, cudaErrorDeviceUninitialized,
            "this thread has no current context");
    current = &Context::primary(0);
  }
  if (!current->isRetainedByRuntime && current->isPrimary && api == Api::Runtime) [[unlikely]]
    current->retainForRuntime();
  return *current;
}

Context &Caller::usableContext(Api api) {
  Context &found = context(api);
  found.requireUsable();
  return found;
}

} // namespace cucc::runtime
