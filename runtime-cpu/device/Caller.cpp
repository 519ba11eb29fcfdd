#include "runtime-cpu/device/Caller.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/stream/Stream.h"

namespace cucc::runtime {

Caller::~Caller() {
  for (const std::shared_ptr<Stream> &stream : perThreadStreams)
    Capture::abandon(*stream);
}

Context &Caller::context() {
  if (const Block *block = Block::running()) [[unlikely]]
    return block->grid->context;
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

Stream &Caller::perThreadStream(Context &owner) {
  for (const std::shared_ptr<Stream> &stream : perThreadStreams)
    if (&stream->context == &owner)
      return *stream;
  return *perThreadStreams.emplace_back(std::make_shared<Stream>(owner, Stream::Role::PerThread));
}

} // namespace cucc::runtime
