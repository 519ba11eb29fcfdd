// Stream-ordered allocation. An allocation gets its memory at once. When it is freed, its pool
// keeps the memory. The freeing stream may reuse the memory immediately, and other streams may
// reuse it once the freeing stream has reached the free.
#pragma once

#include "runtime-cpu/memory/Allocations.h"
#include "runtime-cpu/stream/Stream.h"

namespace cucc::runtime {

/// A number of bytes, and its high watermark.
struct Gauge {
  void add(uint64_t bytes) {
    current += bytes;
    peak = std::max(peak, current);
  }
  void resetPeak() { peak = current; }

  uint64_t current = 0, peak = 0;
};

struct PoolIdentity {
  auto operator<=>(const PoolIdentity &) const = default;

  cudaMemPool_t handle;
  int32_t process, device;
};

class Pool : public std::enable_shared_from_this<Pool> {
public:
  static cudaMemPool_t create(const cudaMemPoolProps &properties);
  /// Importing a pool again returns the same handle, which must then be destroyed as many times.
  static cudaMemPool_t importFrom(const PoolIdentity &identity);
  static void destroy(cudaMemPool_t handle);
  static cudaMemPool_t defaultFor(cudaMemLocation location, cudaMemAllocationType type);
  /// The pool that cudaMallocAsync uses, which is the default one until makeCurrent is called.
  static cudaMemPool_t currentFor(cudaMemLocation location, cudaMemAllocationType type);
  static cudaMemPool_t currentOn(int device);
  static void makeCurrent(cudaMemLocation location, cudaMemAllocationType type,
                          cudaMemPool_t handle);
  static void trimAll();
  /// Returns the pool that allocated `base`, or null if it did not come from a pool.
  static std::shared_ptr<Pool> ownerOf(const void *base);

  explicit Pool(const cudaMemPoolProps &properties);
  ~Pool() { trim(0); }

  char *allocate(size_t bytes, Stream &stream);
  /// If `stream` is null, no work may still be using the memory.
  void free(const void *base, Stream *stream);
  void trim(size_t keptBytes);

  void getAttribute(cudaMemPoolAttr attribute, void *value);
  void setAttribute(cudaMemPoolAttr attribute, const void *value);
  cudaMemAccessFlags accessFrom(cudaMemLocation location);
  void setAccess(const cudaMemAccessDesc &access);

  const MemoryKind kind;
  const int device;
  cudaMemPool_t handle = nullptr;
  /// Whether the pool's allocations may be exported to other processes.
  const bool isShareable;
  /// For an imported pool, the identity of the exported one. Such a pool can only import pointers.
  std::optional<PoolIdentity> original;

private:
  /// Memory that the pool has taken from a heap. It serves one allocation at a time.
  struct Piece {
    char *base;
    size_t capacity;
    SyncPoint lastUse;
  };

  /// The freed pieces, ordered by capacity and then by address.
  using Kept = std::map<std::pair<size_t, const void *>, Piece>;

  /// Releases the piece to the heap unless a stream still uses it. Returns an iterator to the next
  /// piece.
  Kept::iterator releaseIfOutOfUse(Kept::iterator piece);
  std::optional<Piece> takeKept(size_t bytes, size_t mostCapacity, const Stream &stream);
  Piece takeNew(size_t bytes, Stream &stream);

  const size_t mostBytes;
  unsigned references = 1; ///< Guarded by Directory::mutex in Pool.cpp.
  std::mutex mutex;
  Kept kept;
  Gauge used, reserved;
  uint64_t releaseThreshold = 0;
  std::array<int, 3> reusePolicies{1, 1, 1};
  std::map<int, cudaMemAccessFlags> peerAccess;
};
using Pools = Handles<Pool, cudaMemPool_t, cudaErrorInvalidValue>;

} // namespace cucc::runtime
