#include "runtime-cpu/memory/VirtualMemory.h"

#include "runtime-cpu/core/Device.h"
#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/memory/Protection.h"

#include <bit>

namespace cucc::runtime {
namespace {

struct Mapped {
  size_t bytes;
  std::shared_ptr<PhysicalMemory> memory;
  std::map<int, CUmemAccess_flags> access; ///< By device, or CU_DEVICE_CPU.
};

struct AddressSpace {
  using Mappings = std::map<char *, Mapped, std::less<>>;

  Mapped &holding(const char *pointer) {
    auto found = mappings.upper_bound(pointer);
    require(found != mappings.begin());
    --found;
    require(isWithin(pointer, found->first, found->second.bytes));
    return found->second;
  }

  bool anyMappedIn(char *start, size_t bytes) const {
    auto last = mappings.lower_bound(start + bytes);
    return last != mappings.begin() &&
           std::prev(last)->first + std::prev(last)->second.bytes > start;
  }

  /// The mappings that cover exactly this range.
  std::vector<Mappings::iterator> covering(char *start, size_t bytes) {
    std::vector<Mappings::iterator> found;
    for (size_t covered = 0; covered != bytes; covered += found.back()->second.bytes) {
      found.push_back(mappings.find(start + covered));
      require(covered < bytes && found.back() != mappings.end());
    }
    return found;
  }

  std::mutex mutex;
  std::map<char *, Mapping, std::less<>> reservations;
  Mappings mappings;
};

bool isGranular(size_t value) { return value % kMappingGranularity == 0; }

int accessorOf(CUmemLocation location) {
  require(location.type != CU_MEM_LOCATION_TYPE_INVALID);
  if (location.type != CU_MEM_LOCATION_TYPE_DEVICE)
    return CU_DEVICE_CPU;
  checkDevice(location.id);
  return location.id;
}

MemoryKind kindOf(const PhysicalMemory &memory) {
  return memory.properties.location.type == CU_MEM_LOCATION_TYPE_DEVICE ? MemoryKind::Device
                                                                        : MemoryKind::Pinned;
}

} // namespace

PhysicalMemory::PhysicalMemory(size_t bytes, const CUmemAllocationProp &properties, File imported)
    : bytes(bytes), properties(properties), device(std::max(accessorOf(properties.location), 0)),
      file(imported.isOpen() ? std::move(imported) : File::inMemory(bytes)) {
  require(bytes && isGranular(bytes) && properties.type == CU_MEM_ALLOCATION_TYPE_PINNED);
  require(!(properties.requestedHandleTypes & ~CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR),
          cudaErrorNotSupported);
  countMemory(kindOf(*this), device, bytes);
}

PhysicalMemory::~PhysicalMemory() { discountMemory(kindOf(*this), device, bytes); }

char *reserveAddresses(size_t bytes, size_t alignment) {
  require(bytes && isGranular(bytes) && (!alignment || std::has_single_bit(alignment)));
  Mapping pages(bytes, std::max(alignment, kMappingGranularity), PROT_NONE);
  AddressSpace &space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  return space.reservations.emplace(pages.begin(), std::move(pages)).first->first;
}

void freeAddresses(char *start, size_t bytes) {
  AddressSpace &space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  const auto found = space.reservations.find(start);
  require(found != space.reservations.end() && found->second.size() == bytes &&
          !space.anyMappedIn(start, bytes));
  space.reservations.erase(found);
}

void mapMemory(char *start, size_t bytes, std::shared_ptr<PhysicalMemory> memory) {
  require(bytes && bytes <= memory->bytes &&
          isGranular(bytes | reinterpret_cast<uintptr_t>(start)));
  AddressSpace &space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  const auto next = space.reservations.upper_bound(start);
  require(next != space.reservations.begin() &&
          std::prev(next)->second.contains(start + bytes - 1) && !space.anyMappedIn(start, bytes));
  memory->file.mapAt(start, bytes, PROT_NONE);
  space.mappings[start] = {bytes, std::move(memory), {}};
}

void unmapMemory(char *start, size_t bytes) {
  AddressSpace &space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  for (const auto mapping : space.covering(start, bytes)) {
    removeAllocation(mapping->first, Origin::Mapped);
    space.mappings.erase(mapping);
  }
  require(mmap(start, bytes, PROT_NONE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1,
               0) != MAP_FAILED);
}

void setAccess(char *start, size_t bytes, const CUmemAccessDesc &access) {
  static_assert(CU_MEM_ACCESS_FLAGS_PROT_READ == PROT_READ &&
                CU_MEM_ACCESS_FLAGS_PROT_READWRITE == (PROT_READ | PROT_WRITE));
  require(access.flags <= CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
  AddressSpace &space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  for (const auto mapping : space.covering(start, bytes)) {
    auto &[base, mapped] = *mapping;
    mapped.access[accessorOf(access.location)] = access.flags;
    // Devices share one address space, so each gets the rights of all.
    int protection = PROT_NONE;
    for (const auto &[accessor, flags] : mapped.access)
      protection |= flags;
    const MemoryKind kind = kindOf(*mapped.memory);
    if (kind == MemoryKind::Device)
      reserveForDevice(base, mapped.bytes, protection);
    else
      mprotect(base, mapped.bytes, protection);
    removeAllocation(base, Origin::Mapped);
    if (protection != PROT_NONE)
      addAllocation({base, mapped.bytes, kind, Origin::Mapped, nullptr, mapped.memory->device, 0,
                     protection == PROT_READ});
  }
}

CUmemAccess_flags accessAt(const char *pointer, CUmemLocation location) {
  AddressSpace &space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  return space.holding(pointer).access[accessorOf(location)];
}

std::shared_ptr<PhysicalMemory> memoryAt(const char *pointer) {
  AddressSpace &space = immortal<AddressSpace>();
  const std::lock_guard lock(space.mutex);
  return space.holding(pointer).memory;
}

} // namespace cucc::runtime
