#include "runtime-cpu/memory/VirtualMemory.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/memory/Protection.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Handles.h"

#include <bit>
#include <fcntl.h>
#include <sys/sendfile.h>

namespace cucc::runtime {
namespace {

void requireGranular(size_t bytes, const char *start = nullptr) {
  require(
      bytes && (bytes | reinterpret_cast<uintptr_t>(start)) % kMappingGranularity == 0,
      "sizes and addresses must be multiples of the granularity, 2 MiB, and a size must not be 0");
}

int accessorOf(CUmemLocation location) {
  require(location.type != CU_MEM_LOCATION_TYPE_INVALID, "the location's type is invalid");
  if (location.type != CU_MEM_LOCATION_TYPE_DEVICE)
    return CU_DEVICE_CPU;
  checkDevice(location.id);
  return location.id;
}

/// The file that holds all memory that has no file of its own. No offset is used twice.
struct CommonFile {
  off_t append(size_t bytes) {
    require(ftruncate(file.get(), end + bytes) == 0, cudaErrorMemoryAllocation,
            "the memory file cannot grow");
    end += bytes;
    return end - bytes;
  }

  void copyTo(const File &target, off_t start, size_t bytes) const {
    const off_t stop = start + bytes;
    // Pages that have never been touched stay holes.
    for (off_t at = start; (at = lseek(file.get(), at, SEEK_DATA)) >= 0 && at < stop;) {
      const off_t hole = std::min(lseek(file.get(), at, SEEK_HOLE), stop);
      require(lseek(target.get(), at - start, SEEK_SET) >= 0 &&
                  sendfile(target.get(), file.get(), &at, hole - at) > 0,
              cudaErrorMemoryAllocation, "the memory cannot be copied to a file of its own");
    }
  }

  void discard(off_t start, size_t bytes) const {
    fallocate(file.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, start, bytes);
  }

  const File file = File::inMemory(0);
  off_t end = 0;
};

struct Physical {
  Physical(size_t bytes, const CUmemAllocationProp &properties, File imported)
      : bytes(bytes), properties(properties), device(std::max(accessorOf(properties.location), 0)),
        kind(properties.location.type == CU_MEM_LOCATION_TYPE_DEVICE ? MemoryKind::Device
                                                                     : MemoryKind::Pinned),
        file(std::move(imported)) {
    countMemory(kind, device, bytes);
  }
  ~Physical() {
    if (commonOffset)
      immortal<CommonFile>().discard(*commonOffset, bytes);
    discountMemory(kind, device, bytes);
  }

  void mapAt(char *start) const {
    require(mmap(start, bytes, PROT_NONE, MAP_SHARED | MAP_FIXED,
                 commonOffset ? immortal<CommonFile>().file.get() : file.get(),
                 commonOffset.value_or(0)) != MAP_FAILED,
            cudaErrorMemoryAllocation, "the system cannot map the memory");
  }

  const size_t bytes;
  const CUmemAllocationProp properties;
  const int device;
  const MemoryKind kind;
  File file;
  std::optional<off_t> commonOffset; ///< Its offset in the CommonFile, if it is there.
  PhysicalHandle handle = 0;
  unsigned references = 1;
  std::set<char *> mappedAt;
};
using Physicals = Handles<Physical, PhysicalHandle, cudaErrorInvalidValue>;

void removeIfUnused(const Physical &memory) {
  if (!memory.references && memory.mappedAt.empty())
    Physicals::remove(memory.handle);
}

struct Mapped {
  char *end() const { return start + memory.bytes; }

  /// Devices share one address space, so the protection is the union of every accessor's rights.
  int protection() const {
    int all = PROT_NONE;
    for (const auto &[accessor, flags] : access)
      all |= flags;
    return all;
  }

  void protect(int rights) const {
    if (memory.kind == MemoryKind::Device)
      reserveForDevice(start, memory.bytes, rights);
    else
      mprotect(start, memory.bytes, rights);
  }

  Allocation allocation() const {
    return {start,   memory.bytes,  memory.kind, MemorySource::Mapped,
            nullptr, memory.device, 0,           protection() == PROT_READ};
  }

  char *start;
  Physical &memory;
  std::map<int, CUmemAccess_flags> access; ///< Keyed by the device, or by CU_DEVICE_CPU.
};

struct Reservation {
  size_t bytes;
  /// This is empty if the reservation lies at the program's hint, where there is no room for guard
  /// pages.
  Mapping pages;
};

struct AddressSpace {
  Mapped *holding(const void *pointer) {
    auto *entry = entryAtOrBefore(mappings, pointer);
    return entry && pointer < entry->second.end() ? &entry->second : nullptr;
  }

