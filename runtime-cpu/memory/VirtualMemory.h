// The driver API's virtual memory: the program reserves addresses, creates physical memory, and
// maps the memory at those addresses.
//
// Physical memory lies in a memory file, so that it can be mapped twice. One file serves all
// handles, because a process's file descriptors are limited. Memory moves to a file of its own when
// it is exported.
#pragma once

#include "cuda.h"
#include "runtime-cpu/memory/Allocations.h"

#include <span>

namespace cucc::runtime {

constexpr size_t kMappingGranularity = kHugePage;

/// A handle stays valid while the program holds a reference to it, or the memory is mapped.
using PhysicalHandle = CUmemGenericAllocationHandle;

/// Creates new memory, unless `imported` is an open file.
PhysicalHandle createPhysical(size_t bytes, const CUmemAllocationProp &properties,
                              File imported = File());
PhysicalHandle retainPhysicalAt(const char *pointer);
void releasePhysical(PhysicalHandle handle);
CUmemAllocationProp propertiesOf(PhysicalHandle handle);
/// Returns a descriptor of the memory's own file, which the caller must close. If mapped pages have
/// to move into that file, `stopWriters` is called first.
int sharePhysical(PhysicalHandle handle, const std::function<void()> &stopWriters);

/// Reserves the range at `hint` if it is free, and otherwise any suitable range.
char *reserveAddresses(size_t bytes, size_t alignment, char *hint);
void freeAddresses(char *start, size_t bytes);
void mapMemory(char *start, size_t bytes, PhysicalHandle handle);
void unmapMemory(char *start, size_t bytes);
void setAccess(char *start, size_t bytes, const CUmemAccessDesc &access);
bool reducesAccess(char *start, size_t bytes, const CUmemAccessDesc &access);
CUmemAccess_flags accessAt(const char *pointer, CUmemLocation location);

struct MappedMemory {
  Allocation allocation; ///< It is in the table of allocations only while it is accessible.
  std::span<char> reservation;
  PhysicalHandle handle;
};
std::optional<MappedMemory> findMappedMemory(const void *pointer);

} // namespace cucc::runtime
