#include "runtime-cpu/profile/Profile.h"

#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/profile/Termination.h"
#include "runtime-cpu/profile/Timeline.h"
#include "runtime-cpu/profile/Totals.h"
#include "runtime-cpu/schedule/Queue.h"
#include "runtime-cpu/support/Settings.h"

#include <ranges>

namespace cucc::runtime {

namespace {

const Nanoseconds kLoadTime = now();

/// Whether the program waits for an activity. It waits for a kernel's SIMD code only as part of a
/// launch, which is an activity too.
bool holdsUpProgram(const Activity &activity) {
  return activity.kind != Activity::Compilation || !activity.block.x;
}

class Profile final : public Observer {
public:
  Profile();

  uint64_t onActivityStart(const std::function<Activity()> &describe) override;
  void onActivityEnd(uint64_t id, const Activity &activity) override;

  // The caller of these functions holds the lock.

  /// Adds the time since the last call to the totals of the whole process.
  void advanceTo(Nanoseconds time);
  /// `nested` is the part of the time that other activities on the same thread took.
  void record(const Activity &activity, Track track, Nanoseconds start, Nanoseconds nested,
              bool mayOverlap);
  void finish(int signal);

  bool isInherited = false; ///< Set in a forked child.
  bool isPaused = false;
  std::mutex mutex;
  std::optional<Totals> totals;
  std::optional<Timeline> timeline;

private:
  struct Running {
    Activity activity;
    std::function<Activity()> describe;
    Track track;
    pthread_t thread = pthread_self();
    Nanoseconds start = 0, nested = 0;
  };
  using RunningById = std::map<uint64_t, Running>;

  void end(RunningById::iterator ending, const Activity &activity);

  RunningById running;
  uint64_t lastId = 0;
  Nanoseconds accountedUntil = kLoadTime, elapsed = 0, hostTime = 0;
};

/// Calls `action(profile)` under the profile's lock. Does nothing if profiling is off, if the
/// profile was inherited from a parent process, or in a handler that has interrupted this function.
template <class Action> void withProfile(Action action) {
  if (!isProfiling() || immortal<Profile>().isInherited || TerminationPostponed::isInForce())
    return;
  Profile &profile = immortal<Profile>();
  const TerminationPostponed postponed;
  const std::lock_guard lock(profile.mutex);
  action(profile);
}

void finishProfile(int signal) {
  withProfile([&](Profile &profile) { profile.finish(signal); });
}

Profile::Profile() {
  if (const std::string &setting = settings().profile; setting == "1")
    totals.emplace();
  else
    timeline.emplace(setting);
  pthread_atfork(nullptr, nullptr, [] { immortal<Profile>().isInherited = true; });
  writeBeforeTermination(finishProfile);
  subscribe(Topic::Time);
}

/// The activity goes on the track of the stream that this thread is running, if any.
uint64_t Profile::onActivityStart(const std::function<Activity()> &describe) {
  const Queue *queue = Queue::running();
  Running started{describe(), describe,
                  queue ? Track{Track::Stream, queue->id} : Track::ofThisThread()};
  uint64_t id = 0;
  withProfile([&](Profile &) {
    advanceTo(started.start = now());
    running.emplace(id = ++lastId, std::move(started));
  });
  return id;
}

void Profile::onActivityEnd(uint64_t id, const Activity &activity) {
  withProfile([&](Profile &) {
    if (const auto found = running.find(id); found != running.end())
      end(found, activity);
  });
}

void Profile::end(RunningById::iterator ending, const Activity &activity) {
  advanceTo(now());
  const Running &ended = ending->second;
  const auto outer =
      std::find_if(std::reverse_iterator(ending), running.rend(),
                   [&](const auto &other) { return other.second.thread == ended.thread; });
  if (outer != running.rend())
    outer->second.nested += accountedUntil - ended.start;
  record(activity, ended.track, ended.start, ended.nested, false);
  running.erase(ending);
}

void Profile::advanceTo(Nanoseconds time) {
  const Nanoseconds passed = time - std::exchange(accountedUntil, time);
  if (isPaused)
    return;
  elapsed += passed;
  if (std::ranges::none_of(std::views::values(running), holdsUpProgram, &Running::activity))
    hostTime += passed;
}

void Profile::record(const Activity &activity, Track track, Nanoseconds start, Nanoseconds nested,
                     bool mayOverlap) {
  // Every launch has a preparation, and the short ones would only crowd the timeline.
  constexpr Nanoseconds kShortestPreparation = 100 * kMicrosecond;
  const Nanoseconds time = accountedUntil - start;
  if (isPaused)
    return;
  if (totals)
    totals->add(activity, time - nested);
  if (timeline && (activity.kind != Activity::Preparation || time >= kShortestPreparation))
    timeline->add(activity, track, start - kLoadTime, time, mayOverlap);
}

void Profile::finish(int signal) {
  while (!running.empty()) {
    const auto innermost = std::prev(running.end());
    const Running &last = innermost->second;
    // A kernel may have changed its engine. Other activities do not change, and a fault may have
    // abandoned their stack.
    Activity activity = last.activity.kind == Activity::Kernel ? last.describe() : last.activity;
    if (totals && !isPaused)
      totals->noteUnfinished(activity, now() - last.start);
    if (timeline)
      activity.note += activity.note.empty() ? "still running" : "; still running";
    end(innermost, activity);
  }
  advanceTo(now());
  if (totals) {
    totals->add({Activity::Host, "the program, while the device was idle"}, hostTime);
    totals->print(elapsed, signal);
  }
  totals.reset();
  timeline.reset();
}

const StartupStep kStartProfile(startProfile);

/// Unlike an exit handler, this runs after the program's static destructors.
[[gnu::destructor]] void finishAtExit() { finishProfile(0); }

} // namespace

const char *nameOf(Activity::Kind kind) {
  constexpr const char *kNames[] = {"kernel",        "copy",        "fill",        "library",
                                    "host function", "compilation", "preparation", "host",
                                    "range",         "mark"};
  return kNames[kind];
}

const char *engineNames(unsigned engines) {
  constexpr const char *kNames[] = {"", "fibers", "simd", "fibers+simd", "checked"};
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
  withProfile([&](Profile &profile) {
    profile.advanceTo(now());
    profile.isPaused = paused;
  });
}

Track Track::ofThisThread() { return {Thread, static_cast<uint64_t>(gettid())}; }

void recordActivity(const Activity &activity, Track track, Nanoseconds start, bool mayOverlap) {
  withProfile([&](Profile &profile) {
    profile.advanceTo(now());
    profile.record(activity, track, start, 0, mayOverlap);
  });
}

void nameTrack(Track track, const std::string &name) {
  withProfile([&](Profile &profile) {
    if (profile.timeline)
      profile.timeline->name(track, name);
  });
}

} // namespace cucc::runtime