  /// Returns an empty span if no reservation holds `pointer`.
  std::span<char> reservationHolding(const void *pointer) const {
    const auto *entry = entryAtOrBefore(reservations, pointer);
    if (!entry || !isWithin(pointer, entry->first, entry->second.bytes))
      return {};
    return {entry->first, entry->second.bytes};
  }

  /// Adjacent reservations count as one.
  bool isReserved(const char *start, size_t bytes) const {
    for (const char *next = start; std::cmp_less(next - start, bytes);) {
      const std::span<char> reservation = reservationHolding(next);
      if (reservation.empty())
        return false;
      next = reservation.data() + reservation.size();
    }
    return true;
  }

  /// Refuses a range that holds only a part of a mapping.
  std::vector<Mapped *> mappedIn(char *start, size_t bytes) {
    require(bytes && isReserved(start, bytes),
            "the range must not be empty, and all its addresses must be reserved");
    const Mapped *first = holding(start), *last = holding(start + bytes - 1);
    require((!first || first->start == start) && (!last || last->end() == start + bytes),
            "the range must not cover only part of a mapping");
    std::vector<Mapped *> found;
    for (auto each = mappings.lower_bound(start);
         each != mappings.end() && each->first < start + bytes; ++each)
      found.push_back(&each->second);
    return found;
  }

