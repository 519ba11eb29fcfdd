#include "runtime-cpu/device/Caller.h"

namespace cucc::runtime {

Context &Caller::context() {
  if (const CallingBlock *block = CallingBlock::running()) [[unlikely]]
    return *block->context;
  if (processState != ProcessState::Ready) [[unlikely]] {
    require(!inDriverCall, cudaErrorInitializationError);
    initialise();
  }
  if (!current) [[unlikely]] {
    require(!inDriverCall, cudaErrorDeviceUninitialized);
    current = &Context::primary(0);
  }
  if (!current->isRetainedByRuntime && current->isPrimary && !inDriverCall) [[unlikely]]
    current->retainForRuntime();
  return *current;
}

Context &Caller::usableContext() {
  Context &found = context();
  found.requireUsable();
  return found;
}

} // namespace cucc::runtime
