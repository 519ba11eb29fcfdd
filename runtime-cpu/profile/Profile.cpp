#include "runtime-cpu/profile/Profile.h"

#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/profile/Timeline.h"
#include "runtime-cpu/profile/Totals.h"
#include "runtime-cpu/schedule/Queue.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {

namespace {

class Profile final : public Observer {
public:
  Profile() {
    if (const std::string &setting = settings().profile; setting == "1")
      totals.emplace();
    else
      timeline.emplace(setting);
    subscribe(Topic::Time);
  }

  /// The activity goes on the track of the stream that this thread is running, if any.
  void onActivity(const Activity &activity, Nanoseconds since) override {
    const Queue *queue = Queue::running();
    recordActivity(activity, queue ? Track{Track::Stream, queue->id} : Track::ofThisThread(),
                   since);
  }

  const pid_t process = getpid();
  const Nanoseconds start = now();
  bool isPaused = false;
  std::mutex mutex;
  std::optional<Totals> totals;
  std::optional<Timeline> timeline;
};

/// Calls `action(profile)` under the profile's lock. Does nothing if profiling is off, or if the
/// profile was inherited from a parent process.
template <class Action> void withProfile(Action action) {
  if (!isProfiling() || immortal<Profile>().process != getpid())
    return;
  Profile &profile = immortal<Profile>();
  const std::lock_guard lock(profile.mutex);
  action(profile);
}

const StartupStep kStartProfile(startProfile);

/// Unlike an exit handler, this runs after the program's static destructors.
[[gnu::destructor]] void finishProfile() {
  withProfile([](Profile &profile) {
    if (profile.totals)
      profile.totals->print(now() - profile.start);
    profile.timeline.reset();
  });
}

} // namespace

const char *nameOf(Activity::Kind kind) {
  constexpr const char *kNames[] = {"kernel",        "copy",        "fill",  "library",
                                    "host function", "compilation", "range", "mark"};
  return kNames[kind];
}

const char *engineNames(unsigned engines) {
  constexpr const char *kNames[] = {"", "fibers", "simd", "fibers+simd"};
  return kNames[engines];
}

std::string textOf(abi::Dim3 size) {
  if (size.z > 1)
    return format("%ux%ux%u", size.x, size.y, size.z);
  if (size.y > 1)
    return format("%ux%u", size.x, size.y);
  return size.x ? std::to_string(size.x) : "";
}

void startProfile() {
  if (!settings().profile.empty())
    immortal<Profile>();
}

void setProfilePaused(bool paused) {
  withProfile([&](Profile &profile) { profile.isPaused = paused; });
}

Track Track::ofThisThread() { return {Thread, static_cast<uint64_t>(gettid())}; }

void recordActivity(const Activity &activity, Track track, Nanoseconds start, bool mayOverlap) {
  const Nanoseconds time = now() - start;
  withProfile([&](Profile &profile) {
    if (profile.totals && !profile.isPaused)
      profile.totals->add(activity, time);
    if (profile.timeline && !profile.isPaused)
      profile.timeline->add(activity, track, start - profile.start, time, mayOverlap);
  });
}

void nameTrack(Track track, const std::string &name) {
  withProfile([&](Profile &profile) {
    if (profile.timeline)
      profile.timeline->name(track, name);
  });
}

} // namespace cucc::runtime