  std::mutex mutex;
  std::map<char *, Reservation, std::less<>> reservations;
  std::map<char *, Mapped, std::less<>> mappings;
};

bool reserveAt(char *start, size_t bytes, int placement) {
  void *pages =
      mmap(start, bytes, PROT_NONE, placement | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages != start && pages != MAP_FAILED)
    munmap(pages, bytes);
  return pages == start;
}

void moveToOwnFile(Physical &memory, AddressSpace &space) {
  const auto protectAll = [&](int most) {
    for (char *start : memory.mappedAt)
      space.mappings.at(start).protect(space.mappings.at(start).protection() & most);
  };
  const CommonFile &common = immortal<CommonFile>();
  const off_t offset = memory.commonOffset.value();
  File file = File::inMemory(memory.bytes);
  protectAll(PROT_READ);
  try {
    common.copyTo(file, offset, memory.bytes);
  } catch (const Refusal &) {
    protectAll(PROT_READ | PROT_WRITE);
    throw;
  }
  memory.file = std::move(file);
  memory.commonOffset.reset();
  for (char *start : memory.mappedAt)
    memory.mapAt(start);
  protectAll(PROT_READ | PROT_WRITE);
  common.discard(offset, memory.bytes);
}

} // namespace

PhysicalHandle createPhysical(size_t bytes, const CUmemAllocationProp &properties, File imported) {
  requireGranular(bytes);
  require(properties.type == CU_MEM_ALLOCATION_TYPE_PINNED, "the allocation's type must be pinned");
  require(!(properties.requestedHandleTypes & ~CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR),
          cudaErrorNotSupported, "memory can be shared only as a POSIX file descriptor");
  const Locked<AddressSpace> lock;
  const auto memory = std::make_shared<Physical>(bytes, properties, std::move(imported));
  if (!memory->file.isOpen())
    memory->commonOffset = immortal<CommonFile>().append(bytes);
  return memory->handle = Physicals::add(memory);
}

PhysicalHandle retainPhysicalAt(const char *pointer) {
  const Locked<AddressSpace> space;
  Physical &memory = deref(space->holding(pointer), "nothing is mapped at the address").memory;
  ++memory.references;
  return memory.handle;
}

void releasePhysical(PhysicalHandle handle) {
  const Locked<AddressSpace> lock;
  Physical &memory = Physicals::get(handle);
  require(memory.references, "the handle has already been released");
  --memory.references;
  removeIfUnused(memory);
}

CUmemAllocationProp propertiesOf(PhysicalHandle handle) {
  const Locked<AddressSpace> lock;
  return Physicals::get(handle).properties;
}

int sharePhysical(PhysicalHandle handle, const std::function<void()> &stopWriters) {
  const Locked<AddressSpace> space;
  Physical &memory = Physicals::get(handle);
  require(memory.properties.requestedHandleTypes == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
          "the memory was not created to be shared as a file descriptor");
  if (memory.commonOffset) {
    if (!memory.mappedAt.empty())
      stopWriters();
    moveToOwnFile(memory, *space);
  }
  const int descriptor = dup(memory.file.get());
  require(descriptor >= 0, cudaErrorOperatingSystem, "the process has no file descriptor left");
  return descriptor;
}

char *reserveAddresses(size_t bytes, size_t alignment, char *hint) {
  requireGranular(bytes);
  require(!alignment || std::has_single_bit(alignment),
          "the alignment must be 0 or a power of two");
  alignment = std::max(alignment, kMappingGranularity);
  Mapping pages;
  if (!hint || alignUp(hint, alignment) != hint || !reserveAt(hint, bytes, 0))
    pages = Mapping(bytes, alignment, PROT_NONE);
  char *const start = pages.size() ? pages.begin() : hint;
  Locked<AddressSpace>()->reservations.emplace(start, Reservation{bytes, std::move(pages)});
  return start;
}

void freeAddresses(char *start, size_t bytes) {
  const Locked<AddressSpace> space;
  const auto found = space->reservations.find(start);
  require(found != space->reservations.end() && found->second.bytes == bytes,
          "the address and size must be those of a reservation");
  require(space->mappedIn(start, bytes).empty(), "the reservation still has mappings");
  if (!found->second.pages.size())
    munmap(start, bytes);
  space->reservations.erase(found);
}

void mapMemory(char *start, size_t bytes, PhysicalHandle handle) {
  requireGranular(bytes, start);
  const Locked<AddressSpace> space;
  Physical &memory = Physicals::get(handle);
  require(bytes == memory.bytes, cudaErrorNotSupported,
          "a mapping must cover the whole of its handle's memory");
  require(space->mappedIn(start, bytes).empty(), "the range is already mapped");
  memory.mapAt(start);
  memory.mappedAt.insert(start);
  space->mappings.emplace(start, Mapped{start, memory, {}});
}

void unmapMemory(char *start, size_t bytes) {
  const Locked<AddressSpace> space;
  for (const Mapped *mapped : space->mappedIn(start, bytes)) {
    char *const base = mapped->start;
    Physical &memory = mapped->memory;
    require(reserveAt(base, memory.bytes, MAP_FIXED), cudaErrorMemoryAllocation,
            "the system cannot unmap the memory");
    removeAllocation(base, MemorySource::Mapped);
    space->mappings.erase(base);
    const bool wasListed = memory.mappedAt.erase(base);
    CUCC_ASSERT(wasListed, "physical memory knows its mappings");
    removeIfUnused(memory);
  }
}

void setAccess(char *start, size_t bytes, const CUmemAccessDesc &access) {
  static_assert(CU_MEM_ACCESS_FLAGS_PROT_READ == PROT_READ &&
                CU_MEM_ACCESS_FLAGS_PROT_READWRITE == (PROT_READ | PROT_WRITE));
  require(access.flags <= CU_MEM_ACCESS_FLAGS_PROT_READWRITE, "the access flags are unknown");
  const int accessor = accessorOf(access.location);
  const Locked<AddressSpace> space;
  const std::vector<Mapped *> mappings = space->mappedIn(start, bytes);
  size_t mappedBytes = 0;
  for (const Mapped *mapped : mappings)
    mappedBytes += mapped->memory.bytes;
  require(mappedBytes == bytes, "all of the range must be mapped");
  for (Mapped *mapped : mappings) {
    const int before = mapped->protection();
    mapped->access[accessor] = access.flags;
    // Leave unchanged mappings alone. A growing memory pool sets the access of all its pieces again
    // while kernels are using them.
    if (mapped->protection() == before)
      continue;
    mapped->protect(mapped->protection());
    removeAllocation(mapped->start, MemorySource::Mapped);
    if (mapped->protection() != PROT_NONE)
      addAllocation(mapped->allocation());
  }
}

bool reducesAccess(char *start, size_t bytes, const CUmemAccessDesc &access) {
  const Locked<AddressSpace> space;
  return std::ranges::any_of(space->mappedIn(start, bytes), [&](Mapped *mapped) {
    return mapped->access[accessorOf(access.location)] > access.flags;
  });
}

CUmemAccess_flags accessAt(const char *pointer, CUmemLocation location) {
  const Locked<AddressSpace> space;
  return deref(space->holding(pointer), "nothing is mapped at the address")
      .access[accessorOf(location)];
}

std::optional<MappedMemory> findMappedMemory(const void *pointer) {
  const Locked<AddressSpace> space;
  const Mapped *mapped = space->holding(pointer);
  if (!mapped)
    return std::nullopt;
  return MappedMemory{mapped->allocation(), space->reservationHolding(pointer),
                      mapped->memory.handle};
}

} // namespace cucc::runtime
