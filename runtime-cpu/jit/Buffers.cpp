#include "runtime-cpu/jit/Buffers.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Bits.h"

#include <cstring>

namespace cucc::runtime {

// Only heap allocations count, because a heap leaves a gap after each allocation and maps nothing
// twice. Elsewhere, a pointer to the end of one allocation could be mistaken for a pointer into the
// next.
bool areApart(const void *parameters, uint64_t some, uint64_t others) {
  const char *bases[64];
  bool apart = true;
  forEachBit(some | others, [&](unsigned word) {
    const void *pointer;
    memcpy(&pointer, static_cast<const uint32_t *>(parameters) + word, sizeof pointer);
    const std::optional<Allocation> allocation = apart ? findAllocation(pointer) : std::nullopt;
    apart &= !pointer || (allocation && allocation->source <= MemorySource::Array);
    bases[word] = allocation ? allocation->base : nullptr;
  });
  forEachBit(some, [&](unsigned word) {
    forEachBit(others, [&](unsigned other) {
      apart &= word == other || !bases[word] || bases[word] != bases[other];
    });
  });
  return apart;
}

} // namespace cucc::runtime
