// An atomic instruction costs a CPU ten times what a plain update does. A launch that runs on one
// OS thread can do without, for as long as nothing else can write the memory that it updates.
#pragma once

#include "runtime-cpu/support/Waiting.h"

namespace cucc::runtime {

/// Whatever may write a word of device memory while a kernel updates it holds one of these.
class SharedUse {
public:
  /// Waits for the end of any SoleUse.
  SharedUse() {
    if (holders.fetch_add(1) & kSole) [[unlikely]]
      pollUntil([] { return !(holders & kSole); });
  }
  SharedUse(const SharedUse &) = delete;
  ~SharedUse() { --holders; }

private:
  friend class SoleUse;

  static constexpr uint32_t kSole = 1U << 31;
  static inline std::atomic<uint32_t> holders = 0;
};

/// Keeps every other SharedUse from starting, if `own` is the only one now.
class SoleUse {
public:
  explicit SoleUse(const SharedUse & /*own*/) {
    uint32_t one = 1;
    isHeld = SharedUse::holders.compare_exchange_strong(one, 1 | SharedUse::kSole);
  }
  SoleUse(const SoleUse &) = delete;
  ~SoleUse() {
    if (isHeld)
      SharedUse::holders -= SharedUse::kSole;
  }

  explicit operator bool() const { return isHeld; }
  /// Whether other work waits for this to end.
  bool isWanted() const { return isHeld && SharedUse::holders != (1 | SharedUse::kSole); }

private:
  bool isHeld;
};

} // namespace cucc::runtime
