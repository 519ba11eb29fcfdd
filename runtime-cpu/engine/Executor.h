// Keeps the blocks that are resident on one OS thread. There is only one such block, unless blocks
// wait for each other. Then the thread gives each parked block a turn in rotation, and starts
// another block when none of them makes progress.
#pragma once

#include "runtime-cpu/engine/Backlog.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/DeadlockDetector.h"
#include "runtime-cpu/engine/Pacer.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Signals.h"

#include <memory>

namespace cucc::runtime {

class Executor {
public:
  /// Borrows this thread's executor for a grid, and prepares the thread to run device code.
  class Lease {
  public:
    explicit Lease(Grid &grid);
    Lease(const Lease &) = delete;
    ~Lease();
    Executor *operator->() const { return executor; }

  private:
    const SignalScope signals;
    Executor *executor;
    const ScopedFloatMode floatMode;
  };

  /// Starts `blocks`, and returns when it is time to start more.
  void run(Pacer &pacer, Range blocks, Backlog &backlog);
  /// Returns whether any block was left to finish.
  bool finishParked();
  /// Returns how many stacks and arenas were allocated since the last call.
  size_t allocationsSinceLastCall();

private:
  /// Runs the rest of a batch whose block has paused, in SIMD code from the moment that is
  /// possible.
  Block::Outcome handOver(Block &block, Pacer &pacer, Range batch);
  /// Runs the parked blocks in turn until all have ended or, with `backlog`, until another should
  /// start. A block that ends is replaced at once if fewer than `resident` blocks remain.
  void takeTurns(const Backlog *backlog, size_t resident);
  /// Gives each parked block a turn, and returns the most progress that any made.
  Block::Progress runRound();
  /// Reserves room for another block, if the backlog has any and fewer than `limit` blocks are
  /// resident.
  bool admit(const Backlog *backlog, uint64_t limit);
  bool admitIfStuck(const Backlog *backlog);
  void setStuck(bool isStuck);
  void watchForDeadlock(const Backlog *backlog, DeadlockDetector &detector);
  void retire(size_t index, Block::Outcome outcome);

  Grid *grid = nullptr;
  StackPool stacks;
  std::vector<std::unique_ptr<Block>> blocks; ///< The parked blocks come first.
  size_t parked = 0, admitted = 0, lastAllocationCount = 0;
  bool stuck = false;
  uint64_t credit = 0; ///< Turns taken while stuck earn credit, which pays for admitting blocks.
  std::unique_ptr<Executor> nested; ///< Runs the launches that a running kernel waits for.
};

} // namespace cucc::runtime
