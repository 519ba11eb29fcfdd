#include "runtime-cpu/engine/Grid.h"

#include "runtime-cpu/engine/Executor.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/schedule/HeldWork.h"
#include "runtime-cpu/schedule/Workers.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>

namespace cucc::runtime {
namespace {

/// The least work, in nanoseconds, that pays for handing some of it to another thread.
constexpr float kNanosecondsPerThread = 2000;
/// Bounds on a batch's duration, in nanoseconds. A shorter batch costs too much to start, and a
/// longer batch delays switching code or noticing a failure.
constexpr float kShortestBatch = 1000, kLongestBatch = 200'000;
/// Reading the clock costs about as much as a short batch of SIMD code.
constexpr unsigned kBatchesPerMeasurement = 16;
/// A launch that runs on one thread because of its atomics decides again after this long.
constexpr float kLongestAlone = 10 * kMillisecond;
/// A launch that is expected to be cheap first runs this fraction of its blocks, to check that it
/// is.
constexpr uint64_t kSampleDivisor = 8;

uint64_t blocksIn(float nanoseconds, float cost) { return cost > 0 ? nanoseconds / cost + 1 : 1; }

/// A GPU's stack is 1 KiB unless the program asks for more. Frames here are larger, and the C
/// library and signal handlers run on the same stack.
size_t stackBytesFor(const Context &context, const abi::Kernel &kernel, bool isChecked) {
  constexpr size_t kForRuntime = 56 * kKiB, kFrameGrowth = 8, kInstrumentedGrowth = 4;
  constexpr size_t kGranularity = 32 * kKiB; // Kernels of similar needs then share stacks.
  const size_t bytes =
      kForRuntime + kernel.localBytes + kFrameGrowth * context.limit(cudaLimitStackSize);
  return alignUp(hasAddressSanitizer() || isChecked ? kInstrumentedGrowth * bytes : bytes,
                 kGranularity);
}

} // namespace

Grid::Grid(Context &context, const LaunchConfig &launch, LaunchedKernel &kernel,
           const void *parameters)
    : context(context), launch(launch), kernel(kernel), parameters(parameters),
      blocks(volume(launch.grid)),
      stackBytes(stackBytesFor(context, kernel.record, kernel.checkedEntry)),
      blocksLikelyWait(launch.cooperative || kernel.record.flags & abi::kWaits),
      blocksMayWait(blocksLikelyWait || kernel.record.flags & abi::kRarelyWaits) {}

std::vector<ChildWork> Grid::run(Context &context, const LaunchConfig &launch,
                                 LaunchedKernel &kernel, const void *parameters) {
  Grid grid(context, launch, kernel, parameters);
  std::optional<OpenEndedWork> openEnded;
  if (grid.blocksMayWait)
    openEnded.emplace();
  if (grid.rng)
    grid.runShuffled();
  else
    grid.runBlocks();
  return grid.children.wereSubmitted() ? grid.children.takeRest() : std::vector<ChildWork>();
}

static unsigned threadsWorth(uint64_t blocks, float cost) {
  // A launch that a kernel waits for stays on that kernel's thread, which may already be sharing a
  // loop.
  if (__cucc_thread)
    return 1;
  const uint64_t most = std::clamp<uint64_t>(blocks, 1, settings().threads);
  return cost > 0 ? std::clamp<float>(cost * blocks / kNanosecondsPerThread, 1, most) : most;
}

void Grid::runBlocks() {
  float cost = kernel.timings.blockCost();
  // The last launch may have been cheap because of its arguments. Time a sample to check whether
  // this launch is cheap too.
  if (blocks > 1 && !blocksLikelyWait && threadsWorth(blocks, cost) == 1 && settings().threads > 1)
    runOn(1, rest.take(ceilDiv(blocks, kSampleDivisor)), cost);
  const SimdCode *sampledCode = kernel.bestCode();
  const float sampledTime = cost * (blocks - rest.size());
  const unsigned threads = threadsWorth(rest.size(), cost);
  if (threads > 1 && kernel.record.flags & abi::kAtomics && !blocksLikelyWait && kernel.bestCode())
    runMindingContention(cost);
  else
    runOn(threads, rest.take(blocks), cost);
  // The sample may have held all the work.
  if (kernel.bestCode() == sampledCode)
    cost = std::max(cost, sampledTime / blocks);
  kernel.timings.setBlockCost(cost);
}

void Grid::runShuffled() {
  std::optional<IndependentWork> independent;
  if (!blocksMayWait)
    independent.emplace();
  float cost = 0;
  runOn(1, rest.take(blocks), cost);
}

/// If blocks may wait for earlier blocks, they are shuffled only within groups that can be resident
/// together.
Range Grid::shuffled(Range block) const {
  constexpr uint64_t kMostWaiting = 16; // Each block that waits keeps its stacks.
  const uint64_t window =
      blocksMayWait ? std::clamp<uint64_t>(kernel.advertisedResidency(), 1, kMostWaiting) : blocks;
  const uint64_t index = rng->permute(block.begin, blocks, window);
  return {index, index + 1};
}

bool Grid::runOn(unsigned threads, Range range, float &cost) {
  // This comes before helpers wake, since programs count on block 0 starting first.
  if (kernel.mayImproveOn(kernel.bestCode()))
    Stopwatch::discardEarlierWork();
  if (threads == 1) {
    runAlone(range, cost);
    return false;
  }
  TeamThread &owner = TeamThread::self();
  const auto body = [this, &owner, &cost, known = cost, code = &kernel,
                     arguments = parameters](Chunks &chunks) {
    // The grid, the kernel and the arguments are all in the owner's cache. Prefetch them, or a
    // helper would miss on them one by one.
    for (size_t offset = 0; offset < sizeof *this; offset += cpu::kCacheLine)
      __builtin_prefetch(reinterpret_cast<const char *>(this) + offset);
    __builtin_prefetch(code);
    __builtin_prefetch(reinterpret_cast<const char *>(code) + cpu::kCacheLine);
    __builtin_prefetch(arguments);
    const float measured = work(chunks, known);
    if (&TeamThread::self() == &owner)
      cost = measured;
  };
  return owner.share({range, threads, blocksLikelyWait}, body);
}

void Grid::runAlone(Range range, float &cost) {
  // Sole use holds other streams up, so it is only for blocks that are likely to be short.
  const SimdCode *code = kernel.bestCode();
  if (code && code->gainsBySoleUse && !blocksMayWait && cost > 0 &&
      cost * range.size() < 2 * kLongestAlone && kernel.updatesOnlyDeviceMemory(*code) &&
      soleUse.emplace(sharedUse))
    codeWithSoleUse = code;
  Partition part{range.begin, range.begin, range.end};
  Chunks chunks({&part, 1}, 0);
  cost = work(chunks, cost);
  endSoleUse();
}

void Grid::endSoleUse() {
  codeWithSoleUse = nullptr;
  soleUse.reset();
}

void Grid::sampleContention(unsigned threads, float &cost) {
  // A sample must be long enough to measure, and short enough to waste little.
  constexpr float kShortest = 10 * kMicrosecond, kLongest = 100 * kMicrosecond;
  const uint64_t wanted =
      std::clamp(rest.size() / (4 * threads), blocksIn(kShortest, cost), blocksIn(kLongest, cost));
  // The sample runs `each` blocks on one thread, and then `each` blocks per thread on all threads.
  const uint64_t each = std::min(wanted, rest.size() / (threads + 1));
  wakeHelpers(threads);
  const Nanoseconds start = now();
  runOn(1, rest.take(each), cost);
  const Nanoseconds middle = now();
  const bool wasHelped = runOn(threads, rest.take(each * threads), cost);
  const double alone = middle - start, shared = static_cast<double>(now() - middle) / threads;
  kernel.timings.contention.addSample(alone,
                                      wasHelped ? shared : Contention::kAssumedSharedRatio * alone);
}

void Grid::runMindingContention(float &cost) {
  Contention &contention = kernel.timings.contention;
  while (rest && !hasFailed()) {
    const unsigned threads = threadsWorth(rest.size(), cost);
    // A sample leaves threads idle, so it must be brief or a small part of the launch.
    constexpr uint64_t kManyBlocksPerThread = 32;
    const bool canSample =
        cost > 0 && (cost < kLongestBatch || rest.size() >= kManyBlocksPerThread * threads);
    const bool samples = canSample && threads > 1 && rest.size() > threads &&
                         contention.wantsSample(cost * rest.size());
    if (samples)
      sampleContention(threads, cost);
    const bool alone = canSample && contention.makesSharingHarmful();
    // Until the samples give a verdict, a long launch comes back to take more.
    const uint64_t shared =
        cost == 0 || (samples && contention.needsSamples() && cost * rest.size() > kLongestAlone)
            ? ceilDiv(rest.size(), kManyBlocksPerThread)
            : rest.size();
    const Range next =
        rest.take(alone ? blocksIn(kLongestAlone, cost)
                        : std::max<uint64_t>(shared, kManyBlocksPerThread * threads));
    if (!next)
      return;
    const Nanoseconds start = now();
    runOn(alone ? 1 : threadsWorth(next.size(), cost), next, cost);
    // The few blocks that a sample leaves of a small grid would give a misleading time.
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
  Pacer pacer(*this, chunks, cost);
  // A grid is often larger than its work, which then lies in the first blocks. So a long launch
  // starts each partition with small batches, whatever the blocks before them cost.
  constexpr uint64_t kGrowth = 4, kNoLimit = UINT32_MAX;
  const uint64_t firstLimit = cost * blocks > kLongestBatch / kGrowth ? kGrowth : kNoLimit;
  uint64_t limit = firstLimit;
  for (unsigned batches = 1; !hasFailed(); ++batches) {
    cost = pacer.cost();
    if (firstLimit != kNoLimit && chunks.isPartitionDone())
      limit = firstLimit;
    const uint64_t most =
        blocksLikelyWait || rng ? 1 : std::min(blocksIn(kLongestBatch, cost), limit);
    const Range batch = backlog.next(std::min(blocksIn(kShortestBatch, cost), most), most);
    if (!batch)
      break;
    executor->run(pacer, rng ? shuffled(batch) : batch, backlog);
    pacer.addBlocks(batch.size());
    if (codeWithSoleUse && soleUse->isWanted())
      endSoleUse();
    const bool isStarting = batch.size() == limit;
    if (isStarting)
      limit *= kGrowth;
    if (!pacer.code() || cost == 0 || cost > kLongestBatch || isStarting ||
        batches % kBatchesPerMeasurement == 0)
      pacer.measure(executor->allocationsSinceLastCall());
  }
  if (executor->finishParked() || pacer.hasUnmeasuredBlocks())
    pacer.measure(executor->allocationsSinceLastCall());
  return pacer.meanCost();
}

bool Grid::hasFailed() const { return context.error(); }

void Grid::fail(cudaError_t error, const std::string &what) {
  if (context.fail(error) && !what.empty())
    report("kernel %s, %s", demangle(kernel.record.name).c_str(), what.c_str());
}

void Grid::reportLongWait() {
  if (!hasReportedWait.exchange(true))
    report("kernel %s has waited on memory for 10 s, and none of its own threads can end that wait",
           demangle(kernel.record.name).c_str());
}

uint64_t Grid::fairShare() const {
  const bool mustAllFit =
      launch.cooperative || (blocksLikelyWait && blocks <= kernel.advertisedResidency());
  return mustAllFit ? ceilDiv(blocks, rng ? 1 : settings().threads) : 1;
}

} // namespace cucc::runtime
