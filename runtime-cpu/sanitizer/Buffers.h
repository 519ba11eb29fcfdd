// The sanitizer's record of global memory. A buffer is an allocation or a variable that kernels may
// use, or could use until it was freed. Unlike the table of allocations, this record changes in
// stream order.
#pragma once

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/sanitizer/Reports.h"

namespace cucc::runtime::sanitizer {

/// Where something was allocated or freed: in a kernel, or else in host code.
struct CallSite {
  SourceLocations locations() const { return site ? locationsOf(site) : locate(trace); }

  const checks::Site *site = nullptr;
  Trace trace = {};
};

/// Buffers are reused but never destroyed, so it is always safe to test a cached pointer to one.
struct Buffer {
  bool holds(const char *address, size_t size) const {
    const size_t offset = address - start;
    return offset < liveBytes && size <= liveBytes - offset;
  }
  bool isWritten(size_t offset);
  void markWritten(const char *address, size_t size, bool isNowWritten);

  char *start = nullptr;
  size_t liveBytes = 0; ///< The size, or 0 once the buffer is freed.
  /// For each byte, 0xff if it has been written and otherwise 0, padded to a whole word. If this is
  /// null, all bytes count as written.
  uint8_t *written = nullptr;
  Allocation allocation = {};
  CallSite allocated, freed;
};

/// Returns the buffer, live or freed, that contains `address`, or null.
Buffer *findBuffer(const void *address);
/// Returns the nearest buffer that an out-of-bounds access could plausibly have been meant for, or
/// null.
const Buffer *findNearbyBuffer(const void *address);
/// Adds to `report` the buffer that an address lies in or near, and where the buffer was allocated
/// and freed.
void explainAddress(Report &report, const void *address, size_t bytes);

void addBuffer(const Allocation &allocation, const CallSite &caller, const StreamOrder &order = {});
/// Adds memory of the runtime's own that checked code may read and write at will.
void addOpenBuffer(const void *start, size_t bytes);
void freeBuffer(const void *base, const CallSite &caller, const StreamOrder &order = {});
/// Returns the buffers of `context` that the program has not freed, oldest first. A null `context`
/// stands for all contexts.
std::vector<const Buffer *> buffersOwnedBy(const Context *context);
void reportLeaks(const Context *context);

void recordWrite(const void *start, size_t bytes);
void recordCopy(const void *to, const void *from, size_t bytes);
/// Reports a library's operand that does not lie within one allocation.
void checkOperand(const char *routine, const void *start, size_t bytes);

} // namespace cucc::runtime::sanitizer
