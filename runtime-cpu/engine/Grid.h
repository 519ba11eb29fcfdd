// Runs a launch: decides how many threads it is worth, hands out its blocks in batches sized by
// their measured cost, and changes engine between batches.
#pragma once

#include "driver_types.h"
#include "runtime-cpu/engine/Residency.h"
#include "runtime-cpu/engine/TimeLimit.h"
#include "runtime-cpu/module/Launch.h"
#include "runtime-cpu/schedule/Shuffle.h"
#include "runtime-cpu/schedule/Team.h"

#include <functional>

namespace cucc::runtime {

struct Activity;
class Block;
class Context;
class Queue;
class Variant;

class GridBarrier {
public:
  /// Returns the round that the block has joined.
  uint64_t arrive(uint64_t blocks) { return (arrivals++ / blocks + 1) * blocks; }
  bool hasPassed(uint64_t round) const { return arrivals >= round; }
  void noteExit() { anyExited = true; }
  bool isAbandoned(uint64_t round) const { return anyExited && !hasPassed(round); }

private:
  std::atomic<uint64_t> arrivals = 0;
  std::atomic<bool> anyExited = false;
};

/// Work that a kernel has submitted. It runs in the order of submission, which satisfies any
/// streams and events that device code can create, and normally after that kernel.
struct ChildWork {
  /// Runs the work, and returns what it submits in turn.
  std::function<std::vector<ChildWork>()> run;
  const Block *parent = nullptr; ///< Only compared, never followed.
};

class Grid {
public:
  /// Runs a launch and all that it launches, unless the context has failed.
  static void runTree(Context &context, const Launch &launch, const char *parameters);
  /// Runs the launch alone. The children are in the order in which they must run.
  static std::vector<ChildWork> run(Context &context, const Launch &launch, const char *parameters);

  void addChild(ChildWork child, cudaStream_t stream);
  /// Finishes the running block's children, for a kernel's own cudaDeviceSynchronize.
  void runChildrenNow();
  /// Starts the children if no block makes progress, since one may be waiting for a child. They run
  /// on another thread, since they may in turn wait for their parent.
  void startChildrenIfStarved();

  bool hasFailed() const;
  bool isOverdue() const { return timeLimit.hasPassed(); }
  /// Reports `what`, unless that is empty or the context has failed before.
  void fail(cudaError_t error, const std::string &what);

  /// Reports, once, that it has waited long for what may never come.
  void reportLongWait();
  /// How many blocks each thread should hold at once, if they must all be resident.
  uint64_t fairShare() const;

  Context &context;
  const Launch launch;
  const void *const parameters;
  const uint64_t blocks;
  /// Takes the place of the kernel's own entry, and of SIMD code, in a launch with checks.
  void (*const checkedEntry)(const void *);
  const size_t stackBytes; ///< For one thread.
  /// Its blocks are likely to wait for each other, so they start one at a time and in order.
  const bool blocksLikelyWait;
  const bool blocksMayStall; ///< However rarely.
  Residency residency;
  /// Set when its waits can never end, so that a thread that waits reports where.
  std::atomic<const char *> deadlock = nullptr;
  GridBarrier barrier;
  uint64_t workspace = 0; ///< For the barrier in PTX from nvcc.
  /// If the schedule is shuffled. The blocks then run one at a time, on one thread.
  const std::optional<Dice> dice = Dice::next();

private:
  Grid(Context &context, const Launch &launch, const void *parameters);

  void runBlocks();
  void runShuffled();
  Range shuffled(Range block) const;
  /// `first` is the code that the launch began with.
  Activity describe(const SimdKernel *first) const;
  // These three update `cost`.
  /// Returns whether another thread came to help.
  bool runOn(unsigned threads, Range range, float &cost);
  void sampleContention(unsigned threads, float &cost);
  void runMindingContention(float &cost);
  /// Returns the cost of a block, as far as this thread could measure it.
  float work(Chunks &chunks, float cost) noexcept;
  float workInBatches(Chunks &chunks, float cost);

  Variant &variant;
  CodeChoice code;
  const TimeLimit timeLimit; ///< Starts after those two, which may compile.
  /// The blocks that have not been passed to runOn(). During that call, only a Backlog takes them.
  Range rest{0, blocks};
  SpinLock restMutex;
  std::atomic<bool> hasReportedWait = false;
  std::mutex childMutex;
  std::vector<ChildWork> children, tailLaunches;
  std::shared_ptr<Queue> earlyChildren; ///< Runs those that were started before the grid ended.
};

} // namespace cucc::runtime
