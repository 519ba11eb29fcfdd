// An event is a sync point in a stream, and the time at which the stream got there.
#pragma once

#include "runtime-cpu/stream/Stream.h"

namespace cucc::runtime {

class Event {
public:
  Event(Context &context, unsigned flags) : context(context), flags(flags) {}
  virtual ~Event() = default;

  // makeWait makes `stream` wait for the event's latest recording. An event that has never been
  // recorded counts as having happened.
  virtual void record(Stream &stream);
  virtual void makeWait(Stream &stream);
  virtual bool hasHappened();
  virtual void synchronize();

  bool hasBeenRecorded() { return latest().point.queue != nullptr; }
  /// Refuses with cudaErrorNotReady unless both events have happened.
  static float millisecondsBetween(Event &start, Event &end);

  Context &context;
  const unsigned flags;

  /// Set if the event was last recorded in a capture. Once that capture has ended, the event cannot
  /// be waited for.
  CapturePoint capture;

private:
  struct Recording {
    SyncPoint point;
    std::shared_ptr<Nanoseconds> time;
  };

  Recording latest();

  SpinLock mutex;
  Recording recording;
};

using Events = Handles<Event, cudaEvent_t>;

} // namespace cucc::runtime
