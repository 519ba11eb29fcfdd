#include "runtime-cpu/submit/Submit.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/engine/RunTransfer.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/stream/Event.h"

namespace cucc::runtime {
namespace {

template <class Transfer>
void addChild(Block &block, StreamHandle handle, const Transfer &transfer) {
  block.grid->children.add({[transfer] {
                             runTransfer(transfer);
                             return std::vector<ChildWork>();
                           }},
                           handle.value);
}

/// A transfer of this size takes about as long as waking another thread for it.
constexpr size_t kSmall = 64 * kKiB;

/// A GPU ends a small transfer in an idle stream before the program's next call has any effect, and
/// programs rely on that by mistake. The sanitizer is there to find such mistakes.
template <class Action> Position pushTransfer(Stream &stream, size_t bytes, Action action) {
  Queue &queue = stream.ordered();
  return bytes <= kSmall && !observerOf(Topic::Memory) ? queue.pushAndRunIfIdle(std::move(action))
                                                       : queue.push(std::move(action));
}

template <class Transfer> void push(Stream &stream, const Transfer &transfer, bool waits) {
  if (waits)
    requireMayWait();
  const Position position =
      pushTransfer(stream, transfer.bytes(), [&context = stream.context, transfer] {
        if (!context.error())
          runTransfer(transfer);
      });
  if (waits)
    stream.finish(position);
}

bool isCaptured(Stream &stream, Call call) {
  if (call != Call::Asynchronous)
    Capture::forbidUseOf(stream);
  return Capture::intercepts(stream);
}

/// The total size of the staging buffers. Each buffer holds a copy of a pageable source, since the
/// program may reuse the source as soon as its call returns.
std::atomic<size_t> stagedBytes;

void pushWithCopyOfSource(Stream &stream, Copy copy) {
  const auto release = [bytes = copy.bytes()](const char *buffer) {
    delete[] buffer;
    stagedBytes -= bytes;
  };
  std::unique_ptr<char, decltype(release)> staged(new char[copy.bytes()], release);
  stagedBytes += copy.bytes();
  Copy staging = copy;
  copy.from =
      staging.to = {staged.get(), copy.extent.width, copy.extent.width * copy.extent.height};
  runInternalCopy(staging);
  pushTransfer(stream, copy.bytes(), [&context = stream.context, copy, staged = std::move(staged)] {
    if (!context.error())
      runTransfer(copy);
  });
}

bool isWorthStaging(Stream &stream, size_t bytes) {
  // A GPU's driver stages copies up to at least these limits, and makes a larger copy wait for its
  // stream.
  const bool hasRoom = bytes <= kMiB && stagedBytes < 256 * kMiB;
  // If the stream is idle, copying a large source directly is quicker than copying it twice.
  return bytes <= kSmall || (hasRoom && !stream.ordered().isIdle());
}

} // namespace

void enqueue(Stream &stream, const Launch &launch, const Arguments &arguments) {
  stream.ordered().push([placed = launch.in(stream.context)](
                            const char *parameters) { placed.run(*placed.context, parameters); },
                        arguments.bytes(),
                        [&](char *parameters) { arguments.writeTo(parameters); });
}

void submit(StreamHandle handle, const Launch &launch, const Arguments &arguments) {
  if (Block *block = Block::running()) [[unlikely]]
    return block->grid->children.add(
        {[placed = launch.in(*block->context), parameters = arguments.copy()] {
          return placed.runAlone(*placed.context, parameters.data());
        }},
        handle.value);
  Stream &stream = Stream::resolve(handle);
  if (Capture::intercepts(stream))
    return Capture::add(stream, KernelWork(launch.in(stream.context), arguments));
  enqueue(stream, launch, arguments);
  stream.finishLaunch();
}

void submit(Convention convention, const cudaLaunchConfig_t &config, const void *kernel,
            void **arguments, void **extra) {
  require(config.attrs || !config.numAttrs, "the launch's attributes are null");
  const StreamHandle handle{config.stream, convention};
  try {
    Launch launch(kernel, config.gridDim, config.blockDim, config.dynamicSmemBytes);
    for (const cudaLaunchAttribute &attribute : std::span(config.attrs, config.numAttrs))
      launch.apply(attribute.id, attribute.val);
    submit(handle, launch, Arguments(launch.function->kernel, arguments, extra));
  } catch (const Refusal &) {
    if (!Block::running())
      Capture::noteFailedLaunch(handle);
    throw;
  }
  for (const auto &[id, padding, value] : std::span(config.attrs, config.numAttrs))
    if (id == cudaLaunchAttributeProgrammaticEvent)
      submitRecord(handle, value.programmaticEvent.event, cudaEventRecordDefault);
    else if (id == cudaLaunchAttributeLaunchCompletionEvent)
      submitRecord(handle, value.launchCompletionEvent.event, cudaEventRecordDefault);
}

void submit(StreamHandle handle, const cudaMemcpy3DParms &description, Call call) {
  if (Block *block = Block::running())
    return addChild(*block, handle, Copy(description));
  Stream &stream = Stream::resolve(handle);
  const Copy copy(description);
  if (!copy.bytes())
    return;
  if (isCaptured(stream, call))
    return Capture::add(stream, CopyWork(description));
  if (call == Call::Synchronous)
    return push(stream, copy, copy.toHost || copy.fromHost);
  if (copy.fromPageable && !copy.isSynchronous && isWorthStaging(stream, copy.bytes()))
    return pushWithCopyOfSource(stream, copy);
  push(stream, copy, copy.isSynchronous || copy.fromPageable);
  // On a GPU, a copy within the device is a kernel, so CUDA_LAUNCH_BLOCKING applies to it.
  if (!copy.toHost && !copy.fromHost)
    stream.finishLaunch();
}

void submit(StreamHandle handle, const cudaMemsetParams &description, Call call) {
  if (Block *block = Block::running())
    return addChild(*block, handle, Fill(description));
  Stream &stream = Stream::resolve(handle);
  const Fill fill(description);
  if (!fill.extent.width)
    return;
  if (isCaptured(stream, call))
    return Capture::add(stream, FillWork(description));
  push(stream, fill, call == Call::Synchronous && fill.toHost);
}

void submit(StreamHandle handle, const cudaHostNodeParams &function) {
  Stream &stream = Stream::resolve(handle);
  const HostWork work(function);
  if (Capture::intercepts(stream))
    return Capture::add(stream, work);
  stream.pushHostFunction([function](cudaError_t status) {
    if (!status)
      function.fn(function.userData);
  });
}

void submitRecord(StreamHandle handle, cudaEvent_t eventHandle, unsigned flags) {
  require(!(flags & ~cudaEventRecordExternal), "the flags for recording an event are unknown");
  if (Block::running())
    return;
  Stream &stream = Stream::resolve(handle);
  Event &event = Events::get(eventHandle);
  require(&event.context == &stream.context, cudaErrorInvalidResourceHandle,
          "the event and the stream must belong to the same context");
  if (flags & cudaEventRecordExternal) {
    require(Capture::intercepts(stream), cudaErrorIllegalState,
            "cudaEventRecordExternal needs a stream that is being captured");
    Capture::add(stream, RecordWork(eventHandle));
  } else if (!Capture::record(event, stream)) {
    event.record(stream);
  }
}

void submitWait(StreamHandle handle, cudaEvent_t eventHandle, unsigned flags) {
  require(!(flags & ~cudaEventWaitExternal), "the flags for waiting for an event are unknown");
  if (Block::running())
    return;
  Stream &stream = Stream::resolve(handle);
  Event &event = Events::get(eventHandle);
  const bool isExternal = flags & cudaEventWaitExternal;
  if (Capture::wait(stream, event, isExternal))
    return;
  if (isExternal)
    Capture::add(stream, WaitWork(eventHandle));
  else
    event.makeWait(stream);
}

} // namespace cucc::runtime
