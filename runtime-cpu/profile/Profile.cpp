#include "runtime-cpu/profile/Profile.h"

#include "runtime-cpu/profile/Timeline.h"
#include "runtime-cpu/profile/Totals.h"
#include "runtime-cpu/stream/Stream.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {

class Profile {
public:
  Profile() {
    if (const std::string &setting = settings().profile; setting == "1")
      totals.emplace();
    else
      timeline.emplace(setting);
  }

  /// Unlike exit handlers, this runs after the program's static destructors.
  [[gnu::destructor]] static void finish() {
    Profile *profile = activeProfile;
    if (!profile || profile->process != getpid())
      return;
    const std::lock_guard lock(profile->mutex);
    if (profile->totals)
      profile->totals->print(now() - profile->start);
    profile->timeline.reset();
  }

  const pid_t process = getpid();
  const Nanoseconds start = now();
  std::atomic<bool> isPaused = false;
  std::mutex mutex;
  std::optional<Totals> totals;
  std::optional<Timeline> timeline;
};

std::atomic<Profile *> activeProfile;

const char *Activity::kindName() const {
  constexpr const char *kNames[] = {"kernel",        "copy",        "fill",  "library",
                                    "host function", "compilation", "range", "mark"};
  return kNames[kind];
}

const char *Activity::engineName(unsigned engines) {
  constexpr const char *kNames[] = {"", "fibers", "simd", "fibers+simd"};
  return kNames[engines];
}

std::string textOf(abi::Dim3 size) {
  return std::to_string(size.x) + (size.y > 1 || size.z > 1 ? 'x' + std::to_string(size.y) : "") +
         (size.z > 1 ? 'x' + std::to_string(size.z) : "");
}

void startProfile() {
  if (!settings().profile.empty())
    activeProfile = &immortal<Profile>();
}

void setProfilePaused(bool paused) {
  if (Profile *profile = activeProfile)
    profile->isPaused = paused;
}

Track Track::current() {
  const Queue *queue = Queue::running();
  return queue ? Track{Stream, static_cast<const runtime::Stream *>(queue)->id} : ofThisThread();
}

Track Track::ofThisThread() { return {Thread, static_cast<uint64_t>(gettid())}; }

void recordActivity(const Activity &activity, Track track, Nanoseconds start, bool mayOverlap) {
  const Nanoseconds time = now() - start;
  Profile &profile = *activeProfile;
  if (profile.isPaused || profile.process != getpid())
    return;
  const std::lock_guard lock(profile.mutex);
  if (profile.totals)
    profile.totals->add(activity, time);
  if (profile.timeline)
    profile.timeline->add(activity, track, start - profile.start, time, mayOverlap);
}

void nameTrack(Track track, const std::string &name) {
  Profile &profile = *activeProfile;
  if (profile.process != getpid())
    return;
  const std::lock_guard lock(profile.mutex);
  if (profile.timeline)
    profile.timeline->name(track, name);
}

} // namespace cucc::runtime
