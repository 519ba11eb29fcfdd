// CUDA's error log, which tells the user why a call was refused. Each message goes to a ring of
// recent lines, to the file that CUDA_LOG_FILE names, and to the program's callbacks. Only a
// refusal reaches this code, so a call that succeeds pays nothing for it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace cucc::runtime {

/// Logs that a call of `entryPoint` broke the rule `reason`. It may call the program's callbacks,
/// so the caller must hold no lock. The runtime exports it for the CUDA libraries.
[[gnu::visibility("default")]] void logRefusal(const char *entryPoint, const char *reason) noexcept;

/// The number of lines that were logged before a given one. It may wrap around.
using LogPosition = unsigned;

struct LogExcerpt {
  std::vector<std::string> lines; ///< Oldest first. Each ends with a newline.
  bool lostLines;                 ///< Whether some requested lines had been overwritten.
  LogPosition end;
};

/// Returns the lines from `start` to the end of the log.
LogExcerpt readLog(LogPosition start);

/// The message is followed by a null character.
using LogCallback = std::function<void(std::span<char> message)>;

/// Returns a nonzero ID to pass to removeLogCallback.
uint64_t addLogCallback(LogCallback callback);
/// Returns whether there was such a callback. Unless it is called from a callback, it waits for the
/// callbacks that other threads are running, so that the program may then free their data.
bool removeLogCallback(uint64_t id);

} // namespace cucc::runtime
