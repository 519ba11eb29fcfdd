// A kernel at one block shape, and the choice of engine for it.
//
// A cached SIMD kernel is used at once. Otherwise the kernel runs on fibers until compiling it is
// worthwhile (Compilation.h). The cache keeps a tally of that time, so that a kernel which many
// short processes use is compiled too.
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
  const char *whyOnFibers() const;
  /// Adds time spent on fibers. `expected` is the work that is left in the launch, in nanoseconds.
  /// It may wait for the JIT.
  const SimdKernel *simdIfWorthwhile(Nanoseconds spent, double expected);
  /// See LaunchedKernel::takeOver.
  Handover takeOver(const BlockProgress &progress, const SimdKernel &best, Nanoseconds spent,
                    double expected);
  /// Compiles ahead of a launch whose loops look long, if its blocks could not be taken over.
  void anticipate(const void *parameters, abi::Dim3 grid);

  alignas(cpu::kCacheLine) const LaunchShape shape;
  std::unique_ptr<Variant> next; ///< The next variant of the same kernel.
  /// This is set before simd() is, if the kernel can gain from specialising.
  std::optional<Specialiser> specialiser;

private:
  void install(const Compiled &compiled);
  void installFinisher(const Compiled &compiled);
  void stayOnFibers(const std::string &reason);

  const KernelInfo &function;
  std::atomic<bool> &fallbackReported;
  const Units units;
  const KernelRequest general{function.kernel, units, shape};
  const KernelRequest finishing{function.kernel, units, shape, {}, true};
  std::unique_ptr<SimdKernel> code;
  std::atomic<const SimdKernel *> published = nullptr;
  std::atomic<bool> decided = false;
  std::string compileError;
  std::atomic<const char *> reasonForFibers = nullptr; ///< It is set once the reason is final.
  /// Code that finishes a block whose first threads have ended on fibers.
  std::unique_ptr<SimdKernel> finisher;
  std::atomic<const SimdKernel *> publishedFinisher = nullptr;
  std::optional<Compilation> finisherCompilation;
  std::once_flag finisherSought;

  alignas(cpu::kCacheLine) Compilation compilation;
  std::atomic<Nanoseconds> recorded = 0; ///< The time on fibers that the cache knows of.
};

/// The best code for one launch, which may get better while it runs. Null stands for fibers.
class CodeChoice {
public:
  CodeChoice(Variant &variant, const void *parameters, abi::Dim3 grid);

  const SimdKernel *current() const;
  bool mayImproveOn(const SimdCode *code) const;
  /// Adds time spent in `code`, compiles better code if that is now worthwhile, and returns the
  /// best.
  const SimdKernel *account(const SimdCode *code, Nanoseconds spent, double expected);
  Handover takeOver(const BlockProgress &progress, Nanoseconds spent, double expected) {
    return variant.takeOver(progress, *current(), spent, expected);
  }

private:
  void seekVersion();

  Variant &variant;
  const void *parameters;
  std::atomic<bool> sought = false;
  std::shared_ptr<Specialiser::Version> owned;
  std::atomic<Specialiser::Version *> version = nullptr;
};

} // namespace cucc::runtime
