// The happens-before relation between a block's accesses to shared memory, which holds on any
// schedule.
//
// Time advances at every synchronisation. A barrier for the whole block begins a new epoch, and
// orders all earlier accesses before all later ones. A collective of a whole warp does the same
// within that warp. Only the remaining cases need vector clocks: collectives of some lanes, named
// barriers, and flags and locks in memory.
#pragma once

#include "cucc/abi/objects.h"

#include <array>
#include <memory>
#include <vector>

namespace cucc::runtime::sanitizer {

using Time = uint32_t;

class Ordering {
public:
  /// A vector clock: for each thread, the time before which its accesses are known to have
  /// happened.
  using Clock = std::vector<Time>;

  /// Whether an access by thread `earlier` at `time` happens before the current access by thread
  /// `later`.
  bool precedes(uint32_t earlier, Time time, uint32_t later) const {
    return time < epochStart || earlier == later ||
           ((earlier ^ later) < abi::kWarpSize && time < lastWarpSync[later / abi::kWarpSize]) ||
           (anyKnown && known[later] && time < (*known[later])[earlier]);
  }

  void startBlock(uint32_t threadCount);
  void startEpoch();
  /// Records that `lanes` of a warp have synchronised, which orders their earlier accesses before
  /// their later ones.
  void synchronise(uint32_t warp, uint32_t lanes);
  /// release() joins the clocks of `lanes` of a warp into the clock of `channel`, which is an
  /// address or the number of a barrier. acquire() joins the channel's clock into the lanes'
  /// clocks.
  void release(uintptr_t channel, uint32_t warp, uint32_t lanes);
  void acquire(uintptr_t channel, uint32_t warp, uint32_t lanes);

  Time now = 1, epochStart = 1;
  /// Whether this epoch has had an access. Until then there is nothing to order.
  bool anyAccess = false;

private:
  /// Channels are hashed into this many clocks. A collision can hide a race, but cannot invent one.
  static constexpr size_t kChannels = 509;

  struct Channel {
    Clock clock;
    Time changed = 0;
  };

  uint32_t existingLanes(uint32_t warp) const;
  void publish(Clock &clock, uint32_t warp, uint32_t lanes);

  uint32_t threads = 0;
  std::array<Time, 32> lastWarpSync{};
  bool anyKnown = false;
  std::vector<std::shared_ptr<const Clock>> known; ///< Each thread's clock, or null.
  std::vector<Time> lastLearnt; ///< For each thread, the time of the release that it last acquired.
  std::array<Channel, kChannels> channels;
};

} // namespace cucc::runtime::sanitizer
