#include "runtime-cpu/stream/Stream.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/engine/Printf.h"
#include "runtime-cpu/schedule/HeldWork.h"

#include <algorithm>

namespace cucc::runtime {

const StartupStep Stream::kReadLaunchBlocking([] {
  const char *value = getenv("CUDA_LAUNCH_BLOCKING");
  blocksLaunches = value && strtol(value, nullptr, 10) != 0;
});

Stream::Stream(Context &context, Role role, unsigned flags, int priority)
    : Queue(context, !(flags & cudaStreamNonBlocking)), role(role), flags(flags) {
  if (priority)
    attributes[cudaLaunchAttributePriority].priority =
        std::clamp(priority, abi::kGreatestStreamPriority, abi::kLeastStreamPriority);
  if (role != Role::Legacy && isBlocking)
    ++ContextStreams::of(context).blockingCount;
}

Stream::~Stream() {
  if (role != Role::Legacy && isBlocking)
    --ContextStreams::of(context).blockingCount;
}

std::shared_ptr<Stream> Stream::createInternal(Context &context) {
  return std::make_shared<Stream>(context, Role::Created, cudaStreamNonBlocking);
}

/// This is out of line because every launch calls Stream::resolve, which should stay short.
[[gnu::noinline]] static Stream &perThreadStream(Context &context) {
  auto &streams = PerThread<std::map<const Context *, std::shared_ptr<Stream>>>::get();
  std::shared_ptr<Stream> &stream = streams[&context];
  if (!stream)
    stream = std::make_shared<Stream>(context, Stream::Role::PerThread);
  return *stream;
}

Stream &Stream::resolve(StreamHandle named) {
  const auto [handle, convention] = named;
  if (handle && handle != cudaStreamLegacy && handle != cudaStreamPerThread) {
    initialise();
    Stream &stream = Streams::get(handle);
    stream.context.requireUsable();
    return stream;
  }
  Context &context = Caller::self().usableContext(convention.api);
  if (handle == cudaStreamPerThread || (!handle && convention.nullStream == NullStream::PerThread))
    return perThreadStream(context);
  return *ContextStreams::of(context).legacy;
}

StreamOrder Stream::orderOf(Stream *stream) {
  // To the program, cudaFree takes effect at once, although the runtime defers it.
  if (!stream || stream == ContextStreams::of(stream->context).deferredFrees.get())
    return {};
  return [stream](std::function<void()> action) { stream->ordered().push(std::move(action)); };
}

BusyQueues::SyncPoints Stream::endsOfBlockingStreams() const {
  BusyQueues::SyncPoints points;
  if (role == Role::Legacy && ContextStreams::of(context).blockingCount)
    for (SyncPoint &end : pendingWorkOf(context))
      if (end.queue->isBlocking)
        points.push_back(std::move(end));
  return points;
}

void Stream::orderWithLegacyStream() {
  if (role == Role::Legacy) {
    for (const SyncPoint &end : endsOfBlockingStreams())
      pushWait(end);
    return;
  }
  if (Stream &legacy = *ContextStreams::of(context).legacy; legacy.end() > legacyPositionAwaited) {
    const SyncPoint end = legacy.syncPoint();
    pushWait(end);
    legacyPositionAwaited = end.position;
  }
}

void Stream::pushHostFunction(std::function<void(cudaError_t)> function) {
  ordered().pushForWorker([this, function = std::move(function)] {
    runHostFunction([&] { function(context.error()); });
  });
}

void Stream::runHostFunction(const std::function<void()> &function) {
  const InCallback inCallback;
  flushDeviceOutput();
  const Profiled profiled([] { return Activity{Activity::HostFunction, "host function"}; });
  function();
}

bool Stream::isDone() {
  BusyQueues::SyncPoints ends = endsOfBlockingStreams();
  if (ends.empty() && !isIdle())
    ends.push_back(syncPoint());
  for (const SyncPoint &end : ends)
    notePoll(end);
  return ends.empty();
}

void Stream::synchronize() {
  requireMayWait();
  const Position position = end();
  waitForAll(endsOfBlockingStreams());
  finish(position);
}

void Stream::finish(Position position) {
  wait(position);
  flushDeviceOutput();
  context.requireUsable();
}

} // namespace cucc::runtime
