#include "runtime-cpu/jit/Buffers.h"

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/support/Bits.h"

#include <algorithm>
#include <cstring>

namespace cucc::runtime {

static const void *pointerAt(const void *parameters, unsigned word) {
  const void *pointer;
  memcpy(&pointer, static_cast<const uint32_t *>(parameters) + word, sizeof pointer);
  return pointer;
}

// Only heap allocations count, because a heap leaves a gap after each allocation and maps nothing
// twice. Elsewhere, a pointer to the end of one allocation could be mistaken for a pointer into the
// next.
bool areApart(const void *parameters, uint64_t pointers) {
  const char *bases[64];
  size_t count = 0;
  bool apart = true;
  forEachBit(pointers, [&](unsigned word) {
    const void *pointer = pointerAt(parameters, word);
    const std::optional<Allocation> allocation = apart ? findAllocation(pointer) : std::nullopt;
    apart &= !pointer || (allocation && allocation->source <= MemorySource::Array);
    if (!allocation)
      return;
    apart &= !std::ranges::count(bases, bases + count, allocation->base);
    bases[count++] = allocation->base;
  });
  return apart;
}

bool areInDeviceHeaps(const void *parameters, uint64_t pointers) {
  bool all = true;
  forEachBit(pointers, [&](unsigned word) {
    const void *pointer = pointerAt(parameters, word);
    const std::optional<Allocation> allocation = findAllocation(pointer);
    all &= allocation && allocation->kind == MemoryKind::Device &&
           allocation->source <= MemorySource::Array;
  });
  return all;
}

} // namespace cucc::runtime
