#include "runtime-cpu/sanitizer/Ordering.h"

#include "runtime-cpu/support/Bits.h"

#include <utility>

namespace cucc::runtime::sanitizer {

static void join(Ordering::Clock &clock, const Ordering::Clock &other) {
  std::ranges::transform(clock, other, clock.begin(),
                         [](Time a, Time b) { return std::max(a, b); });
}

void Ordering::startBlock(uint32_t threadCount) {
  threads = threadCount;
  known.resize(threads);
  lastLearnt.resize(threads);
  startEpoch();
}

void Ordering::startEpoch() {
  epochStart = ++now;
  anyAccess = false;
  if (std::exchange(anyKnown, false))
    std::ranges::fill(known, nullptr);
}

uint32_t Ordering::existingLanes(uint32_t warp) const {
  return ~0U >> (abi::kWarpSize - std::min(threads - warp * abi::kWarpSize, abi::kWarpSize));
}

void Ordering::publish(Clock &clock, uint32_t warp, uint32_t lanes) {
  const uint32_t first = warp * abi::kWarpSize;
  const Clock *last = nullptr;
  ++now;
  forEachBit(existingLanes(warp), [&](unsigned lane) {
    const bool isOwn = lanes >> lane & 1;
    if (const Clock *other = known[first + lane].get(); isOwn && other && other != last) {
      join(clock, *other);
      last = other;
    }
    clock[first + lane] = std::max(clock[first + lane], isOwn ? now : lastWarpSync[warp]);
  });
}

void Ordering::synchronise(uint32_t warp, uint32_t lanes) {
  if (!anyAccess)
    return;
  if (!(existingLanes(warp) & ~lanes)) {
    lastWarpSync[warp] = ++now;
    const std::span own(&known[warp * abi::kWarpSize], std::popcount(existingLanes(warp)));
    if (!anyKnown || std::ranges::adjacent_find(own, std::not_equal_to()) == own.end())
      return;
  }
  Clock clock(threads);
  publish(clock, warp, lanes);
  const auto shared = std::make_shared<const Clock>(std::move(clock));
  forEachBit(lanes & existingLanes(warp),
             [&](unsigned lane) { known[warp * abi::kWarpSize + lane] = shared; });
  anyKnown = true;
}

void Ordering::release(uintptr_t channel, uint32_t warp, uint32_t lanes) {
  if (!anyAccess)
    return;
  auto &[clock, changed] = channels[channel % kChannels];
  if (changed <= epochStart)
    clock.assign(threads, 0);
  publish(clock, warp, lanes);
  changed = now;
}

void Ordering::acquire(uintptr_t channel, uint32_t warp, uint32_t lanes) {
  const auto &[clock, changed] = channels[channel % kChannels];
  if (changed <= epochStart)
    return;
  // A thread that polls would otherwise copy the same clock again and again.
  if (std::has_single_bit(lanes) &&
      std::exchange(lastLearnt[warp * abi::kWarpSize + std::countr_zero(lanes)], changed) ==
          changed)
    return;
  // Lanes that shared a clock before the acquire also share the joined clock, which saves copies.
  std::shared_ptr<const Clock> before, after;
  forEachBit(lanes & existingLanes(warp), [&](unsigned lane) {
    std::shared_ptr<const Clock> &own = known[warp * abi::kWarpSize + lane];
    if (!after || own != before) {
      Clock joined = clock;
      before = own;
      if (own)
        join(joined, *own);
      after = std::make_shared<const Clock>(std::move(joined));
    }
    own = after;
  });
  anyKnown = true;
}

} // namespace cucc::runtime::sanitizer
