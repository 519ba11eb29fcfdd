// Tells cucc-gdb where a block keeps its threads. The debugger reads these words in this order.

#include "runtime-cpu/engine/Block.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace cucc::runtime {

struct DebugLayout {
  uint32_t lanesInBlock = offsetof(Block, lanes);
  uint32_t laneBytes = sizeof(Lanes::Lane);
  uint32_t stackInLane = offsetof(Lanes::Lane, fiber.stack.bottom);
  uint32_t contextInLane = offsetof(Lanes::Lane, fiber.context);
  uint32_t warpsInLanes = offsetof(Lanes, warps);
  uint32_t warpBytes = sizeof(Lanes::Warp);
  uint32_t liveInWarp = offsetof(Lanes::Warp, live);
  uint32_t runnableInWarp = offsetof(Lanes::Warp, runnable);
  uint32_t convergingInWarp = offsetof(Lanes::Warp, converging);
  uint32_t inCollectiveInWarp = offsetof(Lanes::Warp, inCollective);
  uint32_t spinningInWarp = offsetof(Lanes::Warp, spinning);
};

extern "C" constexpr DebugLayout __cucc_debug_layout{};

} // namespace cucc::runtime
