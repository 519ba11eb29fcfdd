// The slow path of SIMD code's collectives, for lanes that reach a collective at different places
// or times.
#include "runtime-cpu/engine/Collectives.h"

using namespace cucc;
using namespace cucc::runtime;

void __cucc_join_meeting(jit::WarpMeeting *meeting, uint32_t lane, Collective kind, uint32_t mask,
                         uint64_t value) {
  meeting->lanes[lane] = {value, mask, kind};
  meeting->waiting |= 1U << lane;
}

int64_t __cucc_poll_meeting(jit::WarpMeeting *meeting, uint32_t lane, uint32_t live) {
  const jit::WarpMeeting::Lane &own = meeting->lanes[lane];
  if (meeting->waiting >> lane & 1) {
    const uint32_t group = partnersOf(own, meeting->lanes, meeting->waiting, live);
    if (own.mask & live & ~group)
      return -1;
    computeResults(meeting->lanes, own.kind, group);
    meeting->waiting &= ~group;
  }
  return static_cast<uint32_t>(own.value);
}
