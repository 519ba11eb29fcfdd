// Checks each access of a running block. A site remembers the buffer that it last used, so most
// accesses need neither a search nor a lock.
//
// An access that only just misses its allocation is redirected to dummy memory, so that the kernel
// continues and its other errors are found too. An access that would fault on a GPU ends the
// kernel, as it would there.

#include "runtime-cpu/sanitizer/Checker.h"

#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/sanitizer/Buffers.h"

#include <cstring>
#include <numeric>

namespace cucc::runtime::sanitizer {

using checks::Permit;
using checks::Site;
using checks::Space;

static Buffer *lastBufferOf(Site &site) {
  return static_cast<Buffer *>(std::atomic_ref(site.cache).load(std::memory_order_relaxed));
}

static bool isAligned(const Site &site, const char *address) {
  return !(reinterpret_cast<uintptr_t>(address) & (site.alignment - 1));
}

template <bool kWrites, size_t kBytes>
[[gnu::noinline]] Permit Checker::accessWords(Site &site, char *address) {
  Checker &self = running();
  if (self.isShared(address) &&
      self.shared.recordIfPlain<kWrites, kBytes>(address - self.block.shared, site, rank()))
    return {address, 0, 0};
  return self.access(site, address, kBytes);
}

/// Checks an aligned access to whole words, with a fast path for the buffer that the site last
/// used. Most of the sanitizer's time is spent here.
template <bool kWrites, size_t kBytes>
[[gnu::always_inline]] static inline Permit checkWords(Site &site, char *address) {
  if (const Buffer *buffer = lastBufferOf(site)) {
    const size_t offset = address - buffer->start;
    if (std::max(offset, offset + kBytes - 1) < buffer->liveBytes) [[likely]] {
      if (!buffer->written)
        return {address, 0, 0};
      std::array<uint32_t, kBytes / 4> words;
      if (kWrites)
        memset(buffer->written + offset, 0xff, kBytes);
      else
        memcpy(words.data(), buffer->written + offset, kBytes);
      if (kWrites || std::reduce(words.begin(), words.end(), ~0U, std::bit_and()) == ~0U) [[likely]]
        return {address, 0, 0};
    }
  }
  return Checker::accessWords<kWrites, kBytes>(site, address);
}

[[gnu::noinline]] static Permit checkAny(Site &site, char *address, size_t bytes) {
  return Checker::running().access(site, address, bytes);
}

template <bool kWrites>
[[gnu::always_inline]] static inline Permit check(Site &site, char *address, size_t bytes,
                                                  size_t alignment) {
  if (reinterpret_cast<uintptr_t>(address) & ((alignment - 1) | 3)) [[unlikely]]
    return checkAny(site, address, bytes);
  switch (bytes) {
  case 4:
    return checkWords<kWrites, 4>(site, address);
  case 8:
    return checkWords<kWrites, 8>(site, address);
  case 12:
    return checkWords<kWrites, 12>(site, address);
  case 16:
    return checkWords<kWrites, 16>(site, address);
  default:
    return checkAny(site, address, bytes);
  }
}

Permit Checker::exchange(Site &site, char *address, size_t bytes) {
  const uint32_t warp = rank() / abi::kWarpSize, lane = 1U << rank() % abi::kWarpSize;
  const auto channel = reinterpret_cast<uintptr_t>(address);
  keepTimeInRange();
  if (site.flags & checks::kReads && site.flags & checks::kAtomic)
    ordering.acquire(channel, warp, lane);
  const Permit permit = access(site, address, bytes);
  // Programs also signal a waiting thread by setting a volatile flag without a fence. So in a
  // kernel that may wait, the write counts as a release even without one.
  if (site.flags & checks::kWrites &&
      (site.flags & checks::kReleases || hasFenced[rank()] || block.grid->blocksMayWait))
    ordering.release(channel, warp, lane);
  // An atomic update stores its result, so it uses the old value even if the caller ignores that.
  if (permit.origin && site.flags & checks::kWrites &&
      !(site.flags & checks::kSetsBits && isShared(address)))
    use(permit.origin);
  return permit;
}

Permit Checker::access(Site &site, char *address, size_t bytes) {
  if (!bytes)
    return {address, 0, 0};
  if (isAligned(site, address)) {
    if (Buffer *buffer = lastBufferOf(site); buffer && buffer->holds(address, bytes))
      return accessBuffer(site, *buffer, address, bytes);
    if (isShared(address))
      return accessShared(site, address, bytes);
    if (dummy.contains(address))
      return {address, 0, 0};
    if (block.isLocal(address))
      return {accessLocal(site, address, bytes), 0, 0};
    if (Buffer *buffer = findBuffer(address); buffer && buffer->holds(address, bytes)) {
      std::atomic_ref(site.cache).store(buffer, std::memory_order_relaxed);
      return accessBuffer(site, *buffer, address, bytes);
    }
    if (isAccessible(address))
      return {address, 0, 0};
  }
  return {accessInvalid(site, address, bytes), 0, 0};
}

static bool usesValue(const Site &site) {
  return (site.flags & (checks::kReads | checks::kIgnoresValue)) == checks::kReads;
}

Permit Checker::accessShared(const Site &site, char *address, size_t bytes) {
  const uint32_t offset = address - block.shared;
  if (!(site.flags & checks::kInVariable) && !shared.isInVariable(offset, bytes))
    return {accessInvalid(site, address, bytes), 0, 0};
  const Stamp::Mode mode = site.flags & checks::kAtomic     ? Stamp::kAtomic
                           : site.flags & checks::kVolatile ? Stamp::kVolatile
                                                            : Stamp::kPlain;
  const SharedMemory::Contents contents = shared.record(
      offset, bytes, Stamp::at(ordering.now, site.id, rank(), mode), site.flags & checks::kWrites);
  if (!usesValue(site) || !(contents.isUnwritten || contents.origin))
    return {address, 0, 0};
  return {address,
          contents.origin ? contents.origin
                          : addUndefined({&site, address, uint32_t(bytes), rank()}),
          ~contents.definedParts};
}

Permit Checker::accessBuffer(const Site &site, Buffer &buffer, char *address, size_t bytes) {
  Permit permit{address, 0, 0};
  const size_t start = address - buffer.start;
  if (buffer.written && usesValue(site) &&
      !std::all_of(buffer.written + start, buffer.written + start + bytes, std::identity())) {
    const size_t part = ceilDiv(bytes, checks::kParts);
    uint32_t definedParts = 0;
    bool isUnwritten = false;
    for (size_t byte = 0; byte < bytes; ++byte) {
      const bool isWritten = buffer.isWritten(start + byte);
      definedParts |= uint32_t(isWritten) << byte / part;
      isUnwritten |= !isWritten;
    }
    if (isUnwritten)
      permit = {address, addUndefined({&site, address, uint32_t(bytes), rank()}), ~definedParts};
  }
  if (site.flags & checks::kWrites)
    buffer.markWritten(address, bytes, true);
  return permit;
}

void Checker::addLocal(char *start, size_t bytes) {
  // Forget the variables whose part of the stack has since been popped or reused.
  const char *top = static_cast<char *>(__builtin_frame_address(0));
  std::vector<std::span<char>> &locals = threads[rank()].locals;
  std::erase_if(locals, [&](std::span<char> old) {
    return old.data() < top || (old.data() < start + bytes && start < old.data() + old.size());
  });
  locals.emplace_back(start, bytes);
  anyLocals = true;
}

char *Checker::accessLocal(const Site &site, char *address, size_t bytes) {
  std::span<char> nearest;
  ptrdiff_t least = PTRDIFF_MAX;
  for (const std::span<char> local : threads[rank()].locals) {
    const ptrdiff_t distance =
        std::max(local.data() - address, address + bytes - (local.data() + local.size()));
    if (distance <= 0)
      return address;
    if (distance < least) {
      nearest = local;
      least = distance;
    }
  }
  return stray(site, address, bytes, {"", nullptr, nearest.size(), Space::Local},
               nearest.empty() ? address : nearest.data());
}

bool Checker::isAccessible(const char *address) const {
  const Grid &grid = *block.grid;
  if (isWithin(address, grid.parameters, grid.kernel.record.parameterBytes) ||
      isWithin(address, &grid.workspace, sizeof grid.workspace) ||
      isWithin(address, __cucc_thread, sizeof(abi::Thread)) ||
      isWithin(address, static_cast<abi::Block *>(&block), sizeof(abi::Block)))
    return true;
  if (const Buffer *buffer = findBuffer(address); buffer && buffer->liveBytes)
    return buffer->allocation.source == MemorySource::Mapped;
  return !checksAddresses() && isDeviceAddress(grid.context, address);
}

char *Checker::accessInvalid(const Site &site, char *address, size_t bytes) {
  const bool aligned = isAligned(site, address);
  if (isShared(address))
    return rejectAccess(aligned ? kOutOfBounds : kMisaligned, Space::Shared, site, address, bytes,
                        [&](Report &report) { shared.explainAddress(report, address, bytes); });
  const Buffer *buffer = findNearbyBuffer(address);
  Kind kind = kOutOfBounds;
  if (!aligned)
    kind = kMisaligned;
  else if (!buffer)
    kind = kWildAddress;
  else if (!buffer->liveBytes && isWithin(address, buffer->start, buffer->allocation.bytes))
    kind = kUseAfterFree;
  const Space space = block.isLocal(address) ? Space::Local : Space::Global;
  return rejectAccess(kind, space, site, address, bytes, [&](Report &report) {
    if (!buffer && isMapped(address) && !isDeviceAddress(block.grid->context, address))
      report.say(format(
          "Address %p is host memory that is neither pinned nor managed, or another thread's own",
          address));
    else
      explainAddress(report, address, bytes);
  });
}

char *Checker::stray(const Site &site, char *address, size_t bytes,
                     const checks::Variable &variable, const char *start) {
  if (!bytes)
    return address;
  checks::Variable sized = variable;
  if (variable.space == Space::Shared && !variable.bytes)
    sized.bytes = block.dynamicSharedBytes;
  // A GPU keeps a local variable in registers, or aligns it to suit its accesses, so only the
  // offset within the variable must be aligned.
  const bool aligned = variable.space == Space::Local ? (address - start) % site.alignment == 0
                                                      : isAligned(site, address);
  const Kind kind = aligned ? kOutOfBounds : kMisaligned;
  return rejectAccess(kind, variable.space, site, address, bytes, [&](Report &report) {
    report.say(describeAddress(address, bytes, start, sized.bytes, describe(sized)));
  });
}

char *Checker::rejectAccess(Kind kind, Space space, const Site &site, char *address, size_t bytes,
                            const Explain &explain) {
  const bool writes = site.flags & checks::kWrites;
  reportOnce(kind, site.frame, nullptr, [&](Report &report) {
    const char *write = site.flags & checks::kReads ? "atomic" : "write";
    std::string problem = kind == kUseAfterFree ? "use after free" : "out of bounds";
    if (kind == kMisaligned)
      problem = format("misaligned, for a type aligned to %u bytes", site.alignment);
    report.say(format("Invalid %s %s of size %zu bytes: %s", nameOf(space), writes ? write : "read",
                      bytes, problem.c_str()));
    report.blame("at", locationsOf(&site), rank());
    report.finding.key += writes ? 'w' : 'r';
    explain(report);
  });
  // A GPU requires only that an access be aligned to its own size, whatever alignment the enclosing
  // type has.
  if (kind == kMisaligned && !isOn(kind) &&
      reinterpret_cast<uintptr_t>(address) % (bytes & -bytes) == 0)
    return address;
  const size_t half = dummy.size() / 2;
  if (kind == kMisaligned || kind == kWildAddress || (isOn(kind) && bytes > half)) {
    const bool isMisaligned = kind == kMisaligned;
    const cudaError_t error = isMisaligned ? cudaErrorMisalignedAddress : cudaErrorIllegalAddress;
    if (isOn(kind))
      block.failSilently(error);
    threads[rank()].site = &site;
    const char *hint = !isMisaligned && isMapped(address)
                           ? ": host memory that is neither pinned nor managed"
                           : "";
    block.fail(error,
               format("%s address %p%s", isMisaligned ? "misaligned" : "illegal", address, hint));
  }
  return isOn(kind) ? dummy.begin() + (writes ? half : 0) : address;
}

void Checker::stored(checks::Origin origin, char *address, size_t bytes, bool mayBePadding) {
  if (isShared(address))
    return shared.markUndefined(
        address - block.shared,
        std::min<size_t>(bytes, block.shared + abi::kSharedArenaBytes - address), origin);
  if (!mayBePadding || !(undefinedReads[origin - 1].site->flags & checks::kAggregate))
    return use(origin);
  if (Buffer *buffer = findBuffer(address); buffer && buffer->holds(address, bytes))
    buffer->markWritten(address, bytes, false);
}

void Checker::setBits(checks::Origin origin, char *address, size_t bytes, uint64_t bits) {
  if (isShared(address))
    shared.defineBits(address - block.shared, bytes, bits, origin);
}

} // namespace cucc::runtime::sanitizer

