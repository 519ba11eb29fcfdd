// Compiles a hot SIMD kernel again for what its launches show: arguments that keep their values,
// and pointers that lead into different allocations. The general code says which facts it would
// gain from.
#pragma once

#include "runtime-cpu/jit/Compilation.h"
#include "runtime-cpu/jit/SimdKernel.h"
#include "runtime-cpu/support/Waiting.h"

#include <memory>
#include <vector>

namespace cucc::runtime {

class Specialiser {
public:
  /// A set of facts that has been seen, and the time that the general code has spent under it.
  struct Candidate {
    const SimdKernel *simd() const { return published.load(std::memory_order_acquire); }

    ArgumentFacts facts;
    std::atomic<Nanoseconds> spent = 0;
    std::atomic<bool> soughtInCache = false, decided = false;
    Compilation compilation;
    std::unique_ptr<SimdKernel> code;
    std::atomic<const SimdKernel *> published = nullptr;
  };

  Specialiser(const KernelInfo &function, const Units &units, const Shape &shape,
              const jit::SpecialisationCandidates &wishes)
      : function(function), units(units), shape(shape), wishes(wishes) {}

  /// Null if the launch shows nothing of use.
  std::shared_ptr<Candidate> candidateFor(const void *parameters);
  /// Adds time spent in the general code, and gets the candidate's code once that is worthwhile.
  void account(Candidate &candidate, Nanoseconds spent, double expected);

private:
  void giveUpOnChangingWords(const uint32_t *words);
  /// Looks in the cache, or with CUCC_ENGINE=specialised waits for the compiler.
  void obtain(Candidate &candidate);
  void install(Candidate &candidate, const Compiled &result);

  const KernelInfo &function;
  const Units &units;
  const Shape shape;
  const jit::SpecialisationCandidates wishes;
  std::atomic<unsigned> compiled = 0;
  SpinLock mutex;
  uint64_t changingWords = 0;
  std::vector<std::shared_ptr<Candidate>> candidates;
};

} // namespace cucc::runtime
