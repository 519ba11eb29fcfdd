// Explains a block in which no thread can run: what one thread waits for, and where a thread that
// it needs is waiting instead.

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Error.h"

namespace cucc::runtime {

BlockObserver::Waiter Lanes::describe(Lane &lane) const {
  if (block.observer)
    return {lane.rank, block.observer->locationsOfThread(lane.rank)};
  return {lane.rank, block.grid->kernel.locationsOf(&lane == __cucc_thread ? Trace::here()
                                                                           : lane.fiber.trace())};
}

void Lanes::reportDeadlock() {
  const std::span live(warps.begin(), std::bit_width(liveWarps));
  const auto firstOf = [&](const Warp &holder, Set set) {
    return &lanes[(&holder - warps.data()) * abi::kWarpSize + std::countr_zero(set)];
  };
  Lane *stuck, *absent = nullptr;
  std::string what;
  if (const auto split = std::ranges::find_if(live, &Warp::inCollective); split != live.end()) {
    stuck = firstOf(*split, split->inCollective);
    what =
        format("not every lane in the mask 0x%08x reaches the same warp collective", stuck->mask);
    for (Set named = stuck->mask & split->live; named && !absent; named &= named - 1)
      if (Lane *lane = firstOf(*split, named); !(split->inCollective & bitOf(*lane)) ||
                                               lane->kind != stuck->kind ||
                                               (lane->mask ^ stuck->mask) & split->live)
        absent = lane;
  } else {
    const Warp &first = warps[std::countr_zero(liveWarps)];
    stuck = firstOf(first, first.live);
    what = format("too few threads reach barrier %u", first.arrival.barrier);
    const auto elsewhere = std::ranges::find_if(live, [&](const Warp &other) {
      return other.live && other.arrival.barrier != first.arrival.barrier;
    });
    if (elsewhere != live.end())
      absent = firstOf(*elsewhere, elsewhere->live);
  }

  const BlockObserver::Waiter here = describe(*stuck),
                              there = absent ? describe(*absent) : BlockObserver::Waiter{};
  __cucc_thread = stuck;
  if (block.observer && block.observer->onDeadlock(what, here, absent ? &there : nullptr))
    block.failSilently(cudaErrorLaunchFailure);
  what += atLine(here.locations);
  if (const std::string line = atLine(there.locations); absent)
    what +=
        "; thread " + indexText(absent->index) + " waits" + (line.empty() ? " elsewhere" : line);
  block.fail(cudaErrorLaunchFailure, "deadlock: " + what, Block::Where::InMessage);
}

} // namespace cucc::runtime
