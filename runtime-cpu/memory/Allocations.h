// Hands out memory, counts it against each device's capacity, and keeps the table of every range
// that a device can reach. The table knows exact sizes, so copies can be checked against them.
#pragma once

#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/memory/Heap.h"

#include <optional>

namespace cucc::runtime {

/// Takes memory from the heap for `kind`, and counts it against the device or the host. The memory
/// is not added to the table.
char *takeMemory(MemoryKind kind, int device, size_t bytes);
void returnMemory(MemoryKind kind, int device, void *pointer);
/// Takes device memory that does not count against any device's capacity. Its pages cost nothing
/// until they are touched.
char *takeUncountedMemory(size_t bytes);
void returnUncountedMemory(void *pointer);
size_t usedMemory(int device);
/// countMemory and discountMemory account for memory that does not come from a heap.
void countMemory(MemoryKind kind, int device, size_t bytes);
void discountMemory(MemoryKind kind, int device, size_t bytes);

/// Whether `pointer` lies in a heap's pages, allocated or not.
bool isInHeap(const void *pointer);
/// Whether a GPU would let a kernel access `pointer`.
bool isDeviceAddress(Context &context, const void *pointer);

/// Puts the segment of the device heap that holds `pointer` in a memory file. If its pages have to
/// move for that, `stopWriters` is called first.
SharedSegment shareSegment(const void *pointer, const std::function<void()> &stopWriters);

/// Returns false if the range overlaps another. The table changes at once, and `order` only tells
/// the observer when kernels may start to use the range.
bool addAllocation(Allocation allocation, const StreamOrder &order = {});
/// Removes the range that starts at `base`, if there is one with that source.
std::optional<Allocation> removeAllocation(const void *base, MemorySource source,
                                           const StreamOrder &order = {});
std::optional<Allocation> findAllocation(const void *pointer);
void setSynchronousTransfers(const void *pointer, bool synchronous);
bool isConstantMemory(const void *pointer);

/// Takes memory and adds it to the table. Returns null for 0 bytes.
char *allocate(Context &context, MemoryKind kind, size_t bytes, unsigned flags = 0,
               MemorySource source = MemorySource::Heap);
/// Frees what allocate() returned.
void deallocate(const void *base, MemorySource source = MemorySource::Heap);
/// Frees the context's allocations, and empties its kernel heap.
void freeAllocationsOf(Context &context);

} // namespace cucc::runtime
