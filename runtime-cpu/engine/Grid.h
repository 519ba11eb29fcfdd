// Runs one launch. It decides how many OS threads the launch is worth, hands them its blocks in
// batches that are sized by their measured cost. Pacer.h measures them and chooses their code.
//
// A "cost" here is the nanoseconds that one block takes, or 0 while that is unknown.
#pragma once

#include "runtime-cpu/engine/Children.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/engine/Residency.h"
#include "runtime-cpu/engine/SoleUse.h"
#include "runtime-cpu/engine/TimeLimit.h"
#include "runtime-cpu/schedule/ScheduleRng.h"
#include "runtime-cpu/schedule/Team.h"

namespace cucc::runtime {

class GridBarrier {
public:
  /// Records a block's arrival, and returns the total number of arrivals at which the block may
  /// pass.
  uint64_t arrive(uint64_t blocks) { return alignUp(++arrivals, blocks); }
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
  /// Makes `error` the context's sticky error. Prints `what`, unless it is empty or the context has
  /// already failed.
  void fail(cudaError_t error, const std::string &what);

  /// Warns, once per launch, that the kernel has waited a long time for a write that may never
  /// come.
  void reportLongWait();
  /// Returns how many blocks each OS thread must hold for the whole grid to be resident, or 1 if
  /// the grid need not be resident.
  uint64_t fairShare() const;

  Context &context;
  const LaunchConfig launch;
  LaunchedKernel &kernel;
  const void *const parameters;
  const uint64_t id = ++launches; ///< The value of PTX's %gridid.
  const uint64_t blocks;
  const size_t stackBytes; ///< The size of one CUDA thread's stack.
  /// Whether the blocks are likely to wait for each other. If so, they start one at a time and in
  /// order.
  const bool blocksLikelyWait;
  const bool blocksMayWait; ///< Also covers loops that look like work, but might wait.
  const SimdCode *codeWithSoleUse = nullptr; ///< The code whose atomics may be plain for now.
  Residency residency;
  /// The message for a deadlock, once one is certain. The next thread that waits then reports its
  /// line.
  std::atomic<const char *> deadlock = nullptr;
  GridBarrier barrier;
  Children children;
  uint64_t workspace = 0; ///< PTX from nvcc keeps its grid barrier in this word.
  /// Set if the schedule is shuffled. The blocks then run one at a time, on one thread.
  const std::optional<ScheduleRng> rng = ScheduleRng::next();

private:
  Grid(Context &context, const LaunchConfig &launch, LaunchedKernel &kernel,
       const void *parameters);

  void runBlocks();
  void runShuffled();
  Range shuffled(Range block) const;
  void endSoleUse();
  // The next four functions update `cost`.
  /// Returns whether another thread came to help.
  bool runOn(unsigned threads, Range range, float &cost);
  void runAlone(Range range, float &cost);
  void sampleContention(unsigned threads, float &cost);
  void runMindingContention(float &cost);
  /// Returns the cost of a block, as far as this thread could measure it.
  float work(Chunks &chunks, float cost) noexcept;
  float workInBatches(Chunks &chunks, float cost);

  static inline std::atomic<uint64_t> launches = 0;

  const SharedUse sharedUse;
  std::optional<SoleUse> soleUse;
  const TimeLimit timeLimit;
  /// The blocks that have not been passed to runOn(). During that call, only a Backlog takes them.
  Range rest{0, blocks};
  SpinLock restMutex;
  std::atomic<bool> hasReportedWait = false;
};

} // namespace cucc::runtime
