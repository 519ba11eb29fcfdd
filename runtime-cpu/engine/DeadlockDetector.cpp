#include "runtime-cpu/engine/DeadlockDetector.h"

#include "runtime-cpu/schedule/Workers.h"
#include "runtime-cpu/support/Lifetime.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <ranges>
#include <sstream>
#include <utility>

namespace cucc::runtime {
namespace {

/// An inspection reads several files for each thread, so it is rare. The message in
/// Grid::reportLongWait must match kLongWait.
constexpr Nanoseconds kInspectionPeriod = 500 * kMillisecond, kLongWait = 10'000 * kMillisecond;
constexpr unsigned kRoundsPerReadOfClock = 16;

/// A thread stays listed during the turn in which its wait ends, and that turn may be long. So it
/// counts as idle only while it keeps inspecting the process.
struct IdleThread {
  const Residency *grid = nullptr;
  Nanoseconds inspectedAt = 0;
  uint64_t inspections = 0; ///< Its inspections since the process last changed.
};

struct IdleThreads {
  std::mutex mutex;
  std::map<pid_t, IdleThread> byId;
  uint64_t changes = 0; ///< Counts the threads that have entered or left the list.
  std::string lastFingerprint;
};

std::string firstLine(const std::filesystem::path &path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

/// Whether the thread with this folder in /proc sleeps until another thread of the process acts.
bool sleepsUntilWoken(const std::filesystem::path &task) {
  long call = -1;
  uint64_t address = 0, operation = 0, value = 0, timeout = 1;
  std::istringstream(firstLine(task / "syscall")) >> call >> std::hex >> address >> operation >>
      value >> timeout;
  std::error_code error;
  // pthread_join waits on a futex that is not private, for the thread whose number it holds.
  return call == SYS_futex && !timeout &&
         (operation & FUTEX_PRIVATE_FLAG ||
          std::filesystem::exists(task.parent_path() / std::to_string(value), error));
}

/// Returns whether another process may write any of this process's memory. A shared mapping counts
/// even if it is read-only here.
bool sharesMemory() {
  std::ifstream maps("/proc/self/maps");
  for (std::string range, access, rest; maps >> range >> access && std::getline(maps, rest);)
    if (access.ends_with('s'))
      return true;
  return false;
}

/// Whether the program handles a signal that a timer, a process or a person may send.
bool awaitsSignal() {
  constexpr std::array kOwnFailures{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGSYS};
  return std::ranges::any_of(std::views::iota(1, NSIG), [&](int signal) {
    struct sigaction action{};
    return !std::ranges::count(kOwnFailures, signal) && sigaction(signal, nullptr, &action) == 0 &&
           action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
  });
}

/// Returns a fingerprint that stays the same while no sleeping thread runs, or nothing if some
/// thread can still act.
std::optional<std::string> describeSleepers(const IdleThreads &idle) {
  std::string text;
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error);
       !error && task != end(task); task.increment(error)) {
    // The monitor thread wakes regularly, but only to start work that is ready.
    if (idle.byId.contains(std::stoi(task->path().filename())) ||
        firstLine(task->path() / "comm") == kMonitorThreadName)
      continue;
    // schedstat counts the times that the thread has run. Some systems omit the file, or leave it
    // at zero.
    const std::string runs = firstLine(task->path() / "schedstat");
    if (!sleepsUntilWoken(task->path()) || runs.empty() || runs == "0 0 0")
      return std::nullopt;
    text += runs + "\n";
  }
  return error ? std::nullopt : std::optional(text);
}

} // namespace

void DeadlockDetector::noteProgress() {
  idleSince = 0;
  rounds = 0;
  if (!std::exchange(isListed, false))
    return;
  const Locked<IdleThreads> idle;
  idle->byId.erase(gettid());
  ++idle->changes;
}

DeadlockDetector::Verdict DeadlockDetector::noteIdleRound() {
  if (++rounds % kRoundsPerReadOfClock != 0)
    return Verdict::None;
  const Nanoseconds time = now();
  if (!idleSince) {
    idleSince = time;
    nextInspection = time + kInspectionPeriod;
  }
  if (time < nextInspection)
    return Verdict::None;
  nextInspection = time + kInspectionPeriod;
  if (isCertain())
    return Verdict::Deadlock;
  return time - idleSince > kLongWait && isWholeGridIdle() ? Verdict::LongWait : Verdict::None;
}

bool DeadlockDetector::isWholeGridIdle() const {
  const Locked<IdleThreads> idle;
  const Nanoseconds recently = now() - 2 * kInspectionPeriod;
  return std::ranges::count_if(std::views::values(idle->byId), [&](const IdleThread &thread) {
           return thread.grid == &grid && thread.inspectedAt > recently;
         }) >= grid.threadCount();
}

/// An inspection sees the threads one after another, not at one instant. So the deadlock is certain
/// only once every idle thread has inspected twice, and nothing has changed in between.
bool DeadlockDetector::isCertain() {
  const Locked<IdleThreads> idle;
  idle->changes += !std::exchange(isListed, true);
  IdleThread &self = idle->byId[gettid()];
  self = {&grid, now(), self.inspections + 1};
  const std::optional<std::string> sleepers =
      sharesMemory() || awaitsSignal() ? std::nullopt : describeSleepers(*idle);
  const std::string fingerprint = sleepers ? *sleepers + std::to_string(idle->changes) : "";
  if (fingerprint.empty() || fingerprint != idle->lastFingerprint) {
    idle->lastFingerprint = fingerprint;
    for (IdleThread &thread : std::views::values(idle->byId))
      thread.inspections = 0;
  }
  return std::ranges::all_of(std::views::values(idle->byId),
                             [](const IdleThread &thread) { return thread.inspections >= 2; });
}

} // namespace cucc::runtime