using namespace cucc::checks;
using cucc::runtime::sanitizer::check;
using cucc::runtime::sanitizer::Checker;

#define CUCC_DEFINE(bytes)                                                                         \
  Permit __cucc_check_read##bytes(Site *site, char *address) {                                     \
    return check<false>(*site, address, bytes, bytes);                                             \
  }                                                                                                \
  Permit __cucc_check_write##bytes(Site *site, char *address) {                                    \
    return check<true>(*site, address, bytes, bytes);                                              \
  }
CUCC_SIZED_CHECKS(CUCC_DEFINE)
#undef CUCC_DEFINE

Permit __cucc_check_read(Site *site, char *address, size_t bytes) {
  return check<false>(*site, address, bytes, site->alignment);
}

Permit __cucc_check_write(Site *site, char *address, size_t bytes) {
  return check<true>(*site, address, bytes, site->alignment);
}

Permit __cucc_check_exchange(Site *site, char *address, size_t bytes) {
  return Checker::running().exchange(*site, address, bytes);
}

char *__cucc_check_stray(Site *site, char *address, size_t bytes, const Variable *variable,
                         char *start) {
  return Checker::running().stray(*site, address, bytes, *variable, start);
}

char *__cucc_check_place_shared(const Variable *variable) {
  return Checker::running().placeShared(*variable);
}

void __cucc_check_add_local(char *start, size_t bytes) {
  Checker::running().addLocal(start, bytes);
}

void __cucc_check_stored(Origin origin, char *address, size_t bytes, bool mayBePadding) {
  Checker::running().stored(origin, address, bytes, mayBePadding);
}

void __cucc_check_set_bits(Origin origin, char *address, size_t bytes, uint64_t bits) {
  Checker::running().setBits(origin, address, bytes, bits);
}

void __cucc_check_copied(Origin origin, char *address, size_t bytes, uint32_t undefinedParts) {
  const size_t part = cucc::runtime::ceilDiv(bytes, kParts);
  for (size_t first = 0, end; first * part < bytes; first = end + 1) {
    for (end = first; end < kParts && undefinedParts >> end & 1;)
      ++end;
    if (end > first)
      Checker::running().stored(origin, address + first * part,
                                std::min(end * part, bytes) - first * part, first != 0);
  }
}
