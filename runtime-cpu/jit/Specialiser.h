// Recompiles a hot SIMD kernel for the facts observed in its launches: arguments that keep their
// values, and pointers that point into different allocations. The kernel's general code names the
// arguments that are worth watching.
#pragma once

#include "runtime-cpu/jit/Compilation.h"
#include "runtime-cpu/jit/SimdKernel.h"
#include "runtime-cpu/support/Waiting.h"

#include <memory>
#include <vector>

namespace cucc::runtime {

class Specialiser {
public:
  /// One specialisation: a set of argument guarantees that some launches have met, and the time
  /// that the general code took in those launches.
  struct Version {
    Version(const KernelRequest &general, Nanoseconds compileTime);
    const SimdKernel *simd() const { return published.load(std::memory_order_acquire); }

    KernelRequest request;
    std::atomic<bool> soughtInCache = false, isCounted = false;
    Compilation compilation;
    std::unique_ptr<SimdKernel> code;
    std::atomic<const SimdKernel *> published = nullptr;

  private:
    void install(const Compiled &result);
  };

  Specialiser(const KernelRequest &general, const jit::ImageHeader &header)
      : general(general), watched(header.candidates), compileTime(header.compileTime) {}

  /// Returns the version that suits a launch with these parameters, or null if specialising would
  /// not help.
  std::shared_ptr<Version> versionFor(const void *parameters);
  /// Adds time spent in the general code, and gets the version's code once that is worthwhile.
  void account(Version &version, Nanoseconds spent, double expected);

private:
  void giveUpOnChangingWords(const uint32_t *words);

  const KernelRequest &general;
  const jit::SpecialisationCandidates watched;
  const Nanoseconds compileTime; ///< That of the general code.
  std::atomic<unsigned> compiled = 0;
  SpinLock mutex;
  uint64_t changingWords = 0;
  std::vector<std::shared_ptr<Version>> versions;
};

} // namespace cucc::runtime
