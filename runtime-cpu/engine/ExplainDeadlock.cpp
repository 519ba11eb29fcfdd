// Explains a block in which no thread can run: what one thread waits for, and where a thread that
// it needs is waiting instead.

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Collectives.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Error.h"

namespace cucc::runtime {

BlockObserver::Waiter Warps::describe(uint32_t rank) {
  return {rank, block.observer ? block.observer->locationsOfThread(rank)
                               : block.grid->kernel.locationsOf(traceOf(rank))};
}

void Warps::failAt(uint32_t rank, cudaError_t error, std::string what) {
  // An observer finds the line itself.
  if (!block.observer)
    what += atLine(describe(rank).locations);
  __cucc_thread = &threads[rank];
  block.fail(error, std::move(what), block.observer ? Block::Where::Call : Block::Where::InMessage);
}

void Warps::reportDeadlock() {
  const std::span live(warps.begin(), std::bit_width(liveWarps));
  const auto firstOf = [](const Warp &holder, Set set) {
    return holder.threads + std::countr_zero(set);
  };
  abi::Thread *stuck, *absent = nullptr;
  std::string what;
  if (const auto split = std::ranges::find_if(live, &Warp::inCollective); split != live.end()) {
    const unsigned first = std::countr_zero(split->inCollective);
    const uint32_t mask = split->suspensions.masks[first];
    stuck = firstOf(*split, split->inCollective);
    what = format("not every lane in the mask 0x%08x reaches the same warp collective", mask);
    const Set partners = partnersOf(first, split->suspensions, split->inCollective, split->live);
    if (const Set others = mask & split->live & ~partners)
      absent = firstOf(*split, others);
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

  const BlockObserver::Waiter here = describe(stuck->rank),
                              there = absent ? describe(absent->rank) : BlockObserver::Waiter{};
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
