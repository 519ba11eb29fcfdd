// Not every write can be seen: the host writes managed memory, and so may another process, MPI or a
// kernel that runs unchecked. So new memory is also filled with a pattern, and a byte counts as
// unwritten only for as long as the pattern around it is intact.

#include "runtime-cpu/sanitizer/Regions.h"

#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/Settings.h"

#include <cstring>

namespace cucc::runtime::sanitizer {
namespace {

/// A NaN as a float or a double, and far out of range as an index.
constexpr uint64_t kPattern = 0xfff7d3b5ffc9e1ab;

struct Table {
  using Ranges = std::map<const void *, Region *>;

  /// The last region that starts at or before `address`.
  Ranges::iterator before(const void *address) {
    const auto next = ranges.upper_bound(address);
    return next == ranges.begin() ? ranges.end() : std::prev(next);
  }

  SpinLock mutex;
  Ranges ranges;
  /// What the program has not freed, in its own order, which may be ahead of its streams'.
  std::unordered_map<const void *, Region *> owned;
  std::deque<Region> storage;
  std::vector<Region *> spare;
  size_t filledBytes = 0;
};

/// Returns false if there is no room to follow which of its bytes are written.
bool reserveFilling(const Allocation &allocation) {
  Table &table = immortal<Table>();
  const std::lock_guard lock(table.mutex);
  // Filling uses memory that the program might never have touched, and as much again.
  if (!isOn(kUninitialised) || allocation.origin > Origin::Graph ||
      allocation.kind == MemoryKind::Pinned ||
      table.filledBytes + allocation.bytes > settings().hostMemory / 8)
    return false;
  table.filledBytes += allocation.bytes;
  return true;
}

void retire(Table &table, Region &region) {
  region.liveBytes = 0;
  if (region.written)
    table.filledBytes -= region.allocation.bytes;
  free(std::exchange(region.written, nullptr));
}

void bringToLife(Region &region) {
  const Allocation &allocation = region.allocation;
  if (reserveFilling(allocation)) {
    const DeviceAccess access;
    // A heap leaves a gap after each allocation.
    std::fill_n(reinterpret_cast<uint64_t *>(allocation.base),
                ceilDiv(allocation.bytes, sizeof kPattern), kPattern);
    region.written = static_cast<uint8_t *>(calloc(allocation.bytes + sizeof kPattern, 1));
  }
  Table &table = immortal<Table>();
  const std::lock_guard lock(table.mutex);
  for (auto old = table.before(allocation.end() - 1);
       old != table.ranges.end() && old->second->allocation.end() > allocation.base;
       old = table.before(allocation.end() - 1)) {
    if (!old->second->liveBytes)
      table.spare.push_back(old->second);
    table.ranges.erase(old);
  }
  region.start = allocation.base;
  region.liveBytes = allocation.bytes;
  table.ranges[allocation.base] = &region;
}

template <class Action> void runInOrder(const StreamOrder &order, Action action) {
  if (order)
    order(action);
  else
    action();
}

std::string describe(const Allocation &allocation) {
  return format("the %s%s of %zu bytes at %p",
                allocation.kind == MemoryKind::Managed  ? "managed "
                : allocation.kind == MemoryKind::Pinned ? "pinned "
                                                        : "",
                allocation.origin == Origin::Variable ? "variable" : "allocation", allocation.bytes,
                allocation.base);
}

/// The part of the `bytes` at `address` that lies in a region whose writes are followed.
std::span<uint8_t> recordOf(const void *address, size_t bytes) {
  const Region *region = findRegion(address);
  if (!region || !region->written)
    return {};
  const size_t offset = static_cast<const char *>(address) - region->start;
  return {region->written + offset, std::min(bytes, region->liveBytes - offset)};
}

} // namespace

bool Region::isWritten(size_t offset) {
  if (written[offset])
    return true;
  uint32_t value, known;
  const size_t word = offset / sizeof value * sizeof value;
  memcpy(&value, start + word, sizeof value);
  memcpy(&known, written + word, sizeof known);
  // The host's last byte or two may equal the pattern by chance.
  const bool endsHostData = allocation.kind == MemoryKind::Managed && word &&
                            word + sizeof value > liveBytes && isWritten(word - 1);
  if (!((value ^ kPattern >> 8 * (word % sizeof kPattern)) & ~known) && !endsHostData)
    return false;
  memset(written + word, 0xff, sizeof value);
  return true;
}

void Region::markWritten(const char *address, size_t size, bool isSo) {
  if (written)
    memset(written + (address - start), isSo ? 0xff : 0, size);
}

Region *findRegion(const void *address) {
  Table &table = immortal<Table>();
  const std::lock_guard lock(table.mutex);
  const auto found = table.before(address);
  return found != table.ranges.end() && address < found->second->allocation.end() ? found->second
                                                                                  : nullptr;
}

const Region *findNearbyRegion(const void *address) {
  Table &table = immortal<Table>();
  const std::lock_guard lock(table.mutex);
  const Region *nearest = nullptr;
  ptrdiff_t least = PTRDIFF_MAX;
  for (const auto each : {table.before(address), table.ranges.upper_bound(address)}) {
    if (each == table.ranges.end())
      continue;
    const Allocation &allocation = each->second->allocation;
    const auto *place = static_cast<const char *>(address);
    const ptrdiff_t distance = std::max(allocation.base - place, place - allocation.end());
    // Only a heap keeps its surroundings clear.
    const size_t reach = allocation.origin <= Origin::Array ? 64 * kKiB + 2 * allocation.bytes : 64;
    if (distance < least && std::cmp_less(distance, reach)) {
      nearest = each->second;
      least = distance;
    }
  }
  return nearest;
}

void explainAddress(Report &report, const void *address, size_t bytes) {
  const Region *region = findNearbyRegion(address);
  if (!region)
    return report.say(
        format("Address 0x%zx is in no allocation", reinterpret_cast<size_t>(address)));
  const Allocation &allocation = region->allocation;
  report.say(
      describeAddress(address, bytes, allocation.base, allocation.bytes, describe(allocation)) +
      (region->liveBytes ? "" : ", which has been freed"));
  if (allocation.origin == Origin::Variable)
    return;
  report.mention("allocated at", region->allocated.places());
  if (!region->liveBytes)
    report.mention("freed at", region->freed.places());
}

void addRegion(const Allocation &allocation, const CallSite &caller, const StreamOrder &order) {
  if (!allocation.bytes)
    return;
  Table &table = immortal<Table>();
  std::unique_lock lock(table.mutex);
  if (table.spare.empty())
    table.spare.push_back(&table.storage.emplace_back());
  Region *region = table.owned[allocation.base] = table.spare.back();
  table.spare.pop_back();
  region->allocation = allocation;
  region->allocated = caller;
  lock.unlock();
  runInOrder(order, [region] { bringToLife(*region); });
}

void freeRegion(const void *base, const CallSite &caller, const StreamOrder &order) {
  Table &table = immortal<Table>();
  std::unique_lock lock(table.mutex);
  const auto found = table.owned.extract(base);
  if (!found)
    return;
  found.mapped()->freed = caller;
  lock.unlock();
  runInOrder(order, [&table, region = found.mapped()] {
    const std::lock_guard lock(table.mutex);
    retire(table, *region);
  });
}

void addOpenRegion(const void *start, size_t bytes) {
  // The linker lets a string end another.
  if (const Region *known = findRegion(start);
      !known || !known->holds(static_cast<const char *>(start), bytes))
    addRegion({static_cast<char *>(const_cast<void *>(start)), bytes, MemoryKind::Device,
               Origin::Variable},
              {});
}

std::vector<const Region *> regionsOwnedBy(const Context *context) {
  Table &table = immortal<Table>();
  const std::lock_guard lock(table.mutex);
  std::vector<const Region *> regions;
  for (const auto &[base, region] : table.owned)
    if (!context || region->allocation.context == context)
      regions.push_back(region);
  std::ranges::sort(regions, {}, [](const Region *region) {
    return std::pair(region->allocation.id, region->allocation.base);
  });
  return regions;
}

void reportLeaks(const Context *context) {
  if (!isOn(kLeak) || hasReportedFailure())
    return;
  std::vector<std::vector<const Region *>> groups;
  std::map<std::pair<const checks::Site *, Trace>, size_t> groupOf;
  for (const Region *region : regionsOwnedBy(context)) {
    if (region->allocation.origin > Origin::Pool)
      continue;
    const auto [group, isNew] =
        groupOf.try_emplace({region->allocated.site, region->allocated.trace}, groups.size());
    (isNew ? groups.emplace_back() : groups[group->second]).push_back(region);
  }
  for (const std::vector<const Region *> &group : groups)
    reportAlways(kLeak, [&](Report &report) {
      size_t bytes = 0;
      for (const Region *region : group)
        bytes += region->allocation.bytes;
      report.say(group.size() == 1
                     ? format("Leaked %zu bytes at %p", bytes, group.front()->allocation.base)
                     : format("Leaked %zu bytes in %zu allocations", bytes, group.size()));
      report.blame("allocated at", group.front()->allocated.places());
      report.finding.count = group.size();
    });
}

void recordWrite(const void *start, size_t bytes) {
  std::ranges::fill(recordOf(start, bytes), 0xff);
}

static void reportIfUnwritten(const char *from, size_t bytes) {
  Region &region = *findRegion(from);
  for (const char *byte = from; byte != from + bytes; ++byte)
    if (!region.isWritten(byte - region.start))
      return reportOnce(kUninitialised, &region, nullptr, [&](Report &report) {
        report.say("Uninitialized __global__ memory is copied to the host");
        report.finding.key = format("%p", region.start);
        explainAddress(report, byte, 1);
      });
}

void recordCopy(const void *to, const void *from, size_t bytes) {
  const std::span<uint8_t> target = recordOf(to, bytes), source = recordOf(from, bytes);
  if (options().checks & kCopiesToHost && target.empty() && !source.empty())
    reportIfUnwritten(static_cast<const char *>(from), source.size());
  if (!target.empty() && source.size() == bytes)
    memmove(target.data(), source.data(), target.size());
  else
    std::ranges::fill(target, 0xff);
}

void checkOperand(const char *routine, const void *start, size_t bytes) {
  const Region *region = findRegion(start);
  if (region && (region->holds(static_cast<const char *>(start), bytes) ||
                 region->allocation.origin == Origin::Mapped))
    return;
  const bool isFreed = region && !region->liveBytes;
  reportOnce(isFreed ? kUseAfterFree : kOutOfBounds, routine, nullptr, [&](Report &report) {
    report.say(format("Invalid operand of size %zu bytes: %s", bytes,
                      isFreed ? "use after free" : "out of bounds"));
    report.blame("in", {{routine}});
    explainAddress(report, start, bytes);
  });
}

} // namespace cucc::runtime::sanitizer
