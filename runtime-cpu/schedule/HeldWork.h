// CUCC_SCHEDULE=shuffle exposes missing dependencies between streams, by running commands as late
// and as far out of order as CUDA allows. A queue then holds each command until it is released
// here.
//
// A thread that waits releases only the commands that it needs, one at a time, and prefers those
// that were submitted late. A correct program may also wait in ways that the runtime cannot see,
// such as by polling memory. So commands that have been held for long are released too.
#pragma once

#include "runtime-cpu/schedule/Queue.h"

#include <span>

namespace cucc::runtime {

/// Notes the command that is being pushed, which may be a wait for `awaited`.
void holdCommand(Queue &queue, const SyncPoint &awaited);
/// Releases and waits for the commands that `ends` depend on, one at a time.
void runHeldWork(std::span<const SyncPoint> ends);
/// Releases the commands that `end` depends on, without waiting for them.
void releaseHeldWork(const SyncPoint &end);
/// Notes that the program has asked whether `end` is reached. After a few such polls it is
/// released.
void notePoll(const SyncPoint &end);

/// Lives while work runs that cannot be waiting for a held command. Those age slowly meanwhile.
using IndependentWork = Counted<struct IndependentWorkKind>;

} // namespace cucc::runtime
