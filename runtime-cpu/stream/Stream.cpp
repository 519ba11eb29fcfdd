#include "runtime-cpu/stream/Stream.h"

#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/engine/Printf.h"
#include "runtime-cpu/profile/Profile.h"
#include "runtime-cpu/schedule/HeldWork.h"

#include <algorithm>

namespace cucc::runtime {

static const OwnedByContexts kStreams(removeAllOf<Streams>);

static bool areLaunchesBlocking() {
  static const bool areBlocking = [] {
    const char *value = getenv("CUDA_LAUNCH_BLOCKING");
    return value && strtol(value, nullptr, 10) != 0;
  }();
  return areBlocking;
}

Stream::Stream(Context &context, Role role, unsigned flags, int priority)
    : context(context), role(role), flags(flags), blocksLaunches(areLaunchesBlocking()) {
  if (priority)
    attributes[cudaLaunchAttributePriority].priority =
        std::clamp(priority, abi::kGreatestStreamPriority, abi::kLeastStreamPriority);
  if (role != Role::Legacy && isBlocking())
    ++context.blockingStreams;
}

Stream::~Stream() {
  if (role != Role::Legacy && isBlocking())
    --context.blockingStreams;
}

std::shared_ptr<Stream> Stream::createInternal(Context &context) {
  return std::make_shared<Stream>(context, Role::Created, cudaStreamNonBlocking);
}

Stream &Stream::resolve(cudaStream_t handle) {
  if (handle && handle != cudaStreamLegacy && handle != cudaStreamPerThread) {
    initialise();
    Stream &stream = Streams::get(handle);
    stream.context.requireUsable();
    return stream;
  }
  Caller &caller = Caller::self();
  Context &context = caller.usableContext();
  if (handle == cudaStreamPerThread || (!handle && caller.defaultStreamIsPerThread))
    return caller.perThreadStream(context);
  return *context.legacyStream;
}

void Stream::requireMayWait() { require(!Caller::self().inHostFunction, cudaErrorNotPermitted); }

BusyQueues::Marks Stream::endsOfBlockingStreams() const {
  BusyQueues::Marks marks;
  if (role == Role::Legacy && context.blockingStreams)
    for (Mark &end : context.ends())
      if (of(end).isBlocking())
        marks.push_back(std::move(end));
  return marks;
}

void Stream::orderWithLegacyStream() {
  if (role == Role::Legacy) {
    for (const Mark &end : endsOfBlockingStreams())
      pushWait(end);
    return;
  }
  if (Stream &legacy = *context.legacyStream; legacy.end() > legacyPositionAwaited) {
    const Mark end = legacy.mark();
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
  const ScopedFlag inHostFunction(Caller::self().inHostFunction);
  flushDeviceOutput();
  const Profiled profiled([] { return Activity{Activity::HostFunction, "host function"}; });
  function();
}

void Stream::finishBlockingLaunch() {
  if (const Caller &caller = Caller::self(); !caller.inHostFunction && !caller.launchesSeveral)
    finish(end());
}

bool Stream::isDone() {
  BusyQueues::Marks ends = endsOfBlockingStreams();
  if (ends.empty() && !isIdle())
    ends.push_back(mark());
  for (const Mark &end : ends)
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
