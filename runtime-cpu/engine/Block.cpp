#include "runtime-cpu/engine/Block.h"

#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/Error.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>

__thread cucc::abi::Thread *__cucc_thread __attribute__((tls_model("initial-exec")));

namespace cucc::runtime {

std::string indexText(abi::Dim3 index) { return format("(%u,%u,%u)", index.x, index.y, index.z); }

Block::Block(StackPool &stacks)
    : CallingBlock{}, arena(abi::kSharedArenaBytes, abi::kSharedArenaAlignment),
      stackfulStorage(*this, stacks), stacklessStorage(*this) {
  shared = arena.begin();
  thread.block = this;
}

Block::Outcome Block::start(Grid &owner, Handover how, Range blocks, bool mayPause) {
  const LaunchConfig &launch = owner.launch;
  const abi::Kernel &kernel = owner.kernel.record;
  const KernelEntry checkedEntry = owner.kernel.checkedEntry;
  grid = &owner;
  context = &owner.context;
  size = launch.block;
  gridSize = launch.grid;
  dynamicSharedBytes = launch.sharedBytes;
  dynamicShared = shared + kernel.dynamicSharedOffset;
  if (blocks.begin < gridSize.x) {
    index = {static_cast<uint32_t>(blocks.begin), 0, 0};
  } else {
    const uint32_t row = blocks.begin / gridSize.x;
    index = {static_cast<uint32_t>(blocks.begin % gridSize.x), row % gridSize.y, row / gridSize.y};
  }
  blocksLeft = blocks.size();
  entry = checkedEntry ? checkedEntry : kernel.entry;
  if (checkedEntry && !observerStorage)
    observerStorage = observerOf(Topic::Faults)->observeBlock(*this);
  observer = checkedEntry ? observerStorage.get() : nullptr;
  parameters = owner.parameters;
  simd = how.code;
  finisher = how.finisher;
  thread.firstRank = how.firstRank;
  thread.hasSoleUse = simd && simd == owner.codeWithSoleUse && !finisher;
  roundOfLastPause.fill(mayPause ? WatchedWork::rounds() : kNeverPauses);
  lastErrors.clear();
  stackful = nullptr;
  stackless = nullptr;
  thread.index = {};
  thread.rank = 0;
  resumedThread = &thread;

  if (simd) {
    // Each lane of a gang has its own local arrays, and wide code spills many registers.
    constexpr size_t kWidestGang = 64, kSpillBytes = kMiB;
    const size_t bytes = std::max(simd->scratchBytes, finisher ? finisher->scratchBytes : 0);
    if (scratch.size() < bytes)
      scratch = Mapping(bytes);
    self.prepare<runSimd>(
        ownStack(owner.stackBytes + kSpillBytes + kWidestGang * kernel.localBytes));
  } else if (kernel.flags & abi::kStackless && !checkedEntry) {
    stackless = &stacklessStorage;
    stackless->prepare(self, ownStack(owner.stackBytes));
  } else if (kernel.flags & abi::kSuspends || observer || owner.rng) {
    stackful = &stackfulStorage;
    resumedThread = stackful->prepare(self);
  } else {
    self.prepare<runThreadsInTurn>(ownStack(owner.stackBytes));
  }
  return resume();
}

Block::Outcome Block::resume() {
  progress = Progress::None;
  abi::Thread *const outer = std::exchange(__cucc_thread, resumedThread);
  caller.switchTo(self);
  resumedThread = std::exchange(__cucc_thread, outer);
  if (failure && simd) [[unlikely]]
    replay();
  return outcome;
}

uint64_t Block::dropUnstarted() {
  // SIMD code runs a row of blocks in one call. If it is parked unexpectedly, through a function
  // pointer from another module, that row cannot be cut short.
  if (simd && !grid->blocksMayWait)
    return 0;
  return std::exchange(blocksLeft, 1) - 1;
}

/// Reruns on fibers a block that failed in SIMD code. The rerun does no harm, since the context is
/// about to fail anyway. The block nearly always fails in the same way, and then the message can
/// name the thread and the line.
void Block::replay() {
  const abi::Dim3 failed = index;
  const uint64_t linear = linearIndex();
  const DeviceAccess access; // The signal handler reset this thread's protection-key rights.
  start(*grid, {}, {linear, linear + 1});
  grid->fail(failure->error, "block " + indexText(failed) + ": " + failure->what);
  failure.reset();
  outcome = Outcome::Failed;
}

void Block::runSimd() {
  Block &block = *running();
  uint32_t count;
  do {
    const abi::Dim3 first = block.index;
    // If a block may be parked, later blocks must stay free to start elsewhere, so each call runs
    // only one block.
    count = block.grid->blocksMayWait || block.finisher
                ? 1
                : std::min<uint64_t>(block.blocksLeft, block.gridSize.x - first.x);
    const SimdCode *code = block.finisher ? std::exchange(block.finisher, nullptr) : block.simd;
    code->entry(&block.thread, block.parameters, block.scratch.begin(), count);
    block.index = first;
  } while (block.nextBlock(count));
  block.finish(Outcome::Finished);
}

void Block::runThreadsInTurn() {
  Block &block = *running();
  do {
    if (block.isPauseDue(Place::BetweenThreads)) [[unlikely]]
      block.pause(Place::BetweenThreads, {block.thread.rank, true});
    block.entry(block.parameters);
  } while (block.nextThread());
  block.finish(Outcome::Finished);
}

inline bool Block::nextThread() {
  ++thread.rank;
  if (advance(thread.index, size))
    return true;
  thread.rank = 0;
  return nextBlock();
}

bool Block::nextBlock(uint32_t count) {
  index.x += count - 1;
  advance(index, gridSize);
  blocksLeft -= count;
  return blocksLeft != 0;
}

void Block::park() {
  if (grid->isOverdue())
    timeOut(Where::Call);
  if (grid->residency.areAllStuck())
    grid->children.startEarly(*context);
  roundOfLastPause.fill(kNeverPauses);
  outcome = Outcome::Parked;
  self.switchTo(caller);
}

void Block::pause(Place place, BlockProgress reached) {
  progressAtPause = reached;
  outcome = Outcome::Paused;
  self.switchTo(caller);
  roundOfLastPause[size_t(place)] = WatchedWork::rounds();
}

void Block::finish(Outcome how) {
  outcome = how;
  caller.takeOver();
}

void Block::fail(cudaError_t error, std::string what, Where where) {
  // This stack is about to be abandoned, so the lambda's scope frees the strings first.
  [&, what = std::move(what)]() mutable {
    // A replay's failure is reported only if it matches the original error. A misaligned address
    // also matches, since SIMD code may have reported it as an illegal address.
    if (grid->hasFailed() ||
        (isReplay() && error != failure->error && error != cudaErrorMisalignedAddress))
      return;
    if (simd) {
      failure = {error, std::move(what)};
      return;
    }
    if (observer && observer->onFault(what, where == Where::Call))
      return grid->fail(error, "");
    if (where != Where::InMessage)
      what += atLine(locationsOfThread(where));
    grid->fail(error, "block " + indexText(index) + ", thread " + indexText(__cucc_thread->index) +
                          ": " + what);
  }();
  finish(Outcome::Failed);
}

SourceLocations Block::locationsOfThread(Where where) const {
  if (observer && where == Where::Call)
    return observer->locationsOfThread(__cucc_thread->rank);
  if (where != Where::Call)
    return grid->kernel.locationsOf(Trace::interrupted());
  return grid->kernel.locationsOf(stackless ? stackless->trace() : Trace::here());
}

void Block::failSilently(cudaError_t error) {
  if (observer)
    observer->onBlockEnd();
  grid->fail(error, "");
  finish(Outcome::Failed);
}

void Block::timeOut(Where where) {
  const auto what = [] {
    return format("still running after CUCC_TIMEOUT's %g s", settings().timeout / 1e9);
  };
  if (!simd && !isReplay())
    fail(cudaErrorLaunchTimeout, what(), where);
  // SIMD code is not replayed, as that would take as long again. A replay that times out reports
  // its original failure.
  if (simd)
    grid->fail(cudaErrorLaunchTimeout, "block " + indexText(index) + ": " + what());
  finish(Outcome::Failed);
}

void Block::exitThread() {
  if (stackful)
    stackful->exit();
  if (simd)
    fail(cudaErrorLaunchFailure, "a function that was not inlined cannot end a SIMD thread");
  if (!nextThread())
    finish(Outcome::Finished);
  self.prepare<runThreadsInTurn>(self.stack);
  self.takeOver();
}

void Block::syncGrid() {
  if (!grid->launch.cooperative)
    fail(cudaErrorLaunchFailure, "only a cooperative launch can synchronise its grid");
  if (isReplay())
    return;
  GridBarrier &barrier = grid->barrier;
  const uint64_t round = barrier.arrive(grid->blocks);
  while (!barrier.hasPassed(round)) {
    if (barrier.isAbandoned(round))
      fail(cudaErrorLaunchFailure, "deadlock: another block ended without synchronising the grid");
    park();
  }
  progress = Progress::Some;
}

[[gnu::always_inline]] inline Stack Block::ownStack(size_t bytes) {
  if (stack.size() < bytes) [[unlikely]] {
    stack = Mapping(bytes);
    madvise(stack.begin(), stack.size(), MADV_NOHUGEPAGE);
  }
  return {stack.begin(), stack.size()};
}

Stack Block::currentStack() const { return stackful ? stackful->currentStack() : self.stack; }

bool Block::isLocal(const void *pointer) const {
  const Stack current = currentStack();
  return isWithin(pointer, current.bottom, current.bytes) || scratch.contains(pointer);
}

bool Block::isStackOverflow(const void *address) const {
  constexpr size_t kLargeFrame = 64 * kKiB; // A frame may reach this far past the guard page.
  return isWithin(address, currentStack().bottom - kLargeFrame, kLargeFrame);
}

} // namespace cucc::runtime
