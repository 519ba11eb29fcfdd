// Implements CUCC_PROFILE. The profiler observes the device's activities, and either prints their
// totals when the process ends or writes a timeline.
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
/// Implements cudaProfilerStart and cudaProfilerStop.
void setProfilePaused(bool paused);

/// A row of the timeline.
struct Track {
  enum Kind { Stream, Thread };

  static Track ofThisThread();

  Kind kind;
  uint64_t id;
};

/// Records an activity that ends now. With `mayOverlap`, it need not nest within the others on its
/// track.
void recordActivity(const Activity &activity, Track track, Nanoseconds start,
                    bool mayOverlap = false);
void nameTrack(Track track, const std::string &name);

} // namespace cucc::runtime
