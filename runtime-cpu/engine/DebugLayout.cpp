// Tells cucc-gdb where a block keeps its threads. The debugger reads these words in this order.

#include "runtime-cpu/engine/Block.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace cucc::runtime {

struct DebugLayout {
  uint32_t stackfulInBlock = offsetof(Block, stackful);
  uint32_t stacklessInBlock = offsetof(Block, stackless);
  uint32_t fibersInStackful = offsetof(StackfulLanes, fibers); ///< Its first word is the array.
  uint32_t fiberBytes = sizeof(Fiber);
  uint32_t contextInFiber = offsetof(Fiber, context);
  uint32_t runningWarpInLanes = offsetof(Warps, warp);
  uint32_t warpBytes = sizeof(Warps::Warp);
  uint32_t indexInWarp = offsetof(Warps::Warp, index);
  uint32_t lanesToRunInWarp = offsetof(Warps::Warp, lanesToRun);
  uint32_t kindsInWarp = offsetof(Warps::Warp, suspensions.kinds);
  uint32_t exitKind = uint32_t(abi::Suspension::Exit);
  uint32_t resumePointsInWarp = offsetof(Warps::Warp, resumePoints);
  uint32_t liveInWarp = offsetof(Warps::Warp, live);
  uint32_t unstartedInWarp = offsetof(Warps::Warp, unstarted);
  uint32_t runnableInWarp = offsetof(Warps::Warp, runnable);
  uint32_t convergingInWarp = offsetof(Warps::Warp, converging);
  uint32_t inCollectiveInWarp = offsetof(Warps::Warp, inCollective);
  uint32_t spinningInWarp = offsetof(Warps::Warp, spinning);
};

extern "C" constexpr DebugLayout __cucc_debug_layout{};

} // namespace cucc::runtime
