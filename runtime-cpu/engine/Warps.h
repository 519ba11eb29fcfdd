// Schedules the threads of a block that runs on fibers. The classes derived from this one run them.
//
// One warp runs until none of its lanes can. Only then does the scheduler look at what they wait
// for, and release the first that applies: collectives that all their lanes have reached, the
// earliest convergence point, or a barrier. When no warp can run, the block is parked, and then the
// spinning lanes get another turn. If no lane spins, the block is deadlocked.
#pragma once

#include "cucc/abi/stackless.h"
#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/matrix/LaneSlots.h"
#include "runtime-cpu/schedule/ScheduleRng.h"

#include <array>
#include <memory>
#include <vector>

namespace cucc::runtime {

class Block;

class Warps {
protected:
  /// One bit for each lane of a warp, or for each warp of a block.
  using Set = uint32_t;

  struct Arrival {
    uint32_t barrier;
    uint32_t threads; ///< 0 stands for all threads that have not exited.
    bool waits;
  };
  struct alignas(cpu::kCacheLine) Warp : abi::Warp {
    Set live, unstarted, runnable, inCollective, converging, atBarrier, spinning;
    Set voting; ///< The lanes that want to know how many threads passed a true predicate.
    Arrival arrival;
    uint32_t index;
  };

  explicit Warps(Block &block) : block(block) {}
  ~Warps() = default;

  /// Prepares for blocks of the size that the Block now has. Throws std::bad_alloc.
  void reshape();
  void startBlock();
  /// Notes that `group`, of the running warp, has stopped at `kind` and left its arguments.
  void suspend(abi::Suspension kind, Set group);
  /// Makes a warp with runnable lanes the running one. Returns false when every thread has exited.
  bool findRunnable();
  BlockProgress progress() const;
  /// No lane may be running: each has ended, has not started, or has said what it waits for.
  void pauseAtWait();
  /// Fails with the thread of `rank`, which has started.
  [[noreturn]] void failAt(uint32_t rank, cudaError_t error, std::string what);
  virtual Trace traceOf(uint32_t rank) = 0;

  Block &block;
  Warp *warp = nullptr; ///< The running warp.
  std::vector<abi::Thread> threads;
  std::vector<Warp> warps;
  std::optional<ScheduleRng> rng; ///< Set if warps run in a shuffled order.

private:
  friend struct DebugLayout;

  /// PTX has 16 named barriers. Cooperative groups use the higher numbers for tiles of several
  /// warps.
  static constexpr uint32_t kNamedBarriers = 48, kGridBarrier = kNamedBarriers;

  struct Barrier {
    uint32_t arrivals, threads, votes;
    Set waiting;
  };

  Arrival namedArrival(Set group, bool waits);
  void noteSpin(Set group, abi::Suspension kind);
  void selectNext();
  void settleWarp();
  void completeCollectives();
  void completeMatrixSteps(Set group);
  void releaseEarliestPoint();
  void arriveAtBarrier();
  void releaseIfComplete(uint32_t id);
  void releaseSpinners();
  BlockObserver::Waiter describe(uint32_t rank);
  [[noreturn]] void reportDeadlock();

  Set liveWarps = 0, runnableWarps = 0;
  /// A bit for each barrier at which a warp has arrived. The other barriers hold stale counts.
  uint64_t openBarriers = 0;
  bool someSpinnerWaits = false;
  abi::Dim3 shape{};
  std::unique_ptr<LaneSlots> matrixSlots; ///< This is allocated on first use.
  std::array<Barrier, kNamedBarriers + 1> barriers{};
};

[[gnu::always_inline]] inline void Warps::suspend(abi::Suspension kind, Set group) {
  using enum abi::Suspension;
  switch (kind) {
  case Exit:
    warp->live &= ~group;
    return;
  case SyncBlockCount:
    warp->voting |= group;
    [[fallthrough]];
  case SyncBlock:
    warp->arrival = {0, 0, true};
    break;
  case BarrierSync:
    warp->voting |= group;
    [[fallthrough]];
  case BarrierArrive:
    warp->arrival = namedArrival(group, kind == BarrierSync);
    break;
  case SyncGrid:
    warp->arrival = {kGridBarrier, 0, true};
    break;
  // A shuffled schedule skips race repairs. The lowest runnable lane runs next, which is this one.
  case ConvergeForRace:
    (rng ? warp->runnable : warp->converging) |= group;
    return;
  case CatchUp:
    (rng ? warp->runnable : warp->spinning) |= group;
    return;
  case Converge:
    warp->converging |= group;
    return;
  case Spin:
  case Wait:
    return noteSpin(group, kind);
  default:
    warp->inCollective |= group;
    return;
  }
  warp->atBarrier |= group;
}

} // namespace cucc::runtime
