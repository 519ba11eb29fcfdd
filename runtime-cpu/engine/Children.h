// Dynamic parallelism: the work that a grid's threads submit.
//
// Children run in the order of submission, which satisfies any streams and events that device code
// can create. They normally run after their parent grid, on its thread.
#pragma once

#include "runtime-cpu/schedule/Queue.h"

#include <functional>

namespace cucc::runtime {

struct ChildWork {
  /// Runs the work, and returns the work that it submits in turn.
  std::function<std::vector<ChildWork>()> run;
  const abi::Block *parent = nullptr; ///< Never dereferenced, as the block may have ended.
};

/// Runs each piece of work, and all its descendants, before the next.
void runDepthFirst(std::vector<ChildWork> work);

class Children {
public:
  /// Adds work that a thread of the grid has submitted.
  void add(ChildWork child, cudaStream_t stream);
  /// Finishes the running block's children, for cudaDeviceSynchronize in device code.
  void finishThoseOfBlock();
  /// Starts the children before their grid has ended, in case a block is waiting for a child. They
  /// run on another thread, since they may in turn wait for their parent.
  void startEarly(Context &context);
  /// wereSubmitted and takeRest are called after the grid has ended.
  bool wereSubmitted() const { return wasUsed; }
  /// Returns the children that are still to run, in order.
  std::vector<ChildWork> takeRest();

private:
  std::mutex mutex;
  bool wasUsed = false;
  std::vector<ChildWork> pending, tailLaunches;
  std::shared_ptr<Queue> early;
};

} // namespace cucc::runtime
