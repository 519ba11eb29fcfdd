// A kernel at one block shape, and the choice of engine for it.
//
// A cached SIMD kernel is used at once. Otherwise the kernel runs on fibers until the time that it
// has cost there, with what the running launch still will, exceeds the time to compile it.
#pragma once

#include "runtime-cpu/simd/Jit.h"
#include "runtime-cpu/simd/SimdKernel.h"
#include "runtime-cpu/support/Waiting.h"

#include <memory>

namespace cucc::runtime {

class Function;

class alignas(cpu::kCacheLine) Variant {
public:
  Variant(Function &function, const Specialisation &specialisation);

  /// Null while the kernel runs on fibers.
  const SimdKernel *simd() const { return published.load(std::memory_order_acquire); }
  /// Adds time spent on fibers. One caller compiles the kernel, while the others go on with fibers.
  const SimdKernel *simdIfWorthwhile(Nanoseconds spent, double expected);

  /// The nanoseconds that a block took in the last launch, or 0 if that is not known.
  float blockCost() const { return cost.load(std::memory_order_relaxed); }
  void setBlockCost(float nanoseconds) { cost.store(nanoseconds, std::memory_order_relaxed); }

  const Specialisation specialisation;
  std::unique_ptr<Variant> next; ///< Of the same function.

private:
  /// With `mayCompile` false, looks only in the cache.
  void obtain(bool mayCompile);
  void stayOnFibers(const std::string &reason);

  Function &function;
  std::unique_ptr<SimdKernel> code;
  std::atomic<const SimdKernel *> published = nullptr;
  std::atomic<bool> decided = false;

  alignas(cpu::kCacheLine) std::atomic<float> cost = 0;
  std::atomic<Nanoseconds> fiberTime = 0;
};

} // namespace cucc::runtime
