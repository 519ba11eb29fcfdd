#include "runtime-cpu/engine/Executor.h"

#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Lifetime.h"

#include <algorithm>

namespace cucc::runtime {

static cpu::FloatMode floatModeOf(const Grid &grid) {
  return grid.launch.function->kernel.flags & abi::kFlushesDenormals ? cpu::kFlushingFloatMode
                                                                     : cpu::kDefaultFloatMode;
}

Executor::Lease::Lease(Grid &grid)
    : executor(&PerThread<Executor>::get()), callerMode(cpu::floatMode()) {
  while (executor->grid) {
    if (!executor->nested)
      executor->nested = std::make_unique<Executor>();
    executor = executor->nested.get();
  }
  executor->stacks.requireBytes(grid.stackBytes);
  executor->grid = &grid;
  if ((callerMode & ~cpu::kFloatStatusBits) != floatModeOf(grid))
    cpu::setFloatMode(floatModeOf(grid));
}

Executor::Lease::~Lease() {
  if (executor->stalled || executor->grid->hasFailed()) {
    executor->stalled = executor->admitted = 0;
    executor->stacks.reclaimAll();
  }
  if ((callerMode & ~cpu::kFloatStatusBits) != floatModeOf(*executor->grid))
    cpu::setFloatMode(callerMode);
  executor->grid = nullptr;
}

void Executor::run(const SimdKernel *simd, Range batch, const Claims &claims) {
  if (stalled == blocks.size())
    blocks.push_back(std::make_unique<Block>(stacks));
  const size_t index = stalled++;
  retire(index, blocks[index]->start(*grid, simd, batch));
  if (stalled)
    takeTurns(grid->blocksMayWait ? &claims : nullptr, index + 1);
}

bool Executor::finishStalled() {
  const bool any = stalled;
  takeTurns(nullptr, stalled);
  return any;
}

void Executor::takeTurns(const Claims *claims, size_t resident) {
  // A block usually waits for one that another thread is running, or is about to start.
  constexpr Nanoseconds kPatience = 100 * kMicrosecond;
  const auto admit = [&] { return claims->unclaimed() && grid->admitBlock() && ++admitted; };
  if (claims && stalled < grid->fairShare() && admit())
    return;
  Backoff backoff;
  const Nanoseconds start = claims ? now() : 0;
  for (unsigned round = 1; stalled && !grid->hasFailed(); ++round) {
    for (size_t index = stalled; index-- > 0;)
      retire(index, blocks[index]->resume());
    // A block that has ended is replaced at once.
    if (claims && stalled &&
        (stalled < resident || grid->dice || (round % 8 == 0 && now() - start > kPatience)) &&
        admit())
      return;
    backoff.pause();
  }
}

void Executor::retire(size_t index, Block::Outcome outcome) {
  if (outcome == Block::Outcome::Stalled)
    return;
  std::swap(blocks[index], blocks[--stalled]);
  if (grid->launch.cooperative)
    grid->barrier.noteExit();
  if (admitted) {
    --admitted;
    grid->retireAdmittedBlock();
  }
}

bool Executor::takeWasCold() {
  const size_t size = stacks.size() + blocks.size();
  return std::exchange(warmSize, size) != size;
}

} // namespace cucc::runtime
