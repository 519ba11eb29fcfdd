// The memory that kernels may use, apart from their own shared and local memory, and that which
// they could until it was freed. Unlike the table of allocations, this one changes in stream order.
#pragma once

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/sanitizer/Reports.h"

namespace cucc::runtime::sanitizer {

/// Where something was allocated or freed: in a kernel, or else in host code.
struct CallSite {
  Places places() const { return site ? placesOf(site) : locate(trace); }

  const checks::Site *site = nullptr;
  Trace trace = {};
};

/// Regions are reused but never destroyed, so a pointer to one is always good to test.
struct Region {
  bool holds(const char *address, size_t size) const {
    const size_t offset = address - start;
    return offset < liveBytes && size <= liveBytes - offset;
  }
  bool isWritten(size_t offset);
  void markWritten(const char *address, size_t size, bool isSo);

  char *start = nullptr;
  size_t liveBytes = 0; ///< 0 once it is freed.
  /// A byte for each of its own, 0xff or 0, up to a whole word. Null if all of them count as
  /// written.
  uint8_t *written = nullptr;
  Allocation allocation = {};
  CallSite allocated, freed;
};

/// The region, freed or not, that `address` lies in.
Region *findRegion(const void *address);
/// The nearest one within the reach of a bad index.
const Region *findNearbyRegion(const void *address);
/// Says which region an address lies in or near, and where that came from.
void explainAddress(Report &report, const void *address, size_t bytes);

void addRegion(const Allocation &allocation, const CallSite &caller, const StreamOrder &order = {});
/// Adds memory of the runtime's own that checked code may read and write at will.
void addOpenRegion(const void *start, size_t bytes);
void freeRegion(const void *base, const CallSite &caller, const StreamOrder &order = {});
/// The regions that the program has not freed, oldest first. A null `context` stands for all.
std::vector<const Region *> regionsOwnedBy(const Context *context);
void reportLeaks(const Context *context);

void recordWrite(const void *start, size_t bytes);
void recordCopy(const void *to, const void *from, size_t bytes);
/// Reports a library's operand that does not lie within one allocation.
void checkOperand(const char *routine, const void *start, size_t bytes);

} // namespace cucc::runtime::sanitizer
