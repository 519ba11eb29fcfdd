#include "runtime-cpu/stream/Pool.h"

#include "runtime-cpu/device/Device.h"

namespace cucc::runtime {
namespace {

struct Directory {
  std::mutex mutex;
  std::map<std::pair<MemoryKind, int>, cudaMemPool_t> defaults, chosen;
  std::map<PoolIdentity, cudaMemPool_t> imported;
  /// For each allocation, its pool and the capacity of its piece. A pool that has been destroyed
  /// lasts until its allocations are freed.
  std::unordered_map<const void *, std::pair<std::shared_ptr<Pool>, size_t>> owners;
};

MemoryKind kindOf(cudaMemLocation location, cudaMemAllocationType type) {
  if (type == cudaMemAllocationTypeManaged)
    return MemoryKind::Managed;
  require(type == cudaMemAllocationTypePinned && location.type >= cudaMemLocationTypeDevice &&
              location.type <= cudaMemLocationTypeHostNuma,
          "a pool's memory must be managed, or pinned on a device or the host");
  return location.type == cudaMemLocationTypeDevice ? MemoryKind::Device : MemoryKind::Pinned;
}

int deviceOf(cudaMemLocation location) {
  const int device = location.type == cudaMemLocationTypeDevice ? location.id : 0;
  require(device >= 0 && device < deviceCount(), "the location names no device");
  return device;
}

void checkAttribute(cudaMemPoolAttr attribute, const void *value) {
  require(value, "the pointer to the attribute's value is null");
  require(attribute >= cudaMemPoolReuseFollowEventDependencies &&
              attribute <= cudaMemPoolAttrUsedMemHigh,
          "the pool attribute is unknown");
}

} // namespace

cudaMemPool_t Pool::create(const cudaMemPoolProps &properties) {
  require(!properties.handleTypes ||
              (properties.handleTypes == cudaMemHandleTypePosixFileDescriptor &&
               kindOf(properties.location, properties.allocType) == MemoryKind::Device),
          cudaErrorNotSupported,
          "only a pool of device memory can be shared, and only as a POSIX file descriptor");
  const auto pool = std::make_shared<Pool>(properties);
  return pool->handle = Pools::add(pool);
}

cudaMemPool_t Pool::importFrom(const PoolIdentity &identity) {
  const Locked<Directory> directory;
  if (const auto found = directory->imported.find(identity); found != directory->imported.end()) {
    ++Pools::get(found->second).references;
    return found->second;
  }
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.handleTypes = cudaMemHandleTypePosixFileDescriptor;
  properties.location = {cudaMemLocationTypeDevice, identity.device};
  cudaMemPool_t handle = create(properties);
  Pools::get(handle).original = identity;
  return directory->imported[identity] = handle;
}

void Pool::destroy(cudaMemPool_t handle) {
  const Locked<Directory> directory;
  const auto isIt = [&](const auto &entry) { return entry.second == handle; };
  require(std::ranges::none_of(directory->defaults, isIt), "a default pool cannot be destroyed");
  if (--Pools::get(handle).references)
    return;
  Pools::remove(handle);
  std::erase_if(directory->imported, isIt);
  std::erase_if(directory->chosen, isIt);
}

cudaMemPool_t Pool::defaultFor(cudaMemLocation location, cudaMemAllocationType type) {
  const Locked<Directory> directory;
  cudaMemPool_t &handle = directory->defaults[{kindOf(location, type), deviceOf(location)}];
  if (!handle)
    handle = create({type, cudaMemHandleTypeNone, location, nullptr, 0, 0, {}});
  return handle;
}

cudaMemPool_t Pool::currentFor(cudaMemLocation location, cudaMemAllocationType type) {
  const std::pair key{kindOf(location, type), deviceOf(location)};
  if (const Locked<Directory> directory; directory->chosen.contains(key))
    return directory->chosen[key];
  return defaultFor(location, type);
}

cudaMemPool_t Pool::currentOn(int device) {
  return currentFor({cudaMemLocationTypeDevice, device}, cudaMemAllocationTypePinned);
}

void Pool::makeCurrent(cudaMemLocation location, cudaMemAllocationType type, cudaMemPool_t handle) {
  const Pool &pool = Pools::get(handle);
  require(pool.kind == kindOf(location, type) && pool.device == deviceOf(location),
          "the pool's memory must have that location and type");
  require(!pool.original, "an imported pool cannot be the current one");
  Locked<Directory>()->chosen[{pool.kind, pool.device}] = handle;
}

void Pool::trimAll() {
  Pools::removeIf([](Pool &pool) {
    pool.trim(0);
    return false;
  });
}

std::shared_ptr<Pool> Pool::ownerOf(const void *base) {
  const Locked<Directory> directory;
  const auto found = directory->owners.find(base);
  return found == directory->owners.end() ? nullptr : found->second.first;
}

Pool::Pool(const cudaMemPoolProps &properties)
    : kind(kindOf(properties.location, properties.allocType)),
      device(deviceOf(properties.location)), isShareable(properties.handleTypes),
      mostBytes(properties.maxSize ? properties.maxSize : SIZE_MAX) {}

char *Pool::allocate(size_t bytes, Stream &stream) {
  require(!original, "an imported pool cannot allocate");
  if (bytes == 0)
    return nullptr;
  // A piece of more than twice the size would waste too much.
  const size_t mostCapacity = bytes > SIZE_MAX / 4 ? bytes : 2 * bytes + 1;
  std::optional<Piece> piece = takeKept(bytes, mostCapacity, stream);
  if (!piece)
    piece = takeNew(bytes, stream);
  addAllocation({piece->base, bytes, kind, MemorySource::Pool, nullptr, device},
                Stream::orderOf(&stream));
  Locked<Directory>()->owners[piece->base] = {shared_from_this(), piece->capacity};
  const std::lock_guard lock(mutex);
  used.add(bytes);
  return piece->base;
}

std::optional<Pool::Piece> Pool::takeKept(size_t bytes, size_t mostCapacity, const Stream &stream) {
  constexpr unsigned kMostTries = 16; // Bounds the search when other streams still use most pieces.
  const std::lock_guard lock(mutex);
  auto piece = kept.lower_bound({bytes, nullptr});
  for (unsigned tries = 0;
       tries < kMostTries && piece != kept.end() && piece->second.capacity <= mostCapacity;
       ++tries, ++piece)
    if (const SyncPoint &lastUse = piece->second.lastUse;
        lastUse.queue.get() == &stream || lastUse.isReached())
      return std::move(kept.extract(piece).mapped());
  return std::nullopt;
}

Pool::Piece Pool::takeNew(size_t bytes, Stream &stream) {
  const auto take = [&]() -> Piece {
    const std::lock_guard lock(mutex);
    require(bytes <= mostBytes - reserved.current, cudaErrorMemoryAllocation,
            "the allocation would exceed the pool's maxSize");
    char *base = takeMemory(kind, device, bytes);
    reserved.add(bytes);
    return {base, bytes, {}};
  };
  try {
    return take();
  } catch (const Refusal &) {
    // Memory that this stream has freed must count as free, so take a piece of any size.
    if (std::optional<Piece> larger = takeKept(bytes, SIZE_MAX, stream))
      return std::move(*larger);
    throw;
  }
}

void Pool::free(const void *base, Stream *stream) {
  const std::shared_ptr<Pool> self = shared_from_this();
  const std::optional<Allocation> allocation =
      removeAllocation(base, MemorySource::Pool, Stream::orderOf(stream));
  require(allocation.has_value(), "the pointer must be the start of a live allocation of the pool");
  const size_t capacity = Locked<Directory>()->owners.extract(base).mapped().second;
  const SyncPoint lastUse = stream ? stream->ordered().syncPoint() : SyncPoint();
  std::unique_lock lock(mutex);
  const Kept::key_type key{capacity, base};
  kept.emplace(key, Piece{allocation->base, capacity, lastUse});
  used.current -= allocation->bytes;
  const auto release = [self, key] {
    const std::lock_guard relock(self->mutex);
    if (const auto piece = self->kept.find(key);
        piece != self->kept.end() && self->reserved.current > self->releaseThreshold)
      self->releaseIfOutOfUse(piece);
  };
  lock.unlock();
  if (lastUse.isReached())
    release();
  else
    stream->push(release);
}

Pool::Kept::iterator Pool::releaseIfOutOfUse(Kept::iterator piece) {
  if (!piece->second.lastUse.isReached())
    return std::next(piece);
  returnMemory(kind, device, piece->second.base);
  reserved.current -= piece->second.capacity;
  return kept.erase(piece);
}

void Pool::trim(size_t keptBytes) {
  const std::lock_guard lock(mutex);
  for (auto piece = kept.begin(); piece != kept.end() && reserved.current > keptBytes;)
    piece = releaseIfOutOfUse(piece);
}

void Pool::getAttribute(cudaMemPoolAttr attribute, void *value) {
  checkAttribute(attribute, value);
  const std::lock_guard lock(mutex);
  const uint64_t sizes[] = {releaseThreshold, reserved.current, reserved.peak, used.current,
                            used.peak};
  if (attribute < cudaMemPoolAttrReleaseThreshold)
    *static_cast<int *>(value) = reusePolicies[attribute - cudaMemPoolReuseFollowEventDependencies];
  else
    *static_cast<uint64_t *>(value) = sizes[attribute - cudaMemPoolAttrReleaseThreshold];
}

void Pool::setAttribute(cudaMemPoolAttr attribute, const void *value) {
  checkAttribute(attribute, value);
  std::unique_lock lock(mutex);
  if (attribute < cudaMemPoolAttrReleaseThreshold) {
    reusePolicies[attribute - cudaMemPoolReuseFollowEventDependencies] =
        *static_cast<const int *>(value) != 0;
  } else if (const uint64_t size = *static_cast<const uint64_t *>(value);
             attribute == cudaMemPoolAttrReleaseThreshold) {
    releaseThreshold = size;
    lock.unlock();
    trim(size);
  } else {
    require(size == 0 && (attribute == cudaMemPoolAttrReservedMemHigh ||
                          attribute == cudaMemPoolAttrUsedMemHigh),
            "of a pool's statistics only the high watermarks can be set, and only to 0");
    (attribute == cudaMemPoolAttrUsedMemHigh ? used : reserved).resetPeak();
  }
}

cudaMemAccessFlags Pool::accessFrom(cudaMemLocation location) {
  if (location.type != cudaMemLocationTypeDevice)
    return kind == MemoryKind::Device ? cudaMemAccessFlagsProtNone
                                      : cudaMemAccessFlagsProtReadWrite;
  const std::lock_guard lock(mutex);
  const bool isOwn =
      kind == MemoryKind::Managed || (kind == MemoryKind::Device && deviceOf(location) == device);
  return isOwn ? cudaMemAccessFlagsProtReadWrite : peerAccess[deviceOf(location)];
}

void Pool::setAccess(const cudaMemAccessDesc &access) {
  require(access.location.type == cudaMemLocationTypeDevice,
          "access to a pool can be set only for a device");
  require(kind != MemoryKind::Device || access.location.id != device ||
              access.flags == cudaMemAccessFlagsProtReadWrite,
          cudaErrorInvalidDevice, "a device cannot lose access to its own pool");
  const std::lock_guard lock(mutex);
  peerAccess[deviceOf(access.location)] = access.flags;
}

} // namespace cucc::runtime
