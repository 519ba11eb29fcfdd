// The blocks that one OS thread holds. There is one, unless blocks wait for each other: then the
// thread takes turns among those that have stalled, and starts another when they get nowhere.
#pragma once

#include "runtime-cpu/engine/Backlog.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Standstill.h"
#include "runtime-cpu/support/Signals.h"

#include <memory>

namespace cucc::runtime {

class Executor {
public:
  /// This thread's executor, set up for a grid.
  class Lease {
  public:
    explicit Lease(Grid &grid);
    Lease(const Lease &) = delete;
    ~Lease();
    Executor *operator->() const { return executor; }

  private:
    const SignalScope signals;
    Executor *executor;
    cpu::FloatMode callerMode;
  };

  /// Starts `blocks`, and returns when it is time to start more.
  void run(const SimdCode *simd, Range blocks, Backlog &backlog);
  /// Returns whether any block was left to finish.
  bool finishStalled();
  /// Whether memory has been set up since the last call.
  bool takeWasCold();

private:
  /// Runs the stalled blocks in turn until all have ended or, with `backlog`, until another should
  /// start. A block that ends is replaced at once while fewer than `resident` are left.
  void takeTurns(const Backlog *backlog, size_t resident);
  /// Gives each stalled block a turn, and returns the most that any did.
  Block::Progress runRound();
  /// Takes a place for another block, if the grid has fewer than `limit` resident ones.
  bool admit(const Backlog *backlog, uint64_t limit);
  bool admitIfStarved(const Backlog *backlog);
  void setStarved(bool isStarved);
  void watchForDeadlock(const Backlog *backlog, Standstill &standstill);
  void retire(size_t index, Block::Outcome outcome);

  Grid *grid = nullptr;
  StackPool stacks;
  std::vector<std::unique_ptr<Block>> blocks; ///< The stalled ones come first.
  size_t stalled = 0, admitted = 0, warmSize = 0;
  bool starved = false;
  uint64_t credit = 0;              ///< Towards new blocks, for the turns taken while starved.
  std::unique_ptr<Executor> nested; ///< For the launches that a running kernel waits for.
};

} // namespace cucc::runtime
