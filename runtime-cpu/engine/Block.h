// Runs blocks of a grid, one after another, on stacks of its own. A block that can only wait for
// something outside it stalls: it is set aside, whole, and its OS thread turns to another.
#pragma once

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/engine/Lanes.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/schedule/Team.h"

#include <memory>
#include <optional>

namespace cucc::runtime {

class Grid;

/// Moves to the next index in x-major order. Returns false when it wraps around to the first.
inline bool advance(abi::Dim3 &index, const abi::Dim3 &size) {
  if (++index.x < size.x)
    return true;
  index.x = 0;
  if (++index.y < size.y)
    return true;
  index.y = 0;
  if (++index.z < size.z)
    return true;
  index.z = 0;
  return false;
}

/// As "(1,2,0)".
std::string triple(abi::Dim3 index);

class Block : public CallingBlock {
public:
  enum class Outcome { Finished, Stalled, Failed };
  /// Whether threads have only waited idly, have spun in a loop that may be work, or have ended a
  /// wait.
  enum class Progress : uint8_t { None, Unknown, Some };
  /// How to find the line of a failure.
  enum class Where { Call, Signal, Said };

  explicit Block(StackPool &stacks);

  /// Runs the blocks with the linear indices `blocks`, on fibers if `code` is null.
  Outcome start(Grid &owner, const SimdCode *code, Range blocks);
  Outcome resume();
  /// Shortens the batch to end with the block that has stalled. Returns how many blocks it drops.
  uint64_t dropUnstarted();

  // The rest is called by the running block.

  static Block *running() { return static_cast<Block *>(CallingBlock::running()); }

  void stall();
  /// Makes `error` the context's sticky error. `what` is reported, with the thread that ran.
  [[noreturn]] void fail(cudaError_t error, std::string what, Where where = Where::Call);
  [[noreturn]] void failSilently(cudaError_t error);
  /// Ends a launch that has run past CUCC_TIMEOUT.
  [[noreturn]] void timeOut(Where where);
  /// Whether this block runs a second time, only to find which of its threads failed.
  bool isReplay() const { return failure && !simd; }
  abi::Dim3 indexOf(uint32_t rank) const {
    return {rank % size.x, rank / size.x % size.y, rank / size.x / size.y};
  }
  [[noreturn]] void exitThread();
  /// Waits for the other blocks of a cooperative launch.
  void syncGrid();
  /// Where in the source the running thread is.
  Places placesOfThread(Where where) const;
  bool isLocal(const void *pointer) const;
  bool isStackOverflow(const void *address) const;

  Grid *grid = nullptr;
  /// Null unless the kernel runs on fibers and may suspend.
  Lanes *lanes = nullptr;
  /// Null unless it runs instrumented code.
  BlockObserver *observer = nullptr;
  Progress progress = Progress::None; ///< In this turn.

private:
  friend class Lanes;

  /// What SIMD code has met, which cannot tell in which lane.
  struct Failure {
    cudaError_t error;
    std::string what;
  };

  void replay();
  static void runSimd();
  static void runThreadsInTurn();
  bool nextThread();
  /// Moves on by `count` blocks, which lie in one row. Returns false after the last.
  bool nextBlock(uint32_t count = 1);
  [[noreturn]] void finish(Outcome how);
  Stack ownStack(size_t bytes);
  Stack currentStack() const;

  KernelEntry entry = nullptr;
  const void *parameters = nullptr;
  const SimdCode *simd = nullptr;
  uint64_t blocksLeft = 0;
  abi::Thread thread{};
  Outcome outcome = Outcome::Finished;
  Fiber caller, self;
  abi::Thread *resumedThread = nullptr;
  Mapping arena, scratch, stack;
  Lanes laneStorage;
  std::unique_ptr<BlockObserver> observerStorage;
  std::optional<Failure> failure;
};

} // namespace cucc::runtime
