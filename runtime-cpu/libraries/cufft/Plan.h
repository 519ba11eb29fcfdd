// The plan behind a cufftHandle, and the helpers that cuFFT's entry points share.
#pragma once

#include "cufftXt.h"
#include "runtime-cpu/libraries/Refusal.h"
#include "runtime-cpu/libraries/cufft/Decomposition.h"
#include "runtime-cpu/support/HostState.h"

#include <memory>

namespace cucc::cufft {

using library::require, library::requireSuccess;

cufftResult entry(const auto &body, const char *function = __builtin_FUNCTION()) {
  // Planning computes tables on the caller's thread, and they must not depend on the caller's
  // floating-point mode.
  const runtime::PreservedHostState preserved;
  return library::statusOf<CUFFT_ALLOC_FAILED>(function, body);
}

inline void requireValid(bool isValid, const char *reason) {
  require(isValid, CUFFT_INVALID_VALUE, reason);
}
/// Refuses a feature that NVIDIA's library has and ours lacks, and says so on stderr.
inline void requireImplemented(bool isImplemented, const char *reason) {
  require(isImplemented, CUFFT_NOT_SUPPORTED, reason, library::Report::InLogAndOnStderr);
}
template <class T> T &deref(T *pointer) {
  requireValid(pointer, "a pointer is null");
  return *pointer;
}

class Plan {
public:
  static cufftHandle add(std::shared_ptr<Plan> plan);
  static void destroy(cufftHandle handle);
  /// Refuses a handle that names no plan.
  static std::shared_ptr<Plan> from(cufftHandle handle);

  void make(const Transform &wanted);
  bool isMade() const { return made.has_value(); }
  /// Refuses a plan that has not been made.
  const Transform &transform() const;
  void setCallback(bool stores, const Callback &callback);
  const Callback &callback(bool stores) const { return callbacks[stores]; }

  void execute(const char *name, void *input, void *output, int direction);

  cudaStream_t stream = nullptr;
  void *workArea = nullptr;
  bool allocatesWorkArea = true;
  std::vector<int> devices; ///< Empty unless the plan is spread over several devices.
  std::array<std::optional<long long>, 2> properties;

private:
  std::shared_ptr<const Decomposition> decompositionFor(int sign, bool isInPlace);

  std::optional<Transform> made;
  std::array<Callback, 2> callbacks;
  std::mutex mutex;
  /// The cached decompositions, indexed by direction and by whether they are in place. Submitted
  /// work shares their ownership, so a plan may be destroyed while its work waits in a stream or
  /// lives in a graph.
  std::array<std::shared_ptr<const Decomposition>, 4> decompositions;
};

} // namespace cucc::cufft
