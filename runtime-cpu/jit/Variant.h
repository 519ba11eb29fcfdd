// A kernel at one block shape, and the choice of engine for it.
//
// A cached SIMD kernel is used at once. Otherwise the kernel runs on fibers until the time that it
// has cost there, with what the running launch still will, exceeds the time to compile it.
#pragma once

#include "runtime-cpu/jit/Specialiser.h"

#include <memory>

namespace cucc::runtime {

class Variant : public KernelTimings {
public:
  /// A kernel's variants share `fallbackReported`, so that it is reported once as left on fibers.
  Variant(const KernelInfo &function, Units units, const Shape &shape,
          std::atomic<bool> &fallbackReported);

  /// Null while the kernel runs on fibers.
  const SimdKernel *simd() const { return published.load(std::memory_order_acquire); }
  const char *whyOnFibers() const { return reasonForFibers; }
  /// Adds time spent on fibers. One caller may wait for the compiler, while the others go on.
  const SimdKernel *simdIfWorthwhile(Nanoseconds spent, double expected);
  /// A block cannot change engine, so a first launch of a few blocks over much data compiles first.
  void anticipate(const void *parameters, uint64_t blocks);

  alignas(cpu::kCacheLine) const Shape shape;
  std::unique_ptr<Variant> next; ///< Of the same function.
  /// Set before simd() is, if the kernel has any use for it.
  std::optional<Specialiser> specialiser;

private:
  void install(const Compiled &compiled);
  void stayOnFibers(const std::string &reason);

  const KernelInfo &function;
  std::atomic<bool> &fallbackReported;
  const Units units;
  Compilation compilation;
  std::unique_ptr<SimdKernel> code;
  std::atomic<const SimdKernel *> published = nullptr;
  std::atomic<bool> decided = false;
  std::string refusal;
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
  void seekCandidate();

  Variant &variant;
  const void *parameters;
  std::atomic<bool> sought = false;
  std::shared_ptr<Specialiser::Candidate> owned;
  std::atomic<Specialiser::Candidate *> candidate = nullptr;
};

} // namespace cucc::runtime
