// A context owns streams and allocations on one device, and fails as a whole. Contexts are never
// freed, so work and threads may refer to one that has been destroyed.
#pragma once

#include "runtime-cpu/memory/KernelHeap.h"
#include "runtime-cpu/schedule/BusyQueues.h"
#include "runtime-cpu/support/Handles.h"

struct CUctx_st;

namespace cucc::runtime {

class Stream;

class Context {
public:
  /// The context that the runtime API uses on `device`. It may be inactive.
  static Context &primary(int device);
  /// An active context of the driver API's.
  static Context &create(int device, unsigned flags);
  static Context &fromHandle(CUctx_st *handle);

  /// The sticky error; cudaErrorContextIsDestroyed while the context is inactive.
  cudaError_t error() const { return failure.load(std::memory_order_acquire); }
  void requireUsable() const { require(!error(), error()); }
  /// Returns whether this is the first error.
  bool fail(cudaError_t code);

  bool isActive() const { return error() != cudaErrorContextIsDestroyed; }
  void activate();
  void retainForRuntime();
  /// Waits for its work, frees all that it owns, and leaves it inactive.
  void reset();

  /// Of its streams that have work.
  BusyQueues::Marks ends() const;
  /// Waits for the work submitted so far, without checking for errors.
  void drain();
  void synchronize();

  size_t limit(cudaLimit which) const { return limits[which].load(std::memory_order_relaxed); }
  void setLimit(cudaLimit which, size_t value);

  const int device;
  const bool isPrimary;
  CUctx_st *handle = nullptr;
  const std::shared_ptr<Stream> legacyStream;
  /// All the other streams wait for this one, which holds the waits of cuCtxWaitEvent.
  const std::shared_ptr<Stream> gate;
  std::atomic<bool> hasUsedGate = false;
  /// Frees stream-ordered memory for cudaFree, once the other streams have finished with it.
  const std::shared_ptr<Stream> deferredFrees;
  std::atomic<unsigned> flags = 0, blockingStreams = 0, primaryReferences = 0, attachments = 0;
  /// The runtime API holds a reference to each primary context that it has used.
  std::atomic<bool> isRetainedByRuntime = false;
  std::atomic<uint32_t> enabledPeers = 0; ///< A bit for each device.
  std::atomic<cudaFuncCache> cacheConfig = cudaFuncCachePreferNone;
  KernelHeap kernelHeap;

private:
  Context(int device, bool isPrimary);
  static Context &add(int device, bool isPrimary);

  std::mutex stateMutex;
  alignas(cpu::kCacheLine) std::atomic<cudaError_t> failure = cudaErrorContextIsDestroyed;
  std::array<std::atomic<size_t>, cudaLimitPersistingL2CacheSize + 1> limits{};
};

/// Says what else a reset frees. Each kind of object that contexts own has one, at namespace scope.
class OwnedByContexts {
public:
  explicit OwnedByContexts(void (*freeAllOf)(const Context &));
};

/// For the objects of a table of handles that have a member `context`.
template <class Table> void removeAllOf(const Context &context) {
  Table::removeIf([&](const auto &object) { return &object.context == &context; });
}

} // namespace cucc::runtime
