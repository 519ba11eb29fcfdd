#include "runtime-cpu/stream/Event.h"

#include "runtime-cpu/schedule/HeldWork.h"

namespace cucc::runtime {

void Event::record(Stream &stream) {
  capture.id.store(0, std::memory_order_relaxed);
  Recording next{stream.ordered().syncPoint(), nullptr};
  if (!(flags & cudaEventDisableTiming)) {
    next.time = std::make_shared<Nanoseconds>();
    const auto takeTime = [time = next.time] { *time = now(); };
    if (next.point.isReached())
      takeTime();
    else
      next.point.position = stream.push(takeTime);
  }
  const std::lock_guard lock(mutex);
  std::swap(recording, next);
}

Event::Recording Event::latest() {
  const std::lock_guard lock(mutex);
  return recording;
}

void Event::makeWait(Stream &stream) { stream.ordered().pushWait(latest().point); }

bool Event::hasHappened() {
  const SyncPoint point = latest().point;
  notePoll(point);
  return point.isReached();
}

void Event::synchronize() {
  requireMayWait();
  if (const SyncPoint point = latest().point; point.queue)
    static_cast<Stream &>(*point.queue).finish(point.position);
}

float Event::millisecondsBetween(Event &start, Event &end) {
  const Recording first = start.latest(), last = end.latest();
  require(first.time && last.time, cudaErrorInvalidResourceHandle,
          "both events must have been recorded, and created without cudaEventDisableTiming");
  require(&start.context == &end.context, cudaErrorInvalidResourceHandle,
          "both events must belong to the same context");
  require(first.point.isReached() && last.point.isReached(), cudaErrorNotReady,
          "an event has not happened yet");
  return static_cast<float>(*last.time - *first.time) / kMillisecond;
}

} // namespace cucc::runtime
