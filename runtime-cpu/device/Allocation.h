// Describes a range of memory that a device can reach. memory/Allocations.h keeps the table of
// them.
#pragma once

#include "runtime-cpu/device/Context.h"

namespace cucc::runtime {

enum class MemoryKind : uint8_t { Device, Constant, Managed, Pinned };

/// Where a range came from, which decides the call that may free it. Ranges whose source is Array
/// or earlier lie in a heap.
enum class MemorySource : uint8_t {
  Heap,
  Pool,
  Graph,
  Array,
  Variable,
  Registered,
  Mapped,
  Imported
};

struct Allocation {
  char *base;
  size_t bytes;
  MemoryKind kind;
  MemorySource source;
  Context *context = nullptr; ///< Null if the range outlives every context.
  int device = 0;
  unsigned flags = 0; ///< The flags of the call that allocated it.
  bool readOnly = false;
  bool synchronousTransfers = false; ///< Copies without "Async" in their names always block.
  uint64_t id = 0;
  int variableSet = 0; ///< For a variable, see Context::variableSet().

  char *end() const { return base + bytes; }
};

} // namespace cucc::runtime
