#include "runtime-cpu/core/Submit.h"

#include "runtime-cpu/core/Event.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/graph/Capture.h"

#include <cstring>

namespace cucc::runtime {
namespace {

template <class Transfer>
void addChild(Block &block, cudaStream_t handle, const Transfer &transfer) {
  block.grid->addChild({[transfer, device = block.grid->context.device] {
                         transfer.run(device);
                         return std::vector<ChildWork>();
                       }},
                       handle);
}

template <class Transfer> void push(Stream &stream, const Transfer &transfer, bool waits) {
  if (waits)
    Stream::requireMayWait();
  const Position position = stream.ordered().push([&context = stream.context, transfer] {
    if (!context.error())
      transfer.run(context.device);
  });
  if (waits)
    stream.finish(position);
}

bool isCaptured(Stream &stream, Call call) {
  if (call == Call::Synchronous)
    Capture::forbidUseOf(stream);
  return Capture::intercepts(stream);
}

/// The caller may reuse pageable memory as soon as the call returns.
void pushWithCopyOfSource(Stream &stream, Copy copy) {
  auto staged = std::make_unique_for_overwrite<char[]>(copy.bytes());
  Copy staging = copy;
  copy.from =
      staging.to = {staged.get(), copy.extent.width, copy.extent.width * copy.extent.height};
  staging.moveBytes();
  stream.ordered().push([&context = stream.context, copy, staged = std::move(staged)] {
    if (!context.error())
      copy.run(context.device);
  });
}

} // namespace

void submit(cudaStream_t handle, const Launch &launch, const Arguments &arguments) {
  if (Block *block = Block::running()) [[unlikely]]
    return block->grid->addChild(
        {[&context = block->grid->context, launch, parameters = arguments.copy()] {
          return Grid::run(context, launch, parameters.data());
        }},
        handle);
  Stream &stream = Stream::resolve(handle);
  Launch placed = launch;
  if (stream.context.device != launch.function->module.device) [[unlikely]]
    placed.function = &launch.function->on(stream.context.device);
  if (Capture::intercepts(stream))
    return Capture::add(stream, KernelWork(placed, arguments));
  stream.ordered().push([&context = stream.context, placed](
                            const char *parameters) { Grid::runTree(context, placed, parameters); },
                        arguments.bytes(),
                        [&](char *parameters) { arguments.writeTo(parameters); });
}

void submit(const cudaLaunchConfig_t &config, const void *kernel, void **arguments, void **extra) {
  require(config.attrs || !config.numAttrs);
  Launch launch(kernel, config.gridDim, config.blockDim, config.dynamicSmemBytes);
  std::vector<cudaEvent_t> events;
  for (const auto &[id, padding, value] : std::span(config.attrs, config.numAttrs)) {
    launch.apply(id, value);
    if (id == cudaLaunchAttributeProgrammaticEvent)
      events.push_back(value.programmaticEvent.event);
    else if (id == cudaLaunchAttributeLaunchCompletionEvent)
      events.push_back(value.launchCompletionEvent.event);
  }
  submit(config.stream, launch, Arguments(launch.function->kernel, arguments, extra));
  for (cudaEvent_t event : events)
    submitRecord(config.stream, event, cudaEventRecordDefault);
}

void submit(cudaStream_t handle, const cudaMemcpy3DParms &description, Call call) {
  constexpr size_t kMostStagedBytes = 64 * kKiB;
  if (Block *block = Block::running())
    return addChild(*block, handle, Copy(description));
  Stream &stream = Stream::resolve(handle);
  if (isCaptured(stream, call))
    return Capture::add(stream, CopyWork(description));
  const Copy copy(description);
  if (!copy.bytes())
    return;
  if (call == Call::Synchronous)
    push(stream, copy, copy.toHost || copy.fromHost);
  else if (copy.fromPageable && !copy.toHost && copy.bytes() <= kMostStagedBytes)
    pushWithCopyOfSource(stream, copy);
  else
    push(stream, copy, copy.toPageable || copy.fromPageable);
}

void submit(cudaStream_t handle, const cudaMemsetParams &description, Call call) {
  if (Block *block = Block::running())
    return addChild(*block, handle, Fill(description));
  Stream &stream = Stream::resolve(handle);
  if (isCaptured(stream, call))
    return Capture::add(stream, FillWork(description));
  const Fill fill(description);
  push(stream, fill, call == Call::Synchronous && fill.toHost);
}

void submit(cudaStream_t handle, const cudaHostNodeParams &function) {
  Stream &stream = Stream::resolve(handle);
  const HostWork work(function);
  if (Capture::intercepts(stream))
    return Capture::add(stream, work);
  stream.pushHostFunction([function](cudaError_t status) {
    if (!status)
      function.fn(function.userData);
  });
}

void submitRecord(cudaStream_t handle, cudaEvent_t eventHandle, unsigned flags) {
  require(!(flags & ~cudaEventRecordExternal));
  if (Block::running())
    return;
  Stream &stream = Stream::resolve(handle);
  Event &event = Events::get(eventHandle);
  require(&event.context == &stream.context, cudaErrorInvalidResourceHandle);
  if (flags & cudaEventRecordExternal && Capture::intercepts(stream))
    Capture::add(stream, RecordWork(eventHandle));
  else if (!Capture::record(event, stream))
    event.record(stream);
}

void submitWait(cudaStream_t handle, cudaEvent_t eventHandle, unsigned flags) {
  require(!(flags & ~cudaEventWaitExternal));
  if (Block::running())
    return;
  Stream &stream = Stream::resolve(handle);
  Event &event = Events::get(eventHandle);
  if (flags & cudaEventWaitExternal && Capture::intercepts(stream))
    Capture::add(stream, WaitWork(eventHandle));
  else if (!Capture::wait(stream, event))
    event.holdBack(stream);
}

} // namespace cucc::runtime
