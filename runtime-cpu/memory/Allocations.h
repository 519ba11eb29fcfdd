// Every range of memory that a device can reach, with its exact size.
#pragma once

#include "runtime-cpu/memory/Heap.h"

#include <optional>

namespace cucc::runtime {

class Context;

enum class MemoryKind : uint8_t { Device, Constant, Managed, Pinned };

/// Which call may free a range. Those up to Array come from a heap.
enum class Origin : uint8_t { Heap, Pool, Graph, Array, Variable, Registered, Mapped, Imported };

struct Allocation {
  char *base;
  size_t bytes;
  MemoryKind kind;
  Origin origin;
  Context *context = nullptr; ///< Null if it outlives every context.
  int device = 0;
  unsigned flags = 0; ///< Those that it was allocated with.
  bool readOnly = false;
  bool synchronousTransfers = false; ///< Calls without "Async" in their names always wait.
  uint64_t id = 0;

  char *end() const { return base + bytes; }
};

/// Takes memory from the heap for `kind`, counting it against the device if it lies there.
char *takeMemory(MemoryKind kind, int device, size_t bytes);
void returnMemory(MemoryKind kind, int device, void *pointer);
/// Takes device memory that counts against nothing. Its pages cost nothing until they are touched.
char *takeUncountedMemory(size_t bytes);
void returnUncountedMemory(void *pointer);
size_t usedMemory(int device);
/// The same accounting for memory that does not come from a heap.
void countMemory(MemoryKind kind, int device, size_t bytes);
void discountMemory(MemoryKind kind, int device, size_t bytes);

/// Whether `pointer` lies in a heap's pages, allocated or not.
bool isInHeap(const void *pointer);
/// Whether a GPU would let a kernel touch that address.
bool isDeviceAddress(Context &context, const void *pointer);

/// Heap::share, for the device heap.
SharedSegment shareSegment(const void *pointer);

/// Returns false if the range overlaps another.
bool addAllocation(Allocation allocation);
/// Removes the range that starts at `base`, if there is one with that origin.
std::optional<Allocation> removeAllocation(const void *base, Origin origin);
std::optional<Allocation> findAllocation(const void *pointer);
void setSynchronousTransfers(const void *pointer, bool synchronous);
bool isConstantMemory(const void *pointer);

/// Takes memory and adds it as a range. Null for no bytes.
char *allocate(Context &context, MemoryKind kind, size_t bytes, unsigned flags = 0,
               Origin origin = Origin::Heap);
/// Frees what allocate() returned.
void deallocate(const void *base, Origin origin = Origin::Heap);
void freeAllocationsOf(const Context &context);

} // namespace cucc::runtime
