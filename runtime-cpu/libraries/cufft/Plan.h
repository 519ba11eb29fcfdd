// What a cufftHandle stands for, and what the entry points are built on.
#pragma once

#include "cufftXt.h"
#include "runtime-cpu/libraries/Status.h"
#include "runtime-cpu/libraries/cufft/Program.h"
#include "runtime-cpu/support/HostState.h"

#include <memory>

namespace cucc::cufft {

using library::require;

template <class Body> cufftResult entry(const Body &body) {
  // Tables are computed on the caller's thread.
  const runtime::PreservedHostState preserved;
  return library::statusOf<CUFFT_ALLOC_FAILED>(body);
}

template <class T> T &deref(T *pointer) {
  require(pointer, CUFFT_INVALID_VALUE);
  return *pointer;
}

/// Names it on stderr, and refuses.
[[noreturn]] void refuseUnsupported(const char *feature);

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
  std::vector<int> devices; ///< Empty unless it is spread over several.
  std::array<std::optional<long long>, 2> properties;

private:
  std::shared_ptr<const Program> programFor(int sign, bool isInPlace);

  std::optional<Transform> made;
  std::array<Callback, 2> callbacks;
  std::mutex mutex;
  /// Work shares them, so a plan may be destroyed while that waits in a stream or lives in a graph.
  std::array<std::shared_ptr<const Program>, 4> programs;
};

} // namespace cucc::cufft
