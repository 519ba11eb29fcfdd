#include "runtime-cpu/engine/Executor.h"

#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Lifetime.h"

#include <algorithm>

namespace cucc::runtime {

static cpu::FloatMode floatModeOf(const Grid &grid) {
  return grid.kernel.record.flags & abi::kFlushesDenormals ? cpu::kFlushingFloatMode
                                                           : cpu::kDefaultFloatMode;
}

Executor::Lease::Lease(Grid &grid)
    : executor(&PerThread<Executor>::get()), floatMode(floatModeOf(grid)) {
  while (executor->grid) {
    if (!executor->nested)
      executor->nested = std::make_unique<Executor>();
    executor = executor->nested.get();
  }
  executor->stacks.requireBytes(grid.stackBytes);
  executor->grid = &grid;
  if (grid.blocksMayWait)
    grid.residency.addThread();
}

Executor::Lease::~Lease() {
  executor->setStuck(false);
  if (executor->grid->blocksMayWait)
    executor->grid->residency.removeThread();
  if (executor->parked || executor->grid->hasFailed()) {
    executor->parked = executor->admitted = 0;
    executor->stacks.reclaimAll();
  }
  executor->grid = nullptr;
}

void Executor::run(Pacer &pacer, Range batch, Backlog &backlog) {
  if (parked == blocks.size())
    blocks.push_back(std::make_unique<Block>(stacks));
  const size_t index = parked++;
  // A block that others may be waiting for, or that shares the stacks, is never abandoned.
  const bool mayPause = !pacer.code() && !index && !grid->blocksMayWait && !grid->rng &&
                        grid->kernel.mayImproveOn(nullptr);
  Block::Outcome outcome = blocks[index]->start(*grid, {pacer.code()}, batch, mayPause);
  if (outcome == Block::Outcome::Paused) [[unlikely]]
    outcome = handOver(*blocks[index], pacer, batch);
  if (outcome == Block::Outcome::Parked)
    backlog.noteParked({batch.end - blocks[index]->dropUnstarted(), batch.end});
  retire(index, outcome);
  if (parked)
    takeTurns(&backlog, index + 1);
}

Block::Outcome Executor::handOver(Block &block, Pacer &pacer, Range batch) {
  for (;;) {
    BlockProgress progress = block.progressAtPause;
    progress.block = block.linearIndex();
    progress.isFirstInBatch = progress.block == batch.begin;
    progress.laterInBatch = batch.end - progress.block - 1;
    if (const Handover handover = pacer.review(progress); handover.code) {
      stacks.reclaimAll();
      return block.start(*grid, handover, {progress.block, batch.end});
    }
    if (const Block::Outcome outcome = block.resume(); outcome != Block::Outcome::Paused)
      return outcome;
  }
}

bool Executor::finishParked() {
  const bool any = parked;
  if (any)
    takeTurns(nullptr, parked);
  return any;
}

void Executor::takeTurns(const Backlog *backlog, size_t resident) {
  // A block usually waits for a block that another thread is running, or is about to start.
  constexpr Nanoseconds kPatience = 100 * kMicrosecond;
  // Blocks that keep taking a lock show progress, yet may still be waiting for a block that has not
  // started.
  constexpr Nanoseconds kLongPatience = 5 * kMillisecond;
  constexpr unsigned kRoundsPerReadOfClock = 8;
  const uint64_t advertised = grid->kernel.advertisedResidency(),
                 most = grid->kernel.realResidency();
  if ((parked < grid->fairShare() && admit(backlog, most)) || admitIfStuck(backlog))
    return;
  Backoff backoff;
  DeadlockDetector detector(grid->residency);
  Nanoseconds time = now(), lastProgress = time, lastEnd = time;
  for (unsigned round = 1; !grid->hasFailed(); ++round) {
    const size_t before = parked;
    const Block::Progress progress = runRound();
    if (!parked)
      return;
    if (round % kRoundsPerReadOfClock == 0 || parked >= kRoundsPerReadOfClock)
      time = now();
    if (parked < before)
      lastEnd = time;
    if (progress == Block::Progress::Some)
      lastProgress = time;
    else if (time - lastProgress > kPatience)
      setStuck(true);
    if (progress == Block::Progress::None)
      watchForDeadlock(backlog, detector);
    else
      detector.noteProgress();
    const bool wantsBlock = parked < resident || grid->rng || time - lastEnd > kPatience;
    const uint64_t limit = time - lastEnd > kLongPatience ? most : advertised;
    if ((wantsBlock && admit(backlog, limit)) || admitIfStuck(backlog))
      return;
    backoff.pause();
  }
}

Block::Progress Executor::runRound() {
  // A block that is proved to wait earns more credit than one that may be working.
  constexpr uint64_t kCreditForIdleTurn = 16;
  Block::Progress most = Block::Progress::None;
  for (size_t index = parked; index-- > 0;) {
    Block &block = *blocks[index];
    const Block::Outcome outcome = block.resume();
    most =
        std::max(most, outcome == Block::Outcome::Parked ? block.progress : Block::Progress::Some);
    credit += block.progress == Block::Progress::None ? kCreditForIdleTurn : 1;
    retire(index, outcome);
  }
  if (most == Block::Progress::Some)
    setStuck(false);
  return most;
}

bool Executor::admit(const Backlog *backlog, uint64_t limit) {
  if (!backlog || backlog->isEmpty())
    return false;
  // The resident blocks may all be waiting for a block that only this thread can start. So once the
  // grid may exceed its advertised residency, this thread admits those blocks without limit.
  if (backlog->hasOwn() && limit > grid->kernel.advertisedResidency())
    limit = UINT64_MAX;
  if (!grid->residency.admit(limit))
    return false;
  ++admitted;
  return true;
}

/// Admits blocks in proportion to the turns taken while no thread makes progress. A barrier across
/// the grid then costs linear time, and a long loop that only yields now and then admits few.
bool Executor::admitIfStuck(const Backlog *backlog) {
  constexpr uint64_t kCreditPerBlock = 64;
  if (!grid->residency.areAllStuck())
    credit = 0;
  if (credit < kCreditPerBlock || !admit(backlog, grid->kernel.realResidency()))
    return false;
  credit -= kCreditPerBlock;
  return true;
}

void Executor::setStuck(bool isStuck) {
  if (std::exchange(stuck, isStuck) != isStuck)
    grid->residency.setStuck(isStuck);
}

void Executor::watchForDeadlock(const Backlog *backlog, DeadlockDetector &detector) {
  const DeadlockDetector::Verdict verdict = detector.noteIdleRound();
  if (verdict == DeadlockDetector::Verdict::LongWait)
    grid->reportLongWait();
  if (verdict != DeadlockDetector::Verdict::Deadlock)
    return;
  const char *what = backlog && !backlog->isEmpty()
                         ? "deadlock: blocks wait on memory, and no GPU holds all of them at once"
                         : "deadlock: it waits on memory that nothing is left to write";
  grid->deadlock = what;
  runRound();
  grid->fail(cudaErrorLaunchFailure, what);
}

void Executor::retire(size_t index, Block::Outcome outcome) {
  if (outcome == Block::Outcome::Parked)
    return;
  std::swap(blocks[index], blocks[--parked]);
  CUCC_ASSERT(admitted <= parked + 1, "each admitted block is resident");
  if (grid->launch.cooperative)
    grid->barrier.noteExit();
  if (admitted) {
    --admitted;
    grid->residency.release();
  }
}

size_t Executor::allocationsSinceLastCall() {
  const size_t size = stacks.size() + blocks.size();
  // The stacks may have been replaced by fewer and larger ones.
  const size_t before = std::exchange(lastAllocationCount, size);
  return size >= before ? size - before : size;
}

} // namespace cucc::runtime
