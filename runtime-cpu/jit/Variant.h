// A kernel at one block shape, and the choice of engine for it.
//
// A cached SIMD kernel is used at once. Otherwise the kernel runs on fibers until the time that it
// has spent there, plus the rest of the running launch, exceeds the predicted time to compile it.
#pragma once

#include "runtime-cpu/jit/Specialiser.h"

#include <memory>

namespace cucc::runtime {

class Variant : public KernelTimings {
public:
  /// A kernel's variants share `fallbackReported`, so that its fallback to fibers is reported only
  /// once.
  Variant(const KernelInfo &function, Units units, const LaunchShape &shape,
          std::atomic<bool> &fallbackReported);

  /// Returns null while the kernel runs on fibers.
  const SimdKernel *simd() const { return published.load(std::memory_order_acquire); }
  const char *whyOnFibers() const { return reasonForFibers; }
  /// Adds time spent on fibers. `expected` is the work that is left in the launch, in nanoseconds.
  /// One caller may wait for the JIT, while the others go on.
  const SimdKernel *simdIfWorthwhile(Nanoseconds spent, double expected);
  /// Compiles ahead of a kernel's first launch if that launch has few blocks and much data, since a
  /// running block cannot change its engine.
  void anticipate(const void *parameters, uint64_t blocks);

  alignas(cpu::kCacheLine) const LaunchShape shape;
  std::unique_ptr<Variant> next; ///< The next variant of the same kernel.
  /// This is set before simd() is, if the kernel can gain from specialising.
  std::optional<Specialiser> specialiser;

private:
  void install(const Compiled &compiled);
  void stayOnFibers(const std::string &reason);

  const KernelInfo &function;
  std::atomic<bool> &fallbackReported;
  const Units units;
  const KernelRequest general{function.kernel, units, shape};
  Compilation compilation;
  std::unique_ptr<SimdKernel> code;
  std::atomic<const SimdKernel *> published = nullptr;
  std::atomic<bool> decided = false;
  std::string compileError;
  std::atomic<const char *> reasonForFibers = "too short to be worth compiling";

  alignas(cpu::kCacheLine) std::atomic<Nanoseconds> fiberTime = 0;
};

/// The best code for one launch, which may get better while it runs. Null stands for fibers.
class CodeChoice {
public:
  CodeChoice(Variant &variant, const void *parameters, uint64_t blocks);

  const SimdKernel *current() const;
  bool mayImproveOn(const SimdCode *code) const;
  /// Adds time spent in `code`, compiles better code if that is now worthwhile, and returns the
  /// best.
  const SimdKernel *account(const SimdCode *code, Nanoseconds spent, double expected);

private:
  void seekVersion();

  Variant &variant;
  const void *parameters;
  std::atomic<bool> sought = false;
  std::shared_ptr<Specialiser::Version> owned;
  std::atomic<Specialiser::Version *> version = nullptr;
};

} // namespace cucc::runtime
