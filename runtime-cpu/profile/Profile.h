// CUCC_PROFILE: times what the device does, and prints the totals or writes a timeline at exit.
#pragma once

#include "runtime-cpu/device/Observer.h"

#include <string>

namespace cucc::runtime {

const char *nameOf(Activity::Kind kind);
const char *engineNames(unsigned engines);
/// Spells a size as "16x16". The result is empty for an activity that has no size.
std::string textOf(abi::Dim3 size);

inline bool isProfiling() { return observerOf(Topic::Time); }

/// Does nothing unless CUCC_PROFILE is set. Refuses if the timeline cannot be written.
void startProfile();
/// For cudaProfilerStart and cudaProfilerStop.
void setProfilePaused(bool paused);

/// Where on the timeline an activity lies.
struct Track {
  enum Kind { Stream, Thread };

  static Track ofThisThread();

  Kind kind;
  uint64_t id;
};

/// With `mayOverlap`, it need not nest within the others of its track.
void recordActivity(const Activity &activity, Track track, Nanoseconds start,
                    bool mayOverlap = false);
void nameTrack(Track track, const std::string &name);

} // namespace cucc::runtime
