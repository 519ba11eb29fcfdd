#include "runtime-cpu/engine/Children.h"

#include <algorithm>

namespace cucc::runtime {

void runDepthFirst(std::vector<ChildWork> work) {
  const OpenEndedWork openEnded; // A kernel may poll by launching itself again.
  std::ranges::reverse(work);
  while (!work.empty()) {
    std::vector<ChildWork> next = work.back().run();
    work.pop_back();
    std::move(next.rbegin(), next.rend(), std::back_inserter(work));
  }
}

void Children::add(ChildWork child, cudaStream_t stream) {
  child.parent = __cucc_thread->block;
  const std::lock_guard lock(mutex);
  wasUsed = true;
  (stream == cudaStreamTailLaunch ? tailLaunches : pending).push_back(std::move(child));
}

std::vector<ChildWork> Children::takeRest() {
  if (early)
    early->syncPoint().wait();
  std::ranges::move(tailLaunches, std::back_inserter(pending));
  return std::move(pending);
}

void Children::finishThoseOfBlock() {
  std::unique_lock lock(mutex);
  // Take only this block's children. If another block's children ran here, that block would find
  // nothing to wait for and continue too early.
  std::vector<ChildWork> own;
  for (ChildWork &child : std::exchange(pending, {}))
    (child.parent == __cucc_thread->block ? own : pending).push_back(std::move(child));
  const SyncPoint started = early ? early->syncPoint() : SyncPoint();
  lock.unlock();
  started.wait();
  runDepthFirst(std::move(own));
}

void Children::startEarly(Context &context) {
  const std::lock_guard lock(mutex);
  if (pending.empty())
    return;
  if (!early)
    early = std::make_shared<Queue>(context);
  early->push([ready = std::exchange(pending, {})]() mutable { runDepthFirst(std::move(ready)); });
}

} // namespace cucc::runtime
