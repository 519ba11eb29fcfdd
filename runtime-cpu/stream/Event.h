// An event is a mark in a stream, and the time at which the stream got there.
#pragma once

#include "runtime-cpu/stream/Stream.h"

namespace cucc::runtime {

class Event {
public:
  Event(Context &context, unsigned flags) : context(context), flags(flags) {}
  virtual ~Event() = default;

  // An event that has never been recorded has happened.
  virtual void record(Stream &stream);
  virtual void holdBack(Stream &stream);
  virtual bool hasHappened();
  virtual void synchronize();

  bool hasBeenRecorded() { return latest().mark.queue != nullptr; }
  /// Refuses with cudaErrorNotReady unless both have happened.
  static float millisecondsBetween(Event &start, Event &end);

  Context &context;
  const unsigned flags;

  /// Whether it was last recorded in a capture. It is of no use once that capture has ended.
  std::atomic<bool> isCaptured = false;
  /// That capture, and the nodes that the event stands for.
  std::weak_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> captureDependencies;

private:
  struct Recording {
    Mark mark;
    std::shared_ptr<Nanoseconds> time;
  };

  Recording latest();

  SpinLock mutex;
  Recording recording;
};

using Events = Handles<Event, cudaEvent_t>;

} // namespace cucc::runtime
