#include "runtime-cpu/engine/Grid.h"

#include "runtime-cpu/engine/Executor.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/module/Occupancy.h"
#include "runtime-cpu/profile/Profile.h"
#include "runtime-cpu/sanitizer/CheckedCode.h"
#include "runtime-cpu/schedule/HeldWork.h"
#include "runtime-cpu/schedule/Workers.h"
#include "runtime-cpu/stream/Stream.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>
#include <cstring>

namespace cucc::runtime {
namespace {

/// The least work that is worth a thread of its own, and the bounds of one batch.
constexpr float kNanosecondsPerSeat = 2000, kShortestBatch = 1000, kLongestBatch = 200'000;

uint64_t blocksIn(float nanoseconds, float cost) { return cost > 0 ? nanoseconds / cost + 1 : 1; }

/// A GPU's stack is 1 KiB unless the program asks for more. Frames here are larger, and the C
/// library and signal handlers run on the same stack.
size_t stackBytesFor(const Context &context, const abi::Kernel &kernel, bool isChecked) {
  const size_t bytes = 56 * kKiB + kernel.localBytes + 8 * context.limit(cudaLimitStackSize);
  return alignUp(hasAddressSanitizer() || isChecked ? 4 * bytes : bytes, 32 * kKiB);
}

void runDepthFirst(std::vector<ChildWork> work) {
  const OpenEndedWork openEnded; // A kernel may poll by launching itself again.
  std::ranges::reverse(work);
  while (!work.empty()) {
    std::vector<ChildWork> next = work.back().run();
    work.pop_back();
    std::move(next.rbegin(), next.rend(), std::back_inserter(work));
  }
}

} // namespace

Grid::Grid(Context &context, const Launch &launch, const void *parameters)
    : context(context), launch(launch), parameters(parameters), blocks(volume(launch.grid)),
      checkedEntry(sanitizer::checkedEntryFor(context, launch, parameters)),
      stackBytes(stackBytesFor(context, launch.function->kernel, checkedEntry)),
      blocksLikelyWait(launch.cooperative || launch.function->kernel.flags & abi::kWaits),
      blocksMayStall(blocksLikelyWait || launch.function->kernel.flags & abi::kRarelyWaits),
      variant(launch.function->variantFor(launch.grid, launch.block)),
      code(variant, parameters, blocks) {}

void Grid::runTree(Context &context, const Launch &launch, const char *parameters) {
  if (std::vector<ChildWork> children = run(context, launch, parameters); !children.empty())
    runDepthFirst(std::move(children));
}

std::vector<ChildWork> Grid::run(Context &context, const Launch &launch, const char *parameters) {
  if (context.error())
    return {};
  const size_t bytes = launch.function->kernel.parameterBytes;
  void *aligned = __builtin_alloca_with_align(bytes + 1, 8 * abi::kParameterAlignment);
  std::copy_n(parameters, bytes, static_cast<char *>(aligned));
  Grid grid(context, launch, aligned);
  const Profiled profiled([&grid, first = grid.code.current()] { return grid.describe(first); });
  std::optional<OpenEndedWork> openEnded;
  if (grid.blocksMayStall)
    openEnded.emplace();
  grid.dice ? grid.runShuffled() : grid.runBlocks();
  if (grid.earlyChildren) [[unlikely]]
    grid.earlyChildren->mark().wait();
  std::ranges::move(grid.tailLaunches, std::back_inserter(grid.children));
  return std::move(grid.children);
}

Activity Grid::describe(const SimdKernel *first) const {
  const SimdKernel *last = checkedEntry ? nullptr : code.current();
  return {Activity::Kernel,
          launch.function->kernel.name,
          textOf(launch.block),
          textOf(launch.grid),
          (first && last ? 0 : Activity::kFibers) | (last ? Activity::kSimd : 0),
          checkedEntry             ? "it runs with checks"
          : !last                  ? variant.whyOnFibers()
          : last != variant.simd() ? "specialised"
                                   : ""};
}

void Grid::addChild(ChildWork child, cudaStream_t stream) {
  child.parent = Block::running();
  const std::lock_guard lock(childMutex);
  (stream == cudaStreamTailLaunch ? tailLaunches : children).push_back(std::move(child));
}

void Grid::runChildrenNow() {
  std::unique_lock lock(childMutex);
  // If another block's children ran here, that block would find nothing to wait for.
  std::vector<ChildWork> ready;
  for (ChildWork &child : std::exchange(children, {}))
    (child.parent == Block::running() ? ready : children).push_back(std::move(child));
  const Mark earlier = earlyChildren ? earlyChildren->mark() : Mark();
  lock.unlock();
  earlier.wait();
  runDepthFirst(std::move(ready));
}

void Grid::startChildrenIfStarved() {
  if (!residency.areAllStarved())
    return;
  const std::lock_guard lock(childMutex);
  if (children.empty())
    return;
  if (!earlyChildren)
    earlyChildren = Stream::createInternal(context);
  earlyChildren->push(
      [ready = std::exchange(children, {})]() mutable { runDepthFirst(std::move(ready)); });
}

static unsigned threadsWorth(uint64_t blocks, float cost) {
  // A launch that a kernel waits for shares its thread with that kernel's loop.
  if (__cucc_thread)
    return 1;
  const uint64_t most = std::clamp<uint64_t>(blocks, 1, settings().threads);
  return cost > 0 ? std::clamp<float>(cost * blocks / kNanosecondsPerSeat, 1, most) : most;
}

void Grid::runBlocks() {
  float cost = variant.blockCost();
  // The last launch may have been cheap because of its arguments. A sample shows if this one is.
  if (blocks > 1 && !blocksLikelyWait && threadsWorth(blocks, cost) == 1 && settings().threads > 1)
    runOn(1, rest.take(ceilDiv(blocks, 8)), cost);
  const unsigned threads = threadsWorth(rest.size(), cost);
  if (threads > 1 && launch.function->kernel.flags & abi::kAtomics && !blocksLikelyWait &&
      code.current())
    runMindingContention(cost);
  else
    runOn(threads, rest.take(blocks), cost);
  variant.setBlockCost(cost);
}

void Grid::runShuffled() {
  std::optional<IndependentWork> independent;
  if (!blocksMayStall)
    independent.emplace();
  float cost = 0;
  runOn(1, rest.take(blocks), cost);
}

/// A block may wait for an earlier one, which must then be able to start while it is resident.
Range Grid::shuffled(Range block) const {
  constexpr uint64_t kMostWaiting = 16;
  const uint64_t window =
      blocksMayStall ? std::clamp<uint64_t>(residentBlocks(launch), 1, kMostWaiting) : blocks;
  const uint64_t index = dice->permute(block.begin, blocks, window);
  return {index, index + 1};
}

bool Grid::runOn(unsigned threads, Range range, float &cost) {
  if (threads == 1) {
    Partition part{range.begin, range.begin, range.end};
    Chunks chunks({&part, 1}, 0);
    cost = work(chunks, cost);
    return false;
  }
  TeamThread &owner = TeamThread::self();
  return owner.share({range, threads, blocksLikelyWait},
                     [this, &owner, &cost, known = cost, arguments = parameters](Chunks &chunks) {
                       // A helper would otherwise fetch these from the owner's cache one after
                       // another.
                       for (size_t offset = 0; offset < sizeof *this; offset += cpu::kCacheLine)
                         __builtin_prefetch(reinterpret_cast<const char *>(this) + offset);
                       __builtin_prefetch(arguments);
                       const float measured = work(chunks, known);
                       if (&TeamThread::self() == &owner)
                         cost = measured;
                     });
}

void Grid::sampleContention(unsigned threads, float &cost) {
  constexpr float kShortest = 10 * kMicrosecond, kLongest = 100 * kMicrosecond;
  const uint64_t each = std::min(
      std::clamp(rest.size() / (4 * threads), blocksIn(kShortest, cost), blocksIn(kLongest, cost)),
      rest.size() / (threads + 1));
  wakeHelpers(threads);
  const Nanoseconds start = now();
  runOn(1, rest.take(each), cost);
  const Nanoseconds middle = now();
  if (runOn(threads, rest.take(each * threads), cost))
    variant.contention.addSample(middle - start, static_cast<double>(now() - middle) / threads);
  else
    variant.contention.addSampleWithoutHelpers(middle - start);
}

void Grid::runMindingContention(float &cost) {
  constexpr float kLongestAlone = 10 * kMillisecond;
  Contention &contention = variant.contention;
  while (rest && !hasFailed()) {
    const unsigned threads = threadsWorth(rest.size(), cost);
    // A sample leaves threads idle, so it must be brief or a small part of the launch.
    const bool canSample = cost > 0 && (cost < kLongestBatch || rest.size() >= 32 * threads);
    const bool samples = canSample && threads > 1 && rest.size() > threads &&
                         contention.wantsSample(cost * rest.size());
    if (samples)
      sampleContention(threads, cost);
    const bool alone = canSample && contention.makesSharingHarmful();
    const Range next = rest.take(alone ? blocksIn(kLongestAlone, cost) : rest.size());
    if (!next)
      return;
    const Nanoseconds start = now();
    runOn(alone ? 1 : threadsWorth(next.size(), cost), next, cost);
    // What a sample leaves of a small grid is not typical.
    if (!samples || next.size() > 4 * threads)
      contention.addRun(alone, next.size(), now() - start);
  }
}

float Grid::work(Chunks &chunks, float cost) noexcept {
  try {
    const DeviceAccess access;
    const TimeLimit::Enforced enforced(timeLimit);
    return workInBatches(chunks, cost);
  } catch (const std::bad_alloc &) {
    fail(cudaErrorLaunchOutOfResources, "no memory to run a block");
    return cost;
  }
}

float Grid::workInBatches(Chunks &chunks, float cost) {
  Executor::Lease executor(*this);
  Backlog backlog(chunks, rest, restMutex);
  const SimdKernel *simd = checkedEntry ? nullptr : code.current();
  Nanoseconds since = now();
  uint64_t blocksSince = 0;
  const auto measure = [&] {
    const Nanoseconds time = now(), spent = time - std::exchange(since, time);
    const uint64_t count = std::exchange(blocksSince, 0);
    // Making stacks says nothing about the kernel.
    if (!executor->takeWasCold() && count)
      cost = std::max(static_cast<float>(spent) / count, 1.0F);
    if (checkedEntry || !code.mayImproveOn(simd))
      return;
    const SimdKernel *best = code.account(simd, spent, cost * chunks.unclaimed());
    if (best == simd)
      return;
    since = now();
    if (!std::exchange(simd, best))
      cost = 0;
  };

  for (unsigned batches = 1; !hasFailed(); ++batches) {
    const Range batch = blocksLikelyWait || dice ? backlog.next(1, 1)
                                                 : backlog.next(blocksIn(kShortestBatch, cost),
                                                                blocksIn(kLongestBatch, cost));
    if (!batch)
      break;
    executor->run(simd, dice ? shuffled(batch) : batch, backlog);
    blocksSince += batch.size();
    if (!simd || cost == 0 || cost > kLongestBatch || batches % 16 == 0)
      measure();
  }
  if (executor->finishStalled() || blocksSince)
    measure();
  return cost;
}

bool Grid::hasFailed() const { return context.error(); }

void Grid::fail(cudaError_t error, const std::string &what) {
  if (context.fail(error) && !what.empty())
    report("kernel %s, %s", demangle(launch.function->kernel.name).c_str(), what.c_str());
}

void Grid::reportLongWait() {
  if (!hasReportedWait.exchange(true))
    report("kernel %s has waited on memory for 10 s, and none of its own threads can end that wait",
           demangle(launch.function->kernel.name).c_str());
}

uint64_t Grid::fairShare() const {
  const bool mustAllFit =
      launch.cooperative || (blocksLikelyWait && blocks <= residentBlocks(launch));
  return mustAllFit ? ceilDiv(blocks, dice ? 1 : settings().threads) : 1;
}

} // namespace cucc::runtime
