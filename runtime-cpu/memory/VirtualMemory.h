// Addresses that are reserved apart from the memory that is mapped at them.
//
// That memory lies in a memory file, so it can be mapped twice. One file serves all handles, as a
// process may have few descriptors. Memory that is exported moves to a file of its own.
#pragma once

#include "cuda.h"
#include "runtime-cpu/memory/Allocations.h"

#include <span>

namespace cucc::runtime {

constexpr size_t kMappingGranularity = kHugePage;

/// It stays valid while the program holds a reference, or the memory is mapped.
using PhysicalHandle = CUmemGenericAllocationHandle;

/// Without `imported`, new memory.
PhysicalHandle createPhysical(size_t bytes, const CUmemAllocationProp &properties,
                              File imported = File());
PhysicalHandle retainPhysicalAt(const char *pointer);
void releasePhysical(PhysicalHandle handle);
CUmemAllocationProp propertiesOf(PhysicalHandle handle);
/// Returns a descriptor of the memory's own file, which the caller must close. If mapped pages have
/// to move into that file, `stopWriters` is called first.
int sharePhysical(PhysicalHandle handle, const std::function<void()> &stopWriters);

/// Takes the addresses at `hint` if they are free.
char *reserveAddresses(size_t bytes, size_t alignment, char *hint);
void freeAddresses(char *start, size_t bytes);
void mapMemory(char *start, size_t bytes, PhysicalHandle handle);
void unmapMemory(char *start, size_t bytes);
void setAccess(char *start, size_t bytes, const CUmemAccessDesc &access);
bool reducesAccess(char *start, size_t bytes, const CUmemAccessDesc &access);
CUmemAccess_flags accessAt(const char *pointer, CUmemLocation location);

struct MappedMemory {
  Allocation allocation; ///< It is among the device's allocations only once it has access.
  std::span<char> reservation;
  PhysicalHandle handle;
};
std::optional<MappedMemory> findMappedMemory(const void *pointer);

} // namespace cucc::runtime
