// The sanitizer cannot see every write: the host writes managed memory, and another process, MPI or
// an unchecked kernel may also write to a buffer. So new memory is filled with a pattern, and a
// byte counts as unwritten only while the pattern in its word is intact.

#include "runtime-cpu/sanitizer/Buffers.h"

#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/Settings.h"

#include <cstring>

namespace cucc::runtime::sanitizer {
namespace {

/// This is a NaN as a float or a double, and far out of range as an index.
constexpr uint64_t kPattern = 0xfff7d3b5ffc9e1ab;

struct Table {

  SpinLock mutex;
  std::map<const void *, Buffer *> ranges;
  /// The buffers that the program has not freed. This map changes at the time of each API call, and
  /// so may be ahead of `ranges`, which changes in stream order.
  std::unordered_map<const void *, Buffer *> owned;
  std::deque<Buffer> storage;
  std::vector<Buffer *> spare;
  size_t filledBytes = 0;
};

/// Returns whether the sanitizer will track which bytes of the allocation are written.
bool reserveWriteRecord(const Allocation &allocation) {
  const Locked<Table> table;
  // Filling with the pattern commits pages that the program might never touch, and the record of
  // writes doubles that cost, so the total size is capped.
  if (!isOn(kUninitialised) || allocation.source > MemorySource::Graph ||
      allocation.kind == MemoryKind::Pinned ||
      table->filledBytes + allocation.bytes > settings().hostMemory / 8)
    return false;
  table->filledBytes += allocation.bytes;
  return true;
}

void retire(Buffer &buffer) {
  const Locked<Table> table;
  buffer.liveBytes = 0;
  if (buffer.written)
    table->filledBytes -= buffer.allocation.bytes;
  free(std::exchange(buffer.written, nullptr));
}

void activate(Buffer &buffer) {
  const Allocation &allocation = buffer.allocation;
  if (reserveWriteRecord(allocation)) {
    const DeviceAccess access;
    // The last word may extend past the allocation. That is safe, since a heap leaves a gap after
    // each allocation.
    std::fill_n(reinterpret_cast<uint64_t *>(allocation.base),
                ceilDiv(allocation.bytes, sizeof kPattern), kPattern);
    buffer.written = static_cast<uint8_t *>(calloc(allocation.bytes + sizeof kPattern, 1));
  }
  const Locked<Table> table;
  // The new buffer replaces those that it overlaps.
  while (const auto *entry = entryAtOrBefore(table->ranges, allocation.end() - 1)) {
    const auto [start, old] = *entry;
    if (old->allocation.end() <= allocation.base)
      break;
    if (!old->liveBytes)
      table->spare.push_back(old);
    table->ranges.erase(start);
  }
  buffer.start = allocation.base;
  buffer.liveBytes = allocation.bytes;
  table->ranges[allocation.base] = &buffer;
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
                allocation.source == MemorySource::Variable ? "variable" : "allocation",
                allocation.bytes, allocation.base);
}

/// Returns the part of Buffer::written that covers a range, clipped to the buffer's end. The result
/// is empty if the range starts in no buffer whose writes are tracked.
std::span<uint8_t> recordOf(const void *address, size_t bytes) {
  const Buffer *buffer = findBuffer(address);
  if (!buffer || !buffer->written)
    return {};
  const size_t offset = static_cast<const char *>(address) - buffer->start;
  return {buffer->written + offset, std::min(bytes, buffer->liveBytes - offset)};
}

} // namespace

bool Buffer::isWritten(size_t offset) {
  uint32_t value;
  const size_t word = offset / sizeof value * sizeof value;
  // The record is read only once, since another block may mark the word at any moment.
  const uint32_t known = std::atomic_ref(*reinterpret_cast<uint32_t *>(written + word))
                             .load(std::memory_order_relaxed);
  if (known >> 8 * (offset - word) & 1)
    return true;
  memcpy(&value, start + word, sizeof value);
  // In a partial word at the end of managed memory, the byte or two that the host wrote may equal
  // the pattern by chance. They count as written if the byte before that word does.
  const bool endsHostData = allocation.kind == MemoryKind::Managed && word &&
                            word + sizeof value > liveBytes && isWritten(word - 1);
  if (!((value ^ kPattern >> 8 * (word % sizeof kPattern)) & ~known) && !endsHostData)
    return false;
  memset(written + word, 0xff, sizeof value);
  return true;
}

void Buffer::markWritten(const char *address, size_t size, bool isNowWritten) {
  if (written)
    memset(written + (address - start), isNowWritten ? 0xff : 0, size);
}

Buffer *findBuffer(const void *address) {
  const Locked<Table> table;
  const auto *entry = entryAtOrBefore(table->ranges, address);
  return entry && address < entry->second->allocation.end() ? entry->second : nullptr;
}

const Buffer *findNearbyBuffer(const void *address) {
  const Locked<Table> table;
  const Buffer *nearest = nullptr;
  ptrdiff_t least = PTRDIFF_MAX;
  const auto after = table->ranges.upper_bound(address);
  for (const auto *each : {entryAtOrBefore(table->ranges, address),
                           after == table->ranges.end() ? nullptr : &*after}) {
    if (!each)
      continue;
    const Allocation &allocation = each->second->allocation;
    const auto *place = static_cast<const char *>(address);
    const ptrdiff_t distance = std::max(allocation.base - place, place - allocation.end());
    // Outside the heaps, memory near an allocation probably belongs to something else.
    const size_t mostDistance =
        allocation.source <= MemorySource::Array ? 64 * kKiB + 2 * allocation.bytes : 64;
    if (distance < least && std::cmp_less(distance, mostDistance)) {
      nearest = each->second;
      least = distance;
    }
  }
  return nearest;
}

