#include "runtime-cpu/sanitizer/SharedMemory.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/sanitizer/CheckedCode.h"
#include "runtime-cpu/support/Error.h"

#include <cstring>

namespace cucc::runtime::sanitizer {

void SharedMemory::startBlock() {
  blockStart = ordering.now;
  ++blockNumber;
  pending.bytes = 0;
  definedBits.clear();
  dynamic.bytes = block.dynamicSharedBytes;
  variables = {{&dynamic, static_cast<uint32_t>(block.dynamicShared - block.shared)}};
  end = variables.front().offset + dynamic.bytes;
  furthestEnd = std::max(furthestEnd, end);
}

void SharedMemory::forgetTimes() {
  const auto forget = [&](Cell &cell) {
    cell.writes = {Stamp::at(cell.writes.last.time() >= blockStart), {}};
    cell.reads = {};
  };
  std::for_each_n(cells(wordCells), ceilDiv(furthestEnd, kWord), forget);
  std::for_each_n(cells(byteCells), furthestEnd, forget);
  blockStart = 1;
}

char *SharedMemory::place(const checks::Variable &variable) {
  for (const Placed &placed : variables)
    if (placed.variable == &variable)
      return block.shared + placed.offset;
  // Checked code from another file has its own checks::Variable for the same variable, so also
  // match by name.
  const auto same = std::ranges::find_if(variables, [&](const Placed &placed) {
    return !strcmp(placed.variable->name, variable.name);
  });
  constexpr size_t kRedZone = abi::kSharedArenaAlignment;
  const size_t offset = same != variables.end() ? same->offset : alignUp(end + kRedZone, kRedZone);
  if (offset + variable.bytes > abi::kSharedArenaBytes)
    Block::running()->fail(cudaErrorLaunchOutOfResources, "too many shared variables to check");
  variables.push_back({&variable, static_cast<uint32_t>(offset)});
  end = std::max<size_t>(end, offset + variable.bytes);
  furthestEnd = std::max(furthestEnd, end);
  return block.shared + offset;
}

bool SharedMemory::isInVariable(uint32_t offset, size_t bytes) const {
  return std::ranges::any_of(variables, [&](const Placed &placed) {
    const size_t size = placed.variable->bytes;
    return offset - placed.offset < size && bytes <= size - (offset - placed.offset);
  });
}

void SharedMemory::explainAddress(Report &report, const char *address, size_t bytes) const {
  const Placed &nearest = *std::ranges::min_element(variables, {}, [&](const Placed &placed) {
    const ptrdiff_t offset = address - block.shared - placed.offset;
    return std::max<ptrdiff_t>(-offset, offset - placed.variable->bytes);
  });
  report.say(describeAddress(address, bytes, block.shared + nearest.offset, nearest.variable->bytes,
                             describe(*nearest.variable)));
}

template <class Visitor>
void SharedMemory::forEachCell(uint32_t offset, size_t bytes, Visitor visit) {
  for (const uint32_t stop = offset + bytes; offset < stop;) {
    Cell &word = cells(wordCells)[offset / kWord];
    if (word.splitIn != blockNumber) {
      if (offset % kWord == 0 && stop - offset >= kWord) {
        visit(word, offset, kWord);
        offset += kWord;
        continue;
      }
      std::fill_n(cells(byteCells) + offset / kWord * kWord, kWord, word);
      word = {.writes = {}, .reads = {}, .origin = 0, .splitIn = blockNumber};
    }
    visit(cells(byteCells)[offset], offset, 1);
    ++offset;
  }
}

inline void SharedMemory::findRace(Race &worst, const History &history, uint32_t offset) const {
  if (history.last.time() < ordering.epochStart)
    return;
  const Stamp later = worst.later;
  for (const Stamp earlier : {history.last, history.other}) {
    const auto [weaker, stronger] = std::minmax({earlier.mode(), later.mode()});
    if ((stronger == Stamp::kAtomic && weaker != Stamp::kPlain) ||
        ordering.precedes(earlier.rank(), earlier.time(), later.rank()))
      continue;
    const Race::Severity severity =
        stronger == Stamp::kVolatile && earlier.isOfSameWarp(later) ? Race::kWarning : Race::kError;
    if (severity > worst.severity)
      worst = {earlier, later, offset, worst.earlierWrites, worst.laterWrites, severity};
  }
}

SharedMemory::Contents SharedMemory::record(uint32_t start, size_t bytes, Stamp stamp,
                                            bool writes) {
  if (pending.bytes)
    reportPending();
  ordering.anyAccess = true;
  Contents contents;
  Race withWrite{{}, stamp, 0, true, writes}, withRead{{}, stamp, 0, false, writes};
  const uint32_t part = ceilDiv(bytes, checks::kParts);
  forEachCell(start, bytes, [&](Cell &cell, uint32_t offset, uint32_t size) {
    if (cell.writes.last.time() < blockStart) {
      contents.isUnwritten = true;
    } else if (cell.origin) {
      contents.origin = cell.origin;
    } else if (part == 1) {
      contents.definedParts |= ((1U << size) - 1) << (offset - start);
    } else {
      for (uint32_t byte = offset; byte < offset + size; ++byte)
        contents.definedParts |= 1U << (byte - start) / part;
    }
    findRace(withWrite, cell.writes, offset);
    if (writes) {
      findRace(withRead, cell.reads, offset);
      cell.origin = 0;
    }
    (writes ? cell.writes : cell.reads).add(stamp, Stamp::at(ordering.epochStart).bits);
  });
  if (writes && withWrite.severity && stamp.mode() != Stamp::kAtomic) {
    pending.before.assign(block.shared + start, block.shared + start + bytes);
    pending = {start, static_cast<uint32_t>(bytes), std::move(pending.before), withWrite, withRead};
  } else if (withWrite.severity || withRead.severity) {
    reportRace(withWrite);
    reportRace(withRead);
  }
  lastDefinedBytes = contents.definedParts;
  return contents;
}

void SharedMemory::markUndefined(uint32_t start, size_t bytes, checks::Origin origin) {
  forEachCell(start, bytes, [&](Cell &cell, uint32_t, uint32_t) { cell.origin = origin; });
}

void SharedMemory::defineBits(uint32_t start, size_t bytes, uint64_t bits, checks::Origin origin) {
  for (uint32_t byte = 0; byte < bytes; ++byte) {
    if (lastDefinedBytes >> byte & 1)
      continue;
    if ((definedBits[start + byte] |= uint8_t(bits >> 8 * byte)) == 0xff)
      definedBits.erase(start + byte);
    else
      markUndefined(start + byte, 1, origin);
  }
}

void SharedMemory::reportPending() {
  const uint32_t bytes = std::exchange(pending.bytes, 0);
  if (!bytes)
    return;
  // A write that changed nothing is not reported. Threads often all set the same flag or store the
  // same result, which is harmless.
  if (!memcmp(block.shared + pending.offset, pending.before.data(), bytes))
    return forEachCell(pending.offset, bytes,
                       [](Cell &cell, uint32_t, uint32_t) { cell.writes.other = {}; });
  reportRace(pending.withWrite);
  reportRace(pending.withRead);
}

void SharedMemory::reportRace(const Race &race) {
  const Kind kind = race.severity == Race::kError ? kRace : kLockStep;
  if (!race.severity || !isOn(kind))
    return;
  const checks::Site *earlier = siteNumbered(race.earlier.site()),
                     *later = siteNumbered(race.later.site());
  if (kind == kRace)
    racingSites.insert({earlier, later});
  reportOnce(kind, earlier->frame, later->frame, [&](Report &report) {
    const auto verb = [](bool writes) { return std::string(writes ? "write" : "read"); };
    const bool inOneWarp = race.earlier.isOfSameWarp(race.later);
    report.say(format("%s race on __shared__ memory %s: %s after %s",
                      kind == kRace ? "Data" : "Warning: possible",
                      inOneWarp ? "within a warp" : "between warps", verb(race.laterWrites).c_str(),
                      verb(race.earlierWrites).c_str()));
    report.blame(verb(race.laterWrites) + " at", locationsOf(later), race.later.rank());
    report.blame(verb(race.earlierWrites) + " at", locationsOf(earlier), race.earlier.rank());
    explainAddress(report, block.shared + race.offset, 1);
    report.say(kind == kLockStep ? "The lanes of a warp need not run in step: use __syncwarp"
               : inOneWarp       ? "No __syncwarp or __syncthreads lies between them"
                                 : "No __syncthreads lies between them");
  });
}

} // namespace cucc::runtime::sanitizer
