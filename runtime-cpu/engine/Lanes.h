// Schedules the threads of a block that runs on fibers.
//
// One warp runs until none of its lanes can. Only then does the scheduler look at what they wait
// for, and release the first that applies: collectives that all their lanes have reached, the
// earliest convergence point, or a barrier. When no warp can run, the block is parked, and then the
// spinning lanes get another turn. If no lane spins, the block is deadlocked.
//
// Where possible, a thread starts on the stack of a thread that has ended. So a thread needs its
// own stack and a context switch only if it has to wait.
#pragma once

#include "cucc/abi/objects.h"
#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/engine/Collectives.h"
#include "runtime-cpu/engine/Fiber.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/matrix/LaneSlots.h"
#include "runtime-cpu/schedule/ScheduleRng.h"

#include <array>
#include <memory>
#include <vector>

namespace cucc::runtime {

class Block;

class Lanes {
public:
  /// PTX has 16 named barriers. Cooperative groups use the higher numbers for tiles of several
  /// warps.
  static constexpr uint32_t kNamedBarriers = 48, kGridBarrier = kNamedBarriers;

  struct Arrival {
    uint32_t barrier;
    uint32_t threads; ///< 0 stands for all threads that have not exited.
    bool waits;
  };

  Lanes(Block &block, StackPool &stacks) : block(block), stacks(stacks) {}

  /// Makes `first` the fiber that starts the block, and returns its thread.
  abi::Thread *prepare(Fiber &first);

  // The running thread calls the next functions, which return when it may continue.

  /// Returns how many threads passed a true predicate.
  uint32_t barrier(Arrival arrival, bool predicate);
  uint32_t collective(Collective kind, uint32_t mask, uint64_t value);
  void runMatrixSteps(uint32_t mask, const matrix::Step *steps, uint32_t *slots);
  uint32_t converge(uint32_t point);
  /// Yields to the block's other threads. If `waits` is true, other blocks get a turn too.
  void yield(bool waits);
  [[noreturn]] void exit();
  static Stack currentStack() { return current().fiber.stack; }

private:
  friend struct DebugLayout;

  /// One bit for each lane of a warp, or for each warp of a block.
  using Set = uint32_t;

  struct alignas(64) Lane : abi::Thread {
    Fiber fiber; ///< It has no stack until the thread starts.
    /// The lane's argument while it waits, and then its result.
    uint64_t value;
    uint32_t mask;
    Collective kind;
  };
  struct Warp {
    Set live, runnable, inCollective, converging, atBarrier, spinning;
    Arrival arrival;
    Set predicates;
    uint32_t votes;            ///< The result of the last barrier.
    const matrix::Step *steps; ///< The batch of matrix operations that its lanes wait in.
  };
  struct Barrier {
    uint32_t arrivals, threads, votes;
    Set waiting;
  };

  static Lane &current() { return static_cast<Lane &>(*__cucc_thread); }
  static Set bitOf(const Lane &lane) { return Set(1) << lane.rank % abi::kWarpSize; }

  static void runThreads();
  static void runThreadsAfterExit();
  void startBlock();
  void endThread();
  void suspend(Lane &self);
  void prepareOnNewStack(Lane &lane);
  BlockProgress progress(uint32_t started) const;
  /// No lane may be running: each has ended, has not started, or has said what it waits for.
  void pauseAtWait();

  /// Chooses the next lane to run. Returns null when every thread has exited.
  Lane *pick();
  bool findRunnable();
  void selectNext();
  void settleWarp();
  void completeCollectives();
  void completeMatrixSteps(Set group);
  void releaseEarliestPoint();
  void arriveAtBarrier();
  void releaseIfComplete(uint32_t id);
  void releaseSpinners();
  BlockObserver::Waiter describe(Lane &lane) const;
  [[noreturn]] void reportDeadlock();

  Block &block;
  StackPool &stacks;
  Warp *warp = nullptr;      ///< The running warp.
  Lane *warpLanes = nullptr; ///< The lanes of that warp.
  Set liveWarps = 0, runnableWarps = 0;
  /// A bit for each barrier at which a warp has arrived. The other barriers hold stale counts.
  uint64_t openBarriers = 0;
  bool someSpinnerWaits = false;
  abi::Dim3 shape{};
  std::optional<ScheduleRng> rng; ///< Set if warps run in a shuffled order.
  std::vector<Lane> lanes;
  std::unique_ptr<LaneSlots> matrixSlots; ///< This is allocated on first use.
  std::array<Warp, 32> warps{};
  std::array<Barrier, kNamedBarriers + 1> barriers{};
};

} // namespace cucc::runtime
