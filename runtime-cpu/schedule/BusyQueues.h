// The list of queues that may have work, which workers search. Idle queues drop out of it, so no
// cost grows with the number of streams.
#pragma once

#include "runtime-cpu/schedule/Queue.h"

#include <boost/container/small_vector.hpp>

#include <deque>

namespace cucc::runtime {

class BusyQueues {
public:
  using SyncPoints = boost::container::small_vector<SyncPoint, 4>;

  static void add(std::shared_ptr<Queue> queue);

  /// Returns a sync point at the end of each queue that has commands left.
  static SyncPoints ends();
  static bool anyReady();
  /// The monitor thread calls this regularly. It returns whether a queue that was ready at the last
  /// call has not been run since.
  static bool anyNeglected();

  /// Claims a ready queue for this thread. With `patient`, the queue must have been ready at the
  /// last call too, because the thread that pushed a command often comes to wait for it and can run
  /// it more cheaply.
  static std::shared_ptr<Queue> claimOne(bool patient);
  /// Runs a claimed queue until it is empty or must wait.
  static void runClaimed(Queue &queue) { queue.runClaimed(UINT64_MAX, true); }

  /// Waits for work that a GPU would have finished by now. It gives up on a queue that makes no
  /// progress for a second while OpenEndedWork runs, since that work may be waiting for the caller.
  static void waitUnlessStuck(const SyncPoints &points);

  SpinLock mutex;

private:
  static bool isStillReady(Queue &queue, Position &seenAt);
  bool unlistIfIdle(Queue &queue) const;

  std::deque<std::shared_ptr<Queue>> queues;
};

void waitForAll(const BusyQueues::SyncPoints &points);
/// Keeps `object` alive until all the work that is already queued has ended.
void keepForQueuedWork(const std::shared_ptr<void> &object);

} // namespace cucc::runtime
