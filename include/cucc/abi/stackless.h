// The contract between the runtime and a kernel with the flag kStackless. Objects depend on every
// layout and value here.
//
// Such a kernel's entry runs a whole block. It asks __cucc_next_lanes for some lanes of a warp,
// runs each until it suspends or ends, and asks again. What a thread needs after a suspension is
// kept in the warp's frame, so no thread has a stack of its own.
#ifndef CUCC_STACKLESS_H
#define CUCC_STACKLESS_H

#include "objects.h"
#include "primitives.h"

namespace cucc {
namespace abi {

/// The primitive at which a thread has stopped. The values below SyncWarp are reductions, numbered
/// as in WarpReduction.
enum class Suspension : uint8_t {
  SyncWarp = 8,
  Shuffle,
  Ballot,
  Match,
  RunMatrixSteps,
  SyncBlock,
  SyncBlockCount,
  BarrierSync,
  BarrierArrive,
  SyncGrid,
  Converge,
  ConvergeForRace,
  CatchUp,
  Spin,
  Wait,
  Exit,
};
static_assert(uint32_t(WarpReduction::Xor) < uint32_t(Suspension::SyncWarp), "");

/// Where each lane of a warp has stopped, and with what arguments. A primitive sets only those
/// arguments that it has.
struct Suspensions {
  Suspension kinds[kWarpSize];
  /// A collective's mask, or the number of threads that a named barrier counts.
  uint32_t masks[kWarpSize];
  /// The lower half has a collective's operand, a barrier's number or a convergence point. The
  /// upper half has a shuffle's source lane or a barrier's predicate. A match's value and the
  /// address of matrix slots take both halves. The runtime puts the primitive's result in the lower
  /// half.
  uint64_t values[kWarpSize];
};

struct Warp {
  Suspensions suspensions;
  /// Where each lane goes on, or 0 if it has not started. At the negative of such a point, the lane
  /// only calls __cucc_report_place, if the kernel has line information, and the entry returns.
  int32_t resumePoints[kWarpSize];
  const matrix::Step *matrixSteps; ///< The batch that the lanes wait in.
  Thread *threads;
  char *frame; ///< This is aligned to kFrameAlignment.
  uint32_t lanesToRun;
};
constexpr uint32_t kFrameAlignment = 256;

} // namespace abi
} // namespace cucc

#endif
