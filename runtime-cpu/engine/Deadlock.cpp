// Explains a block in which no thread can run: what one thread waits for, and where a thread that
// it needs is waiting instead.

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/sanitizer/Checker.h"
#include "runtime-cpu/support/Error.h"

namespace cucc::runtime {

Places Lanes::placesOf(Lane &lane) const {
  if (block.checker)
    return sanitizer::placesOf(block.checker->siteOf(lane.rank));
  return (&lane == __cucc_thread ? Trace::here() : lane.fiber.trace()).places();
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

  const Places here = placesOf(*stuck), there = absent ? placesOf(*absent) : Places();
  __cucc_thread = stuck;
  if (block.checker && sanitizer::isOn(sanitizer::kDeadlock)) {
    sanitizer::reportAlways(sanitizer::kDeadlock, [&](sanitizer::Report &report) {
      report.say("Barrier error detected: deadlock: " + what);
      report.blame("at", here);
      report.sayThread(stuck->rank);
      report.blame("while another waits at", there);
      if (absent)
        report.sayThread(absent->rank);
    });
    block.failSilently(cudaErrorLaunchFailure);
  }
  what += atLine(here);
  if (absent)
    what += "; thread " + triple(absent->index) + " waits" +
            (atLine(there).empty() ? " elsewhere" : atLine(there));
  block.fail(cudaErrorLaunchFailure, "deadlock: " + what, Block::Where::Said);
}

} // namespace cucc::runtime
