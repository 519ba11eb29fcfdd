// Runs a batch of a grid's blocks, one after another, on stacks of its own. It runs SIMD code, or
// fibers (Warps.h), or simply each thread to its end.
//
// A block whose threads can only wait for something outside it is parked: it is suspended as a
// whole, and its OS thread turns to another block (Executor.h).
//
// A block on fibers also pauses every few milliseconds, so that SIMD code can take it over.
#pragma once

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/engine/StackfulLanes.h"
#include "runtime-cpu/engine/StacklessLanes.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/schedule/WatchedWork.h"

#include <map>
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

/// Spells an index as "(1,2,0)".
std::string indexText(abi::Dim3 index);

class Block : public CallingBlock {
public:
  enum class Outcome { Finished, Parked, Paused, Failed };
  /// The progress of a block in one turn. Its threads only waited (None), spun in a loop that may
  /// be doing work (Unknown), or got past a wait (Some).
  enum class Progress : uint8_t { None, Unknown, Some };
  /// How the block failed, which decides how to find the source line: by a call to the runtime, by
  /// a signal, or with a message that already has it.
  enum class Where { Call, Signal, InMessage };

  explicit Block(StackPool &stacks);

  /// Runs the blocks with the linear indices `blocks`, on fibers if `how` has no code.
  Outcome start(Grid &owner, Handover how, Range blocks, bool mayPause = false);
  Outcome resume();
  /// Shortens the batch to end with the block that has been parked. Returns how many blocks it
  /// drops.
  uint64_t dropUnstarted();

  // The running block calls the remaining functions.

  static Block *running() { return static_cast<Block *>(CallingBlock::running()); }

  /// Suspends the whole block until its executor gives it another turn.
  void park();
  void noteSpin() { progress = std::max(progress, Progress::Unknown); }
  /// The places at which a block may pause. Each has its own clock, since a block may be taken over
  /// at one kind of place and not at the other.
  enum class Place { BetweenThreads, AtWait };
  bool isPauseDue(Place place) const {
    return WatchedWork::rounds() > roundOfLastPause[size_t(place)];
  }
  bool mayPause() const { return roundOfLastPause[0] != kNeverPauses; }
  void pause(Place place, BlockProgress reached);
  /// Makes `error` the context's sticky error. Prints `what` with the index of the running thread.
  [[noreturn]] void fail(cudaError_t error, std::string what, Where where = Where::Call);
  [[noreturn]] void failSilently(cudaError_t error);
  /// Ends a launch that has run past CUCC_TIMEOUT.
  [[noreturn]] void timeOut(Where where);
  /// Whether this block is running a second time, on fibers, only to find which of its threads
  /// failed.
  bool isReplay() const { return failure && !simd; }
  uint64_t linearIndex() const {
    return index.x + gridSize.x * (index.y + uint64_t(gridSize.y) * index.z);
  }
  abi::Dim3 indexOf(uint32_t rank) const {
    return {rank % size.x, rank / size.x % size.y, rank / size.x / size.y};
  }
  [[noreturn]] void exitThread();
  /// Waits for the other blocks of a cooperative launch.
  void syncGrid();
  /// Returns the call stack of the running thread.
  SourceLocations locationsOfThread(Where where) const;
  /// The error that the running thread's last failed call of the runtime API returned.
  cudaError_t &lastError() { return lastErrors[{linearIndex(), __cucc_thread->rank}]; }
  bool isLocal(const void *pointer) const;
  bool isStackOverflow(const void *address) const;

  Grid *grid = nullptr;
  /// At most one of these is set: the one that runs the block's threads.
  StackfulLanes *stackful = nullptr;
  StacklessLanes *stackless = nullptr;
  /// Null unless the block runs instrumented code.
  BlockObserver *observer = nullptr;
  Progress progress = Progress::None; ///< It is reset at each turn.
  BlockProgress progressAtPause{};

private:
  friend class StackfulLanes;
  friend class StacklessLanes;

  /// A fault in SIMD code, which cannot tell which lane caused it.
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
  const SimdCode *simd = nullptr, *finisher = nullptr;
  uint64_t blocksLeft = 0;
  jit::Thread thread{};
  static constexpr uint64_t kNeverPauses = UINT64_MAX;
  std::array<uint64_t, 2> roundOfLastPause{};
  Outcome outcome = Outcome::Finished;
  Fiber caller, self;
  abi::Thread *resumedThread = nullptr;
  Mapping arena, scratch, stack;
  StackfulLanes stackfulStorage;
  StacklessLanes stacklessStorage;
  std::unique_ptr<BlockObserver> observerStorage;
  std::optional<Failure> failure;
  std::map<std::pair<uint64_t, uint32_t>, cudaError_t> lastErrors; ///< By block and rank.
};

} // namespace cucc::runtime
