// The slow path of SIMD code's collectives, for lanes that reach a collective at different places
// or times.
#include "runtime-cpu/engine/Collectives.h"

#include "cucc/abi/simd.h"

using namespace cucc;
using namespace cucc::runtime;

void __cucc_join_meeting(jit::WarpMeeting *meeting, uint32_t lane, uint32_t kind, uint32_t mask,
                         uint64_t value) {
  meeting->lanes.kinds[lane] = static_cast<cucc::abi::Suspension>(kind);
  meeting->lanes.masks[lane] = mask;
  meeting->lanes.values[lane] = value;
  meeting->waiting |= 1U << lane;
}

int64_t __cucc_poll_meeting(jit::WarpMeeting *meeting, uint32_t lane, uint32_t live) {
  cucc::abi::Suspensions &lanes = meeting->lanes;
  if (meeting->waiting >> lane & 1) {
    const uint32_t group = partnersOf(lane, lanes, meeting->waiting, live);
    if (lanes.masks[lane] & live & ~group)
      return -1;
    computeResults(lanes, lanes.kinds[lane], group);
    meeting->waiting &= ~group;
  }
  return static_cast<uint32_t>(lanes.values[lane]);
}
