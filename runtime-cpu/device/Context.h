// A context is the unit of ownership and of failure on a device: a reset frees everything that was
// created in it, and a kernel's fault makes all later calls in it fail.
//
// This layer holds only a context's state, and a slot for each part of it that a higher layer
// defines. stream/ContextStreams.h has the operations that wait, and api/Reset.h lists what a reset
// frees. Contexts are never freed, so work and threads may refer to one that has been destroyed.
#pragma once

#include "cucc/abi/objects.h"
#include "runtime-cpu/support/Cpu.h"
#include "runtime-cpu/support/Handles.h"

struct CUctx_st;

namespace cucc::runtime {

class Context {
public:
  /// The context that the runtime API uses on `device`. It may be inactive.
  static Context &primary(int device);
  /// Makes an active context for the driver API.
  static Context &create(int device, unsigned flags);
  static Context &fromHandle(CUctx_st *handle);
  static bool isAnyActive();

  /// The sticky error. It is cudaErrorContextIsDestroyed while the context is inactive.
  cudaError_t error() const { return failure.load(std::memory_order_acquire); }
  void requireUsable() const {
    if (error()) [[unlikely]]
      refuseUse();
  }
  /// Makes `code` the sticky error and returns true. Returns false if the context already has an
  /// error.
  bool fail(cudaError_t code);

  bool isActive() const { return error() != cudaErrorContextIsDestroyed; }
  void activate();
  void retainForRuntime();
  /// Makes the context inactive, and calls `freeObjects` to free what it owns. Its work must have
  /// ended, and the caller must hold `activationMutex`.
  void deactivate(void (*freeObjects)(Context &));

  /// The number of this context's set of __device__ and __constant__ variables, which is its device
  /// modulo kMostDevices. A context takes the lowest free number at first use, because only set 0
  /// needs no compiling (module/Instances.h).
  int variableSet() {
    const int set = heldSet.load(std::memory_order_acquire);
    return set != kNoSet ? set : takeVariableSet();
  }
  bool holdsVariableSet(int set) const { return heldSet == set; }
  void releaseVariableSet();
  /// Returns the device's primary context if no context holds the set.
  static Context &holderOf(int variableSet);

  size_t limit(cudaLimit which) const { return limits[which].load(std::memory_order_relaxed); }

  enum PartSlot { kKernelHeapSlot, kStreamsSlot, kPartSlots };
  /// Returns the object in which a higher layer keeps its state for this context, in the slot
  /// `Part::kSlot`. It is constructed from the context at first use, and is never freed.
  template <class Part> Part &part() {
    void *existing = parts[Part::kSlot].load(std::memory_order_acquire);
    return existing ? *static_cast<Part *>(existing) : createPart<Part>(parts[Part::kSlot]);
  }

  const int device;
  const bool isPrimary;
  CUctx_st *handle = nullptr;
  std::mutex activationMutex;
  std::atomic<unsigned> flags = 0, primaryReferences = 0, attachments = 0;
  /// The runtime API holds one reference to each primary context that it has used.
  std::atomic<bool> isRetainedByRuntime = false;
  std::atomic<uint32_t> enabledPeers = 0; ///< A bit for each device.
  std::atomic<cudaFuncCache> cacheConfig = cudaFuncCachePreferNone;
  std::array<std::atomic<size_t>, cudaLimitPersistingL2CacheSize + 1> limits{};

private:
  Context(int device, bool isPrimary) : device(device), isPrimary(isPrimary) {}
  static Context &add(int device, bool isPrimary);
  [[noreturn]] void refuseUse() const;
  int takeVariableSet();

  template <class Part> [[gnu::cold, gnu::noinline]] Part &createPart(std::atomic<void *> &slot) {
    const std::lock_guard lock(partMutex);
    if (!slot)
      slot = new Part(*this);
    return *static_cast<Part *>(slot.load());
  }

  static constexpr int kNoSet = -1;

  std::mutex partMutex;
  alignas(cpu::kCacheLine) std::atomic<cudaError_t> failure = cudaErrorContextIsDestroyed;
  std::atomic<int> heldSet = kNoSet;
  std::array<std::atomic<void *>, kPartSlots> parts{};
};

/// The state of a running block that the API needs, since device code may call the API too.
struct CallingBlock : abi::Block {
  /// Returns null in host code.
  static CallingBlock *running() {
    return __cucc_thread ? static_cast<CallingBlock *>(__cucc_thread->block) : nullptr;
  }

  Context *context = nullptr;
};

} // namespace cucc::runtime
