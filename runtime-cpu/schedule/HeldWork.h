// Under a shuffled schedule, a queue runs a command only once that has been released.
//
// A thread that waits releases the commands that it needs and no others, one at a time, and prefers
// those that were submitted late. A correct program may also wait in ways that the runtime cannot
// see, such as by polling memory. So commands that have been held for long are released too.
#pragma once

#include "runtime-cpu/schedule/Queue.h"

#include <span>

namespace cucc::runtime {

/// Notes the command that is being pushed, which may be a wait for `awaited`.
void holdCommand(Queue &queue, const Mark &awaited);
/// Returns once all that `ends` need has been released.
void runHeldWork(std::span<const Mark> ends);
/// Releases all that `end` needs, without waiting for any of it.
void releaseHeldWork(const Mark &end);
/// The program has asked whether `end` is reached. If it keeps asking, it gets there.
void notePoll(const Mark &end);

/// While work runs that waits for nothing, what is held is not what keeps the program waiting.
class IndependentWork {
public:
  IndependentWork();
  IndependentWork(const IndependentWork &) = delete;
  ~IndependentWork();
};

} // namespace cucc::runtime
