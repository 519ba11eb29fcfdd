#include "runtime-cpu/stream/Event.h"

#include "runtime-cpu/schedule/HeldWork.h"

namespace cucc::runtime {

static const OwnedByContexts kEvents(removeAllOf<Events>);

void Event::record(Stream &stream) {
  capture.id.store(0, std::memory_order_relaxed);
  Recording next{stream.ordered().mark(), nullptr};
  if (!(flags & cudaEventDisableTiming)) {
    next.time = std::make_shared<Nanoseconds>();
    const auto takeTime = [time = next.time] { *time = now(); };
    if (next.mark.isReached())
      takeTime();
    else
      next.mark.position = stream.push(takeTime);
  }
  const std::lock_guard lock(mutex);
  std::swap(recording, next);
}

Event::Recording Event::latest() {
  const std::lock_guard lock(mutex);
  return recording;
}

void Event::holdBack(Stream &stream) { stream.ordered().pushWait(latest().mark); }

bool Event::hasHappened() {
  const Mark mark = latest().mark;
  notePoll(mark);
  return mark.isReached();
}

void Event::synchronize() {
  requireMayWait();
  if (const Mark mark = latest().mark; mark.queue)
    static_cast<Stream &>(*mark.queue).finish(mark.position);
}

float Event::millisecondsBetween(Event &start, Event &end) {
  const Recording first = start.latest(), last = end.latest();
  require(first.time && last.time, cudaErrorInvalidResourceHandle,
          "both events must have been recorded, and created without cudaEventDisableTiming");
  require(start.context.device == end.context.device, cudaErrorInvalidResourceHandle,
          "both events must belong to the same device");
  require(first.mark.isReached() && last.mark.isReached(), cudaErrorNotReady,
          "an event has not happened yet");
  return static_cast<float>(*last.time - *first.time) / kMillisecond;
}

} // namespace cucc::runtime
