#include "runtime-cpu/sanitizer/Checker.h"

#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/sanitizer/Buffers.h"
#include "runtime-cpu/support/Bits.h"
#include "runtime-cpu/support/Error.h"

namespace cucc::runtime::sanitizer {

using checks::Origin;
using checks::Site;

constexpr Origin kFromAbsentLane = ~0U;

void Checker::onBlockStart() {
  threads.resize(volume(block.size));
  if (std::exchange(anyLocals, false))
    for (Thread &thread : threads)
      thread.locals.clear();
  hasFenced.reset();
  barrierSite = nullptr;
  undefinedReads.clear();
  usedOrigins.clear();
  keepTimeInRange();
  ordering.startBlock(threads.size());
  shared.startBlock();
}

/// Restarts the clock before it overflows. That acts as a barrier and may hide a race, but happens
/// only once in 2^28 synchronisations.
void Checker::keepTimeInRange() {
  constexpr Time kMargin = 1024;
  if (ordering.now < Stamp::kLatest - kMargin) [[likely]]
    return;
  shared.reportPending();
  shared.forgetTimes();
  ordering = {};
  ordering.startBlock(threads.size());
}

void Checker::reportPending() {
  shared.reportPending();
  // A read that races with the write of its value is already reported as a race. Also calling it
  // uninitialised would mislead.
  for (const Origin origin : usedOrigins)
    if (const UndefinedRead &read = undefinedReads[origin - 1]; !shared.hasRaced(read.site))
      reportUndefined(read);
  usedOrigins.clear();
}

void Checker::onCollective(uint32_t warp, uint32_t group, uint32_t mask, bool isShuffle) {
  keepTimeInRange();
  ordering.synchronise(warp, mask);
  Thread *lanes = &threads[warp * abi::kWarpSize];
  if (isShuffle)
    forEachBit(group, [&](unsigned lane) {
      const uint32_t source = lanes[lane].source;
      lanes[lane].received =
          source == lane || (group & mask) >> source & 1 ? lanes[source].given : kFromAbsentLane;
    });
}

void Checker::onBarrierArrival(uint32_t barrier, uint32_t warp, bool isForAll) {
  keepTimeInRange();
  if (!isForAll)
    ordering.release(barrier, warp, ~0U);
}

void Checker::onBarrierRelease(uint32_t barrier, uint32_t warps, bool isForAll) {
  if (barrier == 0)
    barrierSite = nullptr;
  if (!isForAll)
    return forEachBit(warps, [&](unsigned warp) { ordering.acquire(barrier, warp, ~0U); });
  reportPending();
  ordering.startEpoch();
  hasFenced.reset();
}

void Checker::arrive(const Site &site, uint32_t mask) {
  threads[rank()].site = &site;
  if (site.flags & checks::kFence) {
    hasFenced.set(rank());
  } else if (site.flags & checks::kCollective) {
    if (const uint32_t lane = rank() % abi::kWarpSize; !(mask >> lane & 1))
      reportOnce(kWrongMask, site.frame, nullptr, [&](Report &report) {
        report.say(
            format("Invalid mask in a warp collective: lane %u is not in its own mask 0x%08x", lane,
                   mask));
        report.blame("at", locationsOf(&site), rank());
      });
  } else if (site.flags & checks::kBlockBarrier && !barrierSite) {
    barrierSite = &site;
    barrierRank = rank();
  } else if (site.flags & checks::kBlockBarrier && barrierSite != &site &&
             (site.flags | barrierSite->flags) & checks::kSyncThreads) {
    reportOnce(kDivergentBarrier, site.frame, barrierSite->frame, [&](Report &report) {
      report.say("Barrier error detected: divergent threads in a block wait at different barriers");
      report.blame("at", locationsOf(barrierSite), barrierRank);
      report.blame("and at", locationsOf(&site), rank());
    });
  }
}

checks::Shuffled Checker::shuffle(uint32_t mask, uint32_t value, uint32_t lane, Origin origin) {
  Thread &thread = threads[rank()];
  thread.source = lane % abi::kWarpSize;
  thread.given = origin;
  value = __cucc_shuffle(mask, value, lane);
  if (thread.received != kFromAbsentLane)
    return {value, thread.received};
  return {value, addUndefined({thread.site, nullptr, thread.source, rank()})};
}

Origin Checker::addUndefined(const UndefinedRead &read) {
  constexpr size_t kMostKept = 1 << 20; // Beyond this limit, a new read replaces the newest entry.
  if (!isOn(read.address ? kUninitialised : kWrongMask))
    return 0;
  if (undefinedReads.size() == kMostKept)
    undefinedReads.pop_back();
  undefinedReads.push_back(read);
  return undefinedReads.size();
}

void Checker::use(Origin origin) {
  UndefinedRead &read = undefinedReads[origin - 1];
  if (std::exchange(read.isUsed, true))
    return;
  if (isShared(read.address))
    usedOrigins.push_back(origin);
  else
    reportUndefined(read);
}

void Checker::reportUndefined(const UndefinedRead &read) {
  reportOnce(
      read.address ? kUninitialised : kWrongMask, read.site->frame, nullptr, [&](Report &report) {
        const bool inShared = isShared(read.address);
        report.say(read.address
                       ? format("Uninitialized %s memory read of size %u bytes",
                                nameOf(inShared ? checks::Space::Shared : checks::Space::Global),
                                read.bytesOrLane)
                       : format("Invalid mask in a shuffle: its result comes from lane %u, "
                                "which is not in the mask or has exited",
                                read.bytesOrLane));
        report.blame("at", locationsOf(read.site), read.rank);
        if (inShared)
          shared.explainAddress(report, read.address, read.bytesOrLane);
        else if (read.address)
          explainAddress(report, read.address, read.bytesOrLane);
      });
}

bool Checker::onFault(const std::string &what, bool isInCall) {
  reportPending();
  reportAlways(kFault, [&](Report &report) {
    report.say("Kernel failed: " + what);
    report.blame("at",
                 isInCall ? locationsOf(siteOf(rank()))
                          : SourceLocations{{demangle(block.grid->kernel.record.name)}},
                 rank());
  });
  return isOn(kFault);
}

bool Checker::onDeadlock(const std::string &what, const Waiter &stuck, const Waiter *absent) {
  reportAlways(kDeadlock, [&](Report &report) {
    report.say("Barrier error detected: deadlock: " + what);
    report.blame("at", stuck.locations, stuck.rank);
    if (!absent)
      return;
    report.blame("while another waits at", absent->locations, absent->rank);
  });
  return isOn(kDeadlock);
}

} // namespace cucc::runtime::sanitizer

using namespace cucc::checks;
using cucc::runtime::sanitizer::Checker;

void __cucc_check_arrive(Site *site, uint32_t mask) { Checker::running().arrive(*site, mask); }

Shuffled __cucc_check_shuffle(uint32_t mask, uint32_t value, uint32_t lane, Origin origin) {
  return Checker::running().shuffle(mask, value, lane, origin);
}

void __cucc_check_use(Origin origin) { Checker::running().use(origin); }
