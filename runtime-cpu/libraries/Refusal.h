// How a library refuses a call. A refusal holds the library's status and the rule that was broken.
// It unwinds to the entry point, which writes the rule to CUDA's error log and returns the status.
#pragma once

#include "cuda_runtime_api.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/ErrorLog.h"

namespace cucc::library {

/// Where the reason for a refusal is written. It also goes to stderr if NVIDIA's library prints a
/// message too, or if that library supports the call and ours does not. A user would not expect the
/// latter failure, and so would not look in the log.
enum class Report { InLog, InLogAndOnStderr };

template <class Status> struct Refusal {
  Status status;
  const char *reason; ///< A string literal.
  Report report;
};

template <class Status>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(Status status, const char *reason,
                                                   Report report = Report::InLog) {
  throw Refusal<Status>{status, reason, report};
}

template <class Status>
void require(bool condition, Status status, const char *reason, Report report = Report::InLog) {
  if (!condition)
    refuse(status, reason, report);
}

/// Refuses with `status` if the runtime has returned an error, whose description is the reason.
template <class Status> void requireSuccess(cudaError_t error, Status status) {
  if (error)
    refuse(status, cudaGetErrorString(error));
}

/// Runs the body of the entry point `function`, and converts any exception to a status. Every
/// library's status for success is 0.
template <auto kOutOfMemory> auto statusOf(const char *function, const auto &body) noexcept {
  using Status = decltype(kOutOfMemory);
  try {
    body();
    return Status{};
  } catch (const Refusal<Status> &refusal) {
    if (refusal.report == Report::InLogAndOnStderr)
      runtime::report("%s: %s", function, refusal.reason);
    runtime::logRefusal(function, refusal.reason);
    return refusal.status;
  } catch (...) {
    runtime::logRefusal(function, "the host is out of memory");
    return kOutOfMemory;
  }
}

} // namespace cucc::library
