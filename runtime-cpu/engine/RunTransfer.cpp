#include "runtime-cpu/engine/RunTransfer.h"

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/engine/SoleUse.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>
#include <cstring>

namespace cucc::runtime {
namespace {

/// Below this many bytes, handing work to another thread costs more than it saves.
constexpr size_t kBytesPerThread = 128 * kKiB;
/// Threads share out the rows in units of this size, which is a multiple of any fill's element.
constexpr size_t kUnit = 4 * kKiB;

bool isDense(const Layout &layout, cudaExtent extent) {
  return (extent.height == 1 || layout.pitch == extent.width) &&
         (extent.depth == 1 || layout.slicePitch == extent.width * extent.height);
}

/// Calls `visit(x, y, z, bytes)` for pieces of rows that together cover the box.
template <class Visitor> void forEachPiece(cudaExtent extent, Visitor visit) {
  const size_t unitsPerRow = ceilDiv(extent.width, kUnit), rows = extent.height * extent.depth;
  const auto visitUnits = [&](Range units) {
    const DeviceAccess access;
    for (uint64_t unit = units.begin; unit < units.end;) {
      const size_t row = unit / unitsPerRow, first = unit % unitsPerRow;
      const size_t count = std::min(unitsPerRow - first, units.end - unit);
      visit(first * kUnit, row % extent.height, row / extent.height,
            std::min(count * kUnit, extent.width - first * kUnit));
      unit += count;
    }
  };
  const Range all{0, unitsPerRow * rows};
  const unsigned threads =
      std::min<size_t>(extent.width * rows / kBytesPerThread, settings().threads);
  if (threads <= 1 || __cucc_thread)
    return visitUnits(all);
  TeamThread::self().share({all, threads}, [&](Chunks &chunks) {
    // Take long chunks, because the C library bypasses the cache only for large transfers.
    while (const Range units = chunks.next(ceilDiv(all.end, 2 * threads), all.end))
      visitUnits(units);
  });
}

void copyRow(char *to, const char *from, size_t bytes) {
  memmove(to, from, bytes);
  if (Observer *observer = observerOf(Topic::Memory))
    observer->onCopy(to, from, bytes);
}

void fillRow(char *to, const Fill &fill, size_t bytes) {
  if (Observer *observer = observerOf(Topic::Memory))
    observer->onWrite(to, bytes);
  if (fill.elementBytes == 1 || fill.value == 0)
    memset(to, static_cast<int>(fill.value), bytes);
  else if (fill.elementBytes == 2)
    std::fill_n(reinterpret_cast<uint16_t *>(to), bytes / 2, static_cast<uint16_t>(fill.value));
  else
    std::fill_n(reinterpret_cast<uint32_t *>(to), bytes / 4, uint32_t(fill.value));
}

} // namespace

void runTransfer(const Copy &copy) {
  if (!copy.bytes())
    return;
  const Profiled profiled([&] {
    constexpr const char *kNames[2][2] = {{"device to device", "device to host"},
                                          {"host to device", "host to host"}};
    return Activity{
        .kind = Activity::Copy, .name = kNames[copy.fromHost][copy.toHost], .bytes = copy.bytes()};
  });
  runInternalCopy(copy);
}

void runInternalCopy(const Copy &copy) {
  const SharedUse use;
  const Layout &to = copy.to, &from = copy.from;
  const size_t bytes = copy.bytes();
  const bool dense = isDense(to, copy.extent) && isDense(from, copy.extent);
  // CUDA leaves a copy that overlaps undefined, but programs do shift arrays that way.
  const bool overlaps =
      isWithin(to.start, from.start, bytes) || isWithin(from.start, to.start, bytes);
  if (dense && (bytes <= kBytesPerThread || overlaps)) {
    const DeviceAccess access;
    return copyRow(to.start, from.start, bytes);
  }
  forEachPiece(dense ? cudaExtent{bytes, 1, 1} : copy.extent,
               [&](size_t x, size_t y, size_t z, size_t count) {
                 copyRow(to.at(x, y, z), from.at(x, y, z), count);
               });
}

void runTransfer(const Fill &fill) {
  const size_t bytes = fill.bytes();
  if (!bytes)
    return;
  const Profiled profiled(
      [&] { return Activity{.kind = Activity::Fill, .name = "memset", .bytes = bytes}; });
  const SharedUse use;
  forEachPiece(
      isDense(fill.to, fill.extent) ? cudaExtent{bytes, 1, 1} : fill.extent,
      [&](size_t x, size_t y, size_t, size_t count) { fillRow(fill.to.at(x, y, 0), fill, count); });
}

} // namespace cucc::runtime
