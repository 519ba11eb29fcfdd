// Counts the blocks of a grid that are resident, beyond the one that each OS thread starts with.
//
// The device advertises one multiprocessor for each OS thread, but programs may rely on as many
// resident blocks as a real GPU holds. Each resident block keeps its stacks, so the extra blocks
// are admitted only while all the threads are stuck.
#pragma once

#include <atomic>
#include <cstdint>

namespace cucc::runtime {

class Residency {
public:
  /// Counts another resident block and returns true, unless that would exceed `limit`.
  bool admit(uint64_t limit) {
    if (++admitted < limit)
      return true;
    --admitted;
    return false;
  }
  void release() { --admitted; }

  void addThread() { ++threads; }
  void removeThread() { --threads; }
  int threadCount() const { return threads; }
  /// A thread is stuck while its blocks have shown no progress for some time.
  void setStuck(bool isStuck) { stuck += isStuck ? 1 : -1; }
  bool areAllStuck() const { return stuck > 0 && stuck == threads; }

private:
  std::atomic<uint64_t> admitted = 0;
  std::atomic<int> threads = 0, stuck = 0;
};

} // namespace cucc::runtime
