// CUCC_SCHEDULE=shuffle exposes missing dependencies between streams, by running commands as late
// and as far out of order as CUDA allows. A queue then holds each command until it is released
// here.
//
// A thread that waits releases only the commands that it needs, one at a time, and prefers commands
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
/// Notes that the program has asked whether `end` is reached. After a few polls, the commands that
/// `end` depends on are released.
void notePoll(const SyncPoint &end);

/// Marks a scope of work that cannot be waiting for a held command. Held commands age more slowly
/// during that work.
using IndependentWork = Counted<struct IndependentWorkKind>;

} // namespace cucc::runtime
