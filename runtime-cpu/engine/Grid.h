// Runs a launch: decides how many threads it is worth, hands out its blocks in batches sized by
// their measured cost, and changes engine between batches.
#pragma once

#include "runtime-cpu/engine/Children.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/engine/Residency.h"
#include "runtime-cpu/engine/TimeLimit.h"
#include "runtime-cpu/schedule/Shuffle.h"
#include "runtime-cpu/schedule/Team.h"

namespace cucc::runtime {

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

class Grid {
public:
  /// Runs one launch, whose `parameters` must be aligned. Returns the work that its threads
  /// submitted.
  static std::vector<ChildWork> run(Context &context, const LaunchConfig &launch,
                                    LaunchedKernel &kernel, const void *parameters);

  bool hasFailed() const;
  bool isOverdue() const { return timeLimit.hasPassed(); }
  /// Reports `what`, unless that is empty or the context has failed before.
  void fail(cudaError_t error, const std::string &what);

  /// Reports, once, that it has waited long for what may never come.
  void reportLongWait();
  /// How many blocks each thread should hold at once, if they must all be resident.
  uint64_t fairShare() const;

  Context &context;
  const LaunchConfig launch;
  LaunchedKernel &kernel;
  const void *const parameters;
  const uint64_t blocks;
  const size_t stackBytes; ///< For one thread.
  /// Its blocks are likely to wait for each other, so they start one at a time and in order.
  const bool blocksLikelyWait;
  const bool blocksMayStall; ///< However rarely.
  Residency residency;
  /// Set when its waits can never end, so that a thread that waits reports where.
  std::atomic<const char *> deadlock = nullptr;
  GridBarrier barrier;
  Children children;
  uint64_t workspace = 0; ///< For the barrier in PTX from nvcc.
  /// If the schedule is shuffled. The blocks then run one at a time, on one thread.
  const std::optional<Dice> dice = Dice::next();

private:
  Grid(Context &context, const LaunchConfig &launch, LaunchedKernel &kernel,
       const void *parameters);

  void runBlocks();
  void runShuffled();
  Range shuffled(Range block) const;
  // These three update `cost`.
  /// Returns whether another thread came to help.
  bool runOn(unsigned threads, Range range, float &cost);
  void sampleContention(unsigned threads, float &cost);
  void runMindingContention(float &cost);
  /// Returns the cost of a block, as far as this thread could measure it.
  float work(Chunks &chunks, float cost) noexcept;
  float workInBatches(Chunks &chunks, float cost);

  const TimeLimit timeLimit;
  /// The blocks that have not been passed to runOn(). During that call, only a Backlog takes them.
  Range rest{0, blocks};
  SpinLock restMutex;
  std::atomic<bool> hasReportedWait = false;
};

} // namespace cucc::runtime
