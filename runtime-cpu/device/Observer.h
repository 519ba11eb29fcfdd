// The one interface through which the sanitizer and the profile watch the runtime.
//
// Both tools lie above the layers that they watch, so those layers cannot call them by name.
// Instead a tool subscribes to topics, and the runtime reports each event to the observer of its
// topic:
//
//   if (Observer *observer = observerOf(Topic::Memory))
//     observer->onWrite(start, bytes);
//
// A topic has at most one observer, so an event that nobody watches costs one predictable test.
#pragma once

#include "runtime-cpu/device/Allocation.h"
#include "runtime-cpu/device/KernelInfo.h"
#include "runtime-cpu/support/Trace.h"
#include "runtime-cpu/support/Waiting.h"

#include <functional>

namespace cucc::runtime {

enum class Topic {
  /// Faults that a CPU would miss or not explain. This topic always has an observer.
  Faults,
  /// Changes to allocations and their contents, and failed API calls.
  Memory,
  /// This topic has no events. While it is observed, the heaps keep allocations far apart and delay
  /// reusing freed memory.
  Bounds,
  /// The time that activities take.
  Time,
};

/// A timed event. The profile adds up activities with the same kind, name and block size.
struct Activity {
  enum Kind {
    Kernel,
    Copy,
    Fill,
    Library,
    HostFunction,
    Compilation,
    Preparation,
    Host,
    Range,
    Instant
  };
  enum Engines : unsigned { kFibers = 1, kSimd = 2, kChecked = 4 };

  Kind kind;
  std::string name; ///< May be mangled.
  abi::Dim3 block = {}, grid = {};
  unsigned engines = 0;
  std::string note = {}; ///< Says, for example, why a kernel ran on fibers.
  uint64_t bytes = 0;
};

/// Runs an action once the work already in a stream has ended. An empty StreamOrder means "now".
using StreamOrder = std::function<void(std::function<void()>)>;

/// Watches the blocks that one engine/Block runs, while they run instrumented code.
class BlockObserver {
public:
  /// A waiting thread and its source location. The rank is its linear index in the block.
  struct Waiter {
    uint32_t rank;
    SourceLocations locations;
  };

  virtual ~BlockObserver() = default;

  virtual void onBlockStart() = 0;
  /// The block has finished or failed.
  virtual void onBlockEnd() = 0;
  /// The lanes in `group` have completed a collective that named `mask`.
  virtual void onCollective(uint32_t warp, uint32_t group, uint32_t mask, bool isShuffle) = 0;
  virtual void onBarrierArrival(uint32_t barrier, uint32_t warp, bool isForAll) = 0;
  virtual void onBarrierRelease(uint32_t barrier, uint32_t warps, bool isForAll) = 0;
  /// Returns whether the observer has reported the fault, so that the runtime need not. `isInCall`
  /// is true if the thread failed by calling the runtime rather than by raising a signal.
  virtual bool onFault(const std::string &what, bool isInCall) = 0;
  /// Returns whether the observer has reported the deadlock. `absent`, which may be null, is a
  /// thread that `stuck` is waiting for.
  virtual bool onDeadlock(const std::string &what, const Waiter &stuck, const Waiter *absent) = 0;

  /// Returns where in the source a thread last waited or called the runtime.
  virtual SourceLocations locationsOfThread(uint32_t rank) const = 0;
};

class Observer {
public:
  // Topic::Faults.

  /// A launch is about to run. Returns instrumented code for it to run instead, or null.
  virtual KernelEntry onLaunch(Context &, const KernelInfo &, const void * /*parameters*/) {
    return nullptr;
  }
  /// Called before a block first runs code that onLaunch returned.
  virtual std::unique_ptr<BlockObserver> observeBlock(abi::Block &) { return nullptr; }
  /// Kernels may use a range of the runtime's own memory, such as a texture's description.
  virtual void onExpose(const void * /*start*/, size_t /*bytes*/) {}
  virtual void onWithdraw(const void * /*start*/) {}
  /// Host code has touched device memory. This is called from the signal handler.
  virtual void onHostAccess(const void * /*address*/) {}

  // Topic::Memory.

  virtual void onAllocate(const Allocation &, const StreamOrder &) {}
  virtual void onFree(const void * /*base*/, const StreamOrder &) {}
  /// All of the context's remaining allocations are about to be freed.
  virtual void onReset(const Context &) {}
  /// A fill or a library routine writes these bytes.
  virtual void onWrite(const void * /*start*/, size_t /*bytes*/) {}
  virtual void onCopy(const void * /*to*/, const void * /*from*/, size_t /*bytes*/) {}
  /// A library routine is about to use an operand.
  virtual void onOperand(const char * /*routine*/, const void * /*start*/, size_t /*bytes*/) {}
  /// A call by host code returns an error.
  virtual void onApiError(cudaError_t, const char * /*name*/, const char * /*text*/) {}

  // Topic::Time.

  /// This thread starts an activity. Returns its ID, which is 0 if it will not be recorded. Until
  /// the activity ends, any thread may call `describe`.
  virtual uint64_t onActivityStart(const std::function<Activity()> & /*describe*/) { return 0; }
  virtual void onActivityEnd(uint64_t /*id*/, const Activity &) {}

  friend Observer *observerOf(Topic topic);

protected:
  ~Observer() = default;

  /// A subscription lasts as long as the process, and so must the observer.
  void subscribe(Topic topic) { observers[static_cast<size_t>(topic)] = this; }

private:
  static inline std::atomic<Observer *> observers[static_cast<size_t>(Topic::Time) + 1];
};

inline Observer *observerOf(Topic topic) {
  return Observer::observers[static_cast<size_t>(topic)].load(std::memory_order_acquire);
}

/// Times its scope if Topic::Time is observed. `describe()` gives the Activity, as far as it is
/// known when it is called.
template <class Describe> class Profiled {
public:
  explicit Profiled(Describe describe) : describe(describe) {
    if (observerOf(Topic::Time)) [[unlikely]]
      start();
  }
  Profiled(const Profiled &) = delete;
  ~Profiled() {
    if (id) [[unlikely]]
      end();
  }

private:
  [[gnu::cold, gnu::noinline]] void start() {
    id = observerOf(Topic::Time)->onActivityStart(describe);
  }
  [[gnu::cold, gnu::noinline]] void end() {
    observerOf(Topic::Time)->onActivityEnd(id, describe());
  }

  Describe describe;
  uint64_t id = 0;
};

} // namespace cucc::runtime
