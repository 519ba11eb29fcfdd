// Which of a block's accesses to shared memory are ordered before which, on any schedule.
//
// Time advances at every synchronisation. A barrier for the whole block begins an epoch, and orders
// all that came before. A collective of a whole warp does the same for that warp. Only the rest
// needs vector clocks: some lanes, named barriers, and flags and locks in memory.
#pragma once

#include "cucc/abi/objects.h"

#include <array>
#include <memory>
#include <vector>

namespace cucc::runtime::sanitizer {

using Time = uint32_t;

class Ordering {
public:
  /// For each thread, the time before which its accesses are known. Empty if none is.
  using Clock = std::vector<Time>;

  /// Whether what `earlier` did at `time` comes before what `later` does now.
  bool precedes(uint32_t earlier, Time time, uint32_t later) const {
    return time < epochStart || earlier == later ||
           ((earlier ^ later) < abi::kWarpSize && time < warpMet[later / abi::kWarpSize]) ||
           (anyKnown && known[later] && time < (*known[later])[earlier]);
  }

  void startBlock(uint32_t threadCount);
  void startEpoch();
  /// The `lanes` of a warp order their accesses among themselves.
  void meet(uint32_t warp, uint32_t lanes);
  /// Adds what the `lanes` of a warp have done or know of to the clock that `channel` stands for:
  /// an address, or the number of a barrier.
  void release(uintptr_t channel, uint32_t warp, uint32_t lanes);
  void acquire(uintptr_t channel, uint32_t warp, uint32_t lanes);

  Time now = 1, epochStart = 1;
  /// Whether there is an access in this epoch to be ordered.
  bool anyAccess = false;

private:
  /// Channels share these, which can only hide a race.
  static constexpr size_t kChannels = 509;

  struct Channel {
    Clock clock;
    Time changed = 0;
  };

  uint32_t existingLanes(uint32_t warp) const;
  void publish(Clock &clock, uint32_t warp, uint32_t lanes);
  void learn(const Clock &clock, uint32_t warp, uint32_t lanes);

  uint32_t threads = 0;
  std::array<Time, 32> warpMet{};
  bool anyKnown = false;
  std::vector<std::shared_ptr<const Clock>> known; ///< By thread.
  std::vector<Time> lastLearnt;                    ///< The change that each last acquired.
  std::array<Channel, kChannels> channels;
};

} // namespace cucc::runtime::sanitizer