void explainAddress(Report &report, const void *address, size_t bytes) {
  const Buffer *buffer = findNearbyBuffer(address);
  if (!buffer)
    return report.say(
        format("Address 0x%zx is in no allocation", reinterpret_cast<size_t>(address)));
  const Allocation &allocation = buffer->allocation;
  report.say(
      describeAddress(address, bytes, allocation.base, allocation.bytes, describe(allocation)) +
      (buffer->liveBytes ? "" : ", which has been freed"));
  if (allocation.source == MemorySource::Variable)
    return;
  report.mention("allocated at", buffer->allocated.locations());
  if (!buffer->liveBytes)
    report.mention("freed at", buffer->freed.locations());
}

void addBuffer(const Allocation &allocation, const CallSite &caller, const StreamOrder &order) {
  if (!allocation.bytes)
    return;
  Locked<Table> table;
  if (table->spare.empty())
    table->spare.push_back(&table->storage.emplace_back());
  Buffer *buffer = table->owned[allocation.base] = table->spare.back();
  table->spare.pop_back();
  buffer->allocation = allocation;
  buffer->allocated = caller;
  table.unlock();
  runInOrder(order, [buffer] { activate(*buffer); });
}

void freeBuffer(const void *base, const CallSite &caller, const StreamOrder &order) {
  Locked<Table> table;
  const auto found = table->owned.extract(base);
  if (!found)
    return;
  found.mapped()->freed = caller;
  table.unlock();
  runInOrder(order, [buffer = found.mapped()] { retire(*buffer); });
}

void addOpenBuffer(const void *start, size_t bytes) {
  // The linker may store one string as the tail of another, which then is a buffer already.
  if (const Buffer *known = findBuffer(start);
      !known || !known->holds(static_cast<const char *>(start), bytes))
    addBuffer({static_cast<char *>(const_cast<void *>(start)), bytes, MemoryKind::Device,
               MemorySource::Variable},
              {});
}

std::vector<const Buffer *> buffersOwnedBy(const Context *context) {
  const Locked<Table> table;
  std::vector<const Buffer *> buffers;
  for (const auto &[base, buffer] : table->owned)
    if (!context || buffer->allocation.context == context)
      buffers.push_back(buffer);
  std::ranges::sort(buffers, {}, [](const Buffer *buffer) {
    return std::pair(buffer->allocation.id, buffer->allocation.base);
  });
  return buffers;
}

void reportLeaks(const Context *context) {
  if (!isOn(kLeak) || hasReportedFailure())
    return;
  std::vector<std::vector<const Buffer *>> groups;
  std::map<std::pair<const checks::Site *, Trace>, size_t> groupOf;
  for (const Buffer *buffer : buffersOwnedBy(context)) {
    if (buffer->allocation.source > MemorySource::Pool)
      continue;
    const auto [group, isNew] =
        groupOf.try_emplace({buffer->allocated.site, buffer->allocated.trace}, groups.size());
    if (isNew)
      groups.emplace_back();
    groups[group->second].push_back(buffer);
  }
  for (const std::vector<const Buffer *> &group : groups)
    reportAlways(kLeak, [&](Report &report) {
      size_t bytes = 0;
      for (const Buffer *buffer : group)
        bytes += buffer->allocation.bytes;
      report.say(group.size() == 1
                     ? format("Leaked %zu bytes at %p", bytes, group.front()->allocation.base)
                     : format("Leaked %zu bytes in %zu allocations", bytes, group.size()));
      report.blame("allocated at", group.front()->allocated.locations());
      report.finding.count = group.size();
    });
}

void recordWrite(const void *start, size_t bytes) {
  std::ranges::fill(recordOf(start, bytes), 0xff);
}

static void reportIfUnwritten(const char *from, size_t bytes) {
  Buffer &buffer = *findBuffer(from);
  for (const char *byte = from; byte != from + bytes; ++byte)
    if (!buffer.isWritten(byte - buffer.start))
      return reportOnce(kUninitialised, &buffer, nullptr, [&](Report &report) {
        report.say("Uninitialized __global__ memory is copied to the host");
        report.finding.key = format("%p", buffer.start);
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
  const Buffer *buffer = findBuffer(start);
  if (buffer && (buffer->holds(static_cast<const char *>(start), bytes) ||
                 buffer->allocation.source == MemorySource::Mapped))
    return;
  const bool isFreed = buffer && !buffer->liveBytes;
  reportOnce(isFreed ? kUseAfterFree : kOutOfBounds, routine, nullptr, [&](Report &report) {
    report.say(format("Invalid operand of size %zu bytes: %s", bytes,
                      isFreed ? "use after free" : "out of bounds"));
    report.blame("in", {{routine}});
    explainAddress(report, start, bytes);
  });
}

} // namespace cucc::runtime::sanitizer
