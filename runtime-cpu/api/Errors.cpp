// The names of errors, the last error, and the error log.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/support/ErrorLog.h"

#include <cstring>
#include <fstream>

using namespace cucc::runtime;

namespace {

struct Description {
  const char *name, *text;
};

std::optional<Description> describeRuntimeError(int error) {
  switch (error) {
#define CUCC_RUNTIME_ERROR(name, code, text)                                                       \
  case code:                                                                                       \
    return Description{#name, text};
#define CUCC_DRIVER_ERROR(name, code)
#include "cucc/api/errors.def"
  }
  return std::nullopt;
}

constexpr Description kUnknownError{"unrecognized error code", "unrecognized error code"};

void getDriverErrorName(int error, const char *&name) {
  name = driverErrorName(error);
  require(name, "the driver API has no error with this code");
}

void getDriverErrorText(int error, const char *&text) {
  getDriverErrorName(error, text);
  if (const std::optional<Description> description = describeRuntimeError(error))
    text = description->text;
}

// The log. CUDA ignores the flags of these calls, although it documents that they must be 0.

constexpr std::string_view kOverwrittenNotice = "Older messages have been overwritten.\n";
constexpr std::string_view kTruncatedNotice = "The buffer is too small for the older messages.\n";

void registerCallback(cudaLogsCallback_t callback, void *data, cudaLogsCallbackHandle *handle) {
  require(callback, "the callback must not be null");
  const uint64_t id = addLogCallback([=](std::span<char> message) {
    callback(data, cudaLogLevelError, message.data(), message.size());
  });
  storeIfWanted(handle, std::bit_cast<cudaLogsCallbackHandle>(id));
}

void unregisterCallback(cudaLogsCallbackHandle handle) {
  require(removeLogCallback(std::bit_cast<uint64_t>(handle)), "the callback is not registered");
}

void getLogEnd(LogPosition &position, unsigned) { position = readLog(0).end; }

void dumpLogToFile(LogPosition *position, const char *path, unsigned) {
  const LogExcerpt excerpt = readLog(position ? *position : 0);
  std::ofstream file(&deref(path, "the path must not be null"));
  if (excerpt.lostLines)
    file << kOverwrittenNotice;
  for (const std::string &line : excerpt.lines)
    file << line;
  require(file.flush().good(), "the file cannot be written");
  storeIfWanted(position, excerpt.end);
}

/// Copies the log to `buffer`, keeping the newest lines if not all of them fit. `bytes` is the
/// buffer's capacity on entry, and the text's length on return.
void dumpLogToMemory(LogPosition *position, char &buffer, size_t &bytes, unsigned) {
  const size_t capacity = std::exchange(bytes, 0);
  if (capacity)
    buffer = '\0';
  const LogExcerpt excerpt = readLog(position ? *position : 0);
  std::string_view notice = excerpt.lostLines ? kOverwrittenNotice : "";
  std::string text;
  for (const std::string &line : excerpt.lines)
    text += line;
  for (size_t i = 0; !text.empty() && notice.size() + text.size() >= capacity; ++i) {
    notice = kTruncatedNotice;
    text.erase(0, excerpt.lines[i].size());
    require(!text.empty(), "the buffer is too small for any message");
  }
  bytes = text.insert(0, notice).size();
  if (bytes)
    memcpy(&buffer, text.c_str(), bytes + 1);
  storeIfWanted(position, excerpt.end);
}

} // namespace

cudaError_t cudaGetLastError() { return std::exchange(lastError(), cudaSuccess); }
cudaError_t cudaPeekAtLastError() { return lastError(); }
const char *cudaGetErrorName(cudaError_t error) {
  return describeRuntimeError(error).value_or(kUnknownError).name;
}
const char *cudaGetErrorString(cudaError_t error) {
  return describeRuntimeError(error).value_or(kUnknownError).text;
}

CUCC_DRIVER_BEFORE_INIT(cuGetErrorName, 6000, getDriverErrorName)
CUCC_DRIVER_BEFORE_INIT(cuGetErrorString, 6000, getDriverErrorText)
CUCC_SHARED_BEFORE_INIT(cudaLogsRegisterCallback, cuLogsRegisterCallback, 12090, registerCallback)
CUCC_SHARED_BEFORE_INIT(cudaLogsUnregisterCallback, cuLogsUnregisterCallback, 12090,
                        unregisterCallback)
CUCC_SHARED_BEFORE_INIT(cudaLogsCurrent, cuLogsCurrent, 12090, getLogEnd)
CUCC_SHARED_BEFORE_INIT(cudaLogsDumpToFile, cuLogsDumpToFile, 12090, dumpLogToFile)
CUCC_SHARED_BEFORE_INIT(cudaLogsDumpToMemory, cuLogsDumpToMemory, 12090, dumpLogToMemory)
