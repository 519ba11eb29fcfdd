// The engine's inputs: the size of a launch, and the code of its kernel.
//
// The engine does not know how code is registered, compiled or chosen. It asks a LaunchedKernel for
// the best code before each batch of blocks, and tells it how long the batches took.
// module/RunLaunch.cpp implements that interface with the JIT.
#pragma once

#include "cucc/abi/jit.h"
#include "runtime-cpu/device/KernelInfo.h"
#include "runtime-cpu/engine/Contention.h"
#include "runtime-cpu/support/Trace.h"

namespace cucc::runtime {

inline uint64_t volume(abi::Dim3 size) { return uint64_t(size.x) * size.y * size.z; }

struct LaunchConfig {
  abi::Dim3 grid, block;
  uint32_t sharedBytes;
  bool cooperative = false;
};

/// Vectorised code, which runs whole blocks.
struct SimdCode {
  jit::Entry entry;
  size_t scratchBytes;
  bool gainsBySoleUse; ///< See SoleUse.h.
};

/// How far a block has got on fibers. Its threads start in the order of their ranks.
struct BlockProgress {
  uint32_t started;
  /// Whether the threads that have started have all ended, and left no arrival at a barrier.
  bool haveAllEnded;
  /// Whether the threads that have started are all at barriers and collectives.
  bool areAllAtWaits = false;
  uint64_t block = 0; ///< Its linear index.
  bool isFirstInBatch = false;
  uint64_t laterInBatch = 0;
};

/// The code for a batch of blocks, which is null for fibers. If the first block has begun on
/// fibers, it either starts again, or `finisher` runs its threads from `firstRank` on.
struct Handover {
  const SimdCode *code = nullptr, *finisher = nullptr;
  uint32_t firstRank = 0;
};

/// The engine's measurements of a kernel at one block size, kept for the kernel's next launch.
class KernelTimings {
public:
  /// The nanoseconds that a block took in the last launch, or 0 if that is not known.
  float blockCost() const { return cost.load(std::memory_order_relaxed); }
  void setBlockCost(float nanoseconds) { cost.store(nanoseconds, std::memory_order_relaxed); }

  alignas(cpu::kCacheLine) Contention contention;

private:
  alignas(cpu::kCacheLine) std::atomic<float> cost = 0;
};

class LaunchedKernel {
public:
  /// Returns the best SIMD code so far, or null if blocks run on fibers.
  virtual const SimdCode *bestCode() const = 0;
  /// Whether it is worth calling `account` for time spent in `code`.
  virtual bool mayImproveOn(const SimdCode *code) const = 0;
  /// Reports time spent in `code`, and the nanoseconds that the rest of the launch is expected to
  /// take. It may wait for the compiler. Returns the best code.
  virtual const SimdCode *account(const SimdCode *code, Nanoseconds spent, double expected) = 0;
  /// Returns code that may take over a block from fibers, if there is any. bestCode() must not be
  /// null. The times are those of the running blocks alone. It may wait for the compiler.
  virtual Handover takeOver(const BlockProgress &progress, Nanoseconds spent, double expected) = 0;

  /// Whether the memory that `code` would update plainly is out of the host's reach.
  virtual bool updatesOnlyDeviceMemory(const SimdCode & /*code*/) const { return false; }

  /// How many blocks of the launch this device claims to hold at once.
  virtual uint64_t advertisedResidency() const = 0;
  /// How many blocks a real GPU holds at once, if that is more. Programs may rely on this number
  /// without querying the device.
  virtual uint64_t realResidency() const = 0;
  /// Finds the source lines of a thread that has failed.
  virtual SourceLocations locationsOf(const Trace &trace) const = 0;

  const abi::Kernel &record;
  /// Instrumented code, which takes the place of the record's entry and of SIMD code. It is usually
  /// null.
  const KernelEntry checkedEntry;
  KernelTimings &timings;

protected:
  LaunchedKernel(const abi::Kernel &record, KernelEntry checkedEntry, KernelTimings &timings)
      : record(record), checkedEntry(checkedEntry), timings(timings) {}
  ~LaunchedKernel() = default;
};

} // namespace cucc::runtime
