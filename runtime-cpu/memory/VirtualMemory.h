// Addresses that are reserved apart from the memory that is mapped at them. That memory is a memory
// file, so it can be mapped twice, or by another process.
#pragma once

#include "cuda.h"
#include "runtime-cpu/support/Handles.h"
#include "runtime-cpu/support/Mapping.h"

namespace cucc::runtime {

constexpr size_t kMappingGranularity = kHugePage;

class PhysicalMemory {
public:
  /// Without `imported`, new memory.
  PhysicalMemory(size_t bytes, const CUmemAllocationProp &properties, File imported = File());
  PhysicalMemory(const PhysicalMemory &) = delete;
  ~PhysicalMemory();

  const size_t bytes;
  const CUmemAllocationProp properties;
  const int device;
  const File file;
};
using PhysicalMemories =
    Handles<PhysicalMemory, CUmemGenericAllocationHandle, cudaErrorInvalidValue>;

char *reserveAddresses(size_t bytes, size_t alignment);
void freeAddresses(char *start, size_t bytes);
void mapMemory(char *start, size_t bytes, std::shared_ptr<PhysicalMemory> memory);
void unmapMemory(char *start, size_t bytes);
void setAccess(char *start, size_t bytes, const CUmemAccessDesc &access);
CUmemAccess_flags accessAt(const char *pointer, CUmemLocation location);
std::shared_ptr<PhysicalMemory> memoryAt(const char *pointer);

} // namespace cucc::runtime
