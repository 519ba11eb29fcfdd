// CUCC_PROFILE: times what the device does, and prints the totals or writes a timeline at exit.
#pragma once

#include "cucc/abi/objects.h"
#include "runtime-cpu/support/Waiting.h"

#include <string>

namespace cucc::runtime {

/// Something that took time. Those of one kind, name and shape are added up.
struct Activity {
  enum Kind { Kernel, Copy, Fill, Library, HostFunction, Compilation, Range, Instant };
  enum Engines : unsigned { kFibers = 1, kSimd = 2 };

  Kind kind;
  std::string name; ///< May be mangled.
  std::string block = {}, grid = {};
  unsigned engines = 0;
  std::string note = {}; ///< Such as why a kernel is on fibers.
  uint64_t bytes = 0;

  const char *kindName() const;
  static const char *engineName(unsigned engines);
};

/// As "16x16".
std::string textOf(abi::Dim3 size);

class Profile;
/// Null unless the program is being profiled.
extern std::atomic<Profile *> activeProfile;

/// Does nothing unless CUCC_PROFILE is set. Refuses if the timeline cannot be written.
void startProfile();
/// For cudaProfilerStart and cudaProfilerStop.
void setProfilePaused(bool paused);

/// Where on the timeline an activity lies.
struct Track {
  enum Kind { Stream, Thread };

  /// Of the stream that this thread is running, or else of the thread.
  static Track current();
  static Track ofThisThread();

  Kind kind;
  uint64_t id;
};

/// With `mayOverlap`, it need not nest within the others of its track.
void recordActivity(const Activity &activity, Track track, Nanoseconds start,
                    bool mayOverlap = false);
void nameTrack(Track track, const std::string &name);

/// Times its scope, and records it as the Activity that `describe()` then returns.
template <class Describe> class Profiled {
public:
  explicit Profiled(Describe describe) : describe(describe) {}
  Profiled(const Profiled &) = delete;
  ~Profiled() {
    if (start) [[unlikely]]
      record();
  }

private:
  [[gnu::cold, gnu::noinline]] void record() {
    recordActivity(describe(), Track::current(), start);
  }

  Describe describe;
  const Nanoseconds start = activeProfile.load(std::memory_order_relaxed) ? now() : 0;
};

} // namespace cucc::runtime
