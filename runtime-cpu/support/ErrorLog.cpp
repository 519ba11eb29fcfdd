#include "runtime-cpu/support/ErrorLog.h"

#include "cucc/abi/objects.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Lifetime.h"

#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <sys/time.h>
#include <unistd.h>

namespace cucc::runtime {
namespace {

/// CUDA documents a ring of 100 lines, which a buffer of 25,600 bytes can always hold.
constexpr size_t kMostLines = 100, kMostLineBytes = 255;

FILE *openLogFile() {
  const char *name = getenv("CUDA_LOG_FILE");
  if (!name || !*name)
    return nullptr;
  // Appending lets the processes of a test suite share one file.
  FILE *file = !strcmp(name, "stdout")   ? stdout
               : !strcmp(name, "stderr") ? stderr
                                         : fopen(name, "ae");
  if (!file)
    report("CUDA_LOG_FILE: cannot open %s: %m", name);
  return file;
}

struct Log {
  Log() {
    // Every call in a forked child is refused, so the child must not inherit a held lock.
    const auto unlock = [] { immortal<Log>().mutex.unlock(); };
    pthread_atfork([] { immortal<Log>().mutex.lock(); }, unlock, unlock);
  }

  FILE *const file = openLogFile();
  /// Guards the members below. It is not held during a callback, which may call CUDA.
  std::mutex mutex;
  std::deque<std::string> lines;
  LogPosition end = 0;
  std::map<uint64_t, LogCallback> callbacks;
  uint64_t lastCallbackId = 0;
  /// Each thread that is running callbacks holds this lock in shared mode.
  std::shared_mutex runningCallbacks;
};

/// A call that is refused within a callback is logged, but runs no callbacks, which could recurse
/// forever.
[[gnu::tls_model("initial-exec")]] thread_local bool isInCallback = false;

void appendLine(const std::string &message) {
  timeval now;
  gettimeofday(&now, nullptr);
  tm local;
  localtime_r(&now.tv_sec, &local);
  std::string line = format("[%02d:%02d:%02d.%03ld][%d][CUDA][E] %s", local.tm_hour, local.tm_min,
                            local.tm_sec, now.tv_usec / 1000, gettid(), message.c_str());
  line = line.substr(0, kMostLineBytes - 1) + '\n';
  if (FILE *file = immortal<Log>().file) {
    fputs(line.c_str(), file);
    fflush(file);
  }
  const Locked<Log> log;
  log->lines.push_back(std::move(line));
  ++log->end;
  if (log->lines.size() > kMostLines)
    log->lines.pop_front();
}

/// Returns the first callback that was added after callback `id`, or an empty function.
std::pair<uint64_t, LogCallback> callbackAfter(uint64_t id) {
  const Locked<Log> log;
  const auto next = log->callbacks.upper_bound(id);
  if (next == log->callbacks.end())
    return {};
  return *next;
}

void runCallbacks(const std::string &message) {
  const std::shared_lock running(immortal<Log>().runningCallbacks);
  // A callback may add and remove callbacks, so each is looked up just before its turn.
  for (auto next = callbackAfter(0); next.second; next = callbackAfter(next.first)) {
    std::string writable = message;
    isInCallback = true;
    next.second(writable);
    isInCallback = false;
  }
}

} // namespace

void logRefusal(const char *entryPoint, const char *reason) noexcept try {
  const PreservedHostState preserved;
  const std::string message = format("[%s] %s", entryPoint, reason);
  appendLine(message);
  // Callbacks must not run inside a kernel, because their CUDA calls would be treated as the
  // kernel's.
  if (!isInCallback && !__cucc_thread)
    runCallbacks(message);
} catch (const std::bad_alloc &) {
  report("%s: %s", entryPoint, reason);
}

LogExcerpt readLog(LogPosition start) {
  const Locked<Log> log;
  const size_t wanted = log->end - start, kept = std::min(wanted, log->lines.size());
  require(!start || int(wanted) >= 0, "the iterator is past the end of the log");
  return {{log->lines.end() - kept, log->lines.end()}, kept < wanted, log->end};
}

uint64_t addLogCallback(LogCallback callback) {
  const Locked<Log> log;
  log->callbacks[++log->lastCallbackId] = std::move(callback);
  return log->lastCallbackId;
}

bool removeLogCallback(uint64_t id) {
  if (!Locked<Log>()->callbacks.erase(id))
    return false;
  if (!isInCallback)
    const std::lock_guard waitForRunningCallbacks(immortal<Log>().runningCallbacks);
  return true;
}

} // namespace cucc::runtime
