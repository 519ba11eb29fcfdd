// Watches one running block of checked code. Checker.cpp follows its threads and their
// synchronisation, and Accesses.cpp checks what they do with memory.
#pragma once

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/sanitizer/SharedMemory.h"

#include <bitset>

namespace cucc::runtime::sanitizer {

struct Buffer;

class Checker final : public BlockObserver {
public:
  explicit Checker(Block &block) : block(block), shared(block, ordering) {}

  static Checker &running() {
    return static_cast<Checker &>(*static_cast<Block *>(__cucc_thread->block)->observer);
  }

  void onBlockStart() override;
  void onBlockEnd() override { reportPending(); }
  void onCollective(uint32_t warp, uint32_t group, uint32_t mask, bool isShuffle) override;
  void onBarrierArrival(uint32_t barrier, uint32_t warp, bool isForAll) override;
  void onBarrierRelease(uint32_t barrier, uint32_t warps, bool isForAll) override;
  bool onFault(const std::string &what, bool isInCall) override;
  bool onDeadlock(const std::string &what, const Waiter &stuck, const Waiter *absent) override;
  SourceLocations locationsOfThread(uint32_t rank) const override {
    return locationsOf(siteOf(rank));
  }

  /// Returns the site at which a thread last waited or called the runtime.
  const checks::Site *siteOf(uint32_t rank) const { return threads[rank].site; }

  // Checked code calls these, through the functions of cucc/abi/checks.h.

  checks::Permit access(checks::Site &site, char *address, size_t bytes);
  /// A faster form of access(), for whole aligned words.
  template <bool kWrites, size_t kBytes>
  static checks::Permit accessWords(checks::Site &site, char *address);
  checks::Permit exchange(checks::Site &site, char *address, size_t bytes);
  char *stray(const checks::Site &site, char *address, size_t bytes,
              const checks::Variable &variable, const char *start);
  char *placeShared(const checks::Variable &variable) { return shared.place(variable); }
  void addLocal(char *start, size_t bytes);
  void arrive(const checks::Site &site, uint32_t mask);
  checks::Shuffled shuffle(uint32_t mask, uint32_t value, uint32_t lane, checks::Origin origin);
  void use(checks::Origin origin);
  void stored(checks::Origin origin, char *address, size_t bytes, bool mayBePadding);
  void setBits(checks::Origin origin, char *address, size_t bytes, uint64_t bits);

private:
  using Explain = std::function<void(Report &)>;

  struct Thread {
    const checks::Site *site = nullptr;
    /// During a shuffle, the lane that this thread reads, and the origins of the values that it
    /// sends and receives.
    uint32_t source = 0;
    checks::Origin given = 0, received = 0;
    std::vector<std::span<char>> locals;
  };
  /// The read of an undefined value, which a checks::Origin identifies. A read by a shuffle has a
  /// source lane and no address.
  struct UndefinedRead {
    const checks::Site *site;
    const char *address;
    uint32_t bytesOrLane, rank;
    bool isUsed = false;
  };

  static uint32_t rank() { return __cucc_thread->rank; }
  bool isShared(const char *address) const {
    return isWithin(address, block.shared, abi::kSharedArenaBytes);
  }
  void keepTimeInRange();
  /// Reports the findings that were deferred because they depend on the block's other accesses
  /// before its next barrier.
  void reportPending();

  checks::Permit accessShared(const checks::Site &site, char *address, size_t bytes);
  checks::Permit accessBuffer(const checks::Site &site, Buffer &buffer, char *address,
                              size_t bytes);
  char *accessLocal(const checks::Site &site, char *address, size_t bytes);
  /// Whether a kernel may access `address` even though no live buffer holds the access, as it may
  /// its own parameters.
  bool isAccessible(const char *address) const;
  char *accessInvalid(const checks::Site &site, char *address, size_t bytes);
  /// Reports an invalid access, and returns the address that the kernel should use in order to
  /// continue.
  char *rejectAccess(Kind kind, checks::Space space, const checks::Site &site, char *address,
                     size_t bytes, const Explain &explain);

  checks::Origin addUndefined(const UndefinedRead &read);
  void reportUndefined(const UndefinedRead &read);

  Block &block;
  Ordering ordering;
  SharedMemory shared;
  std::vector<Thread> threads;
  std::bitset<1024> hasFenced;
  bool anyLocals = false;
  /// The site and rank of the first thread that reached the block's barrier.
  const checks::Site *barrierSite = nullptr;
  uint32_t barrierRank = 0;
  std::vector<UndefinedRead> undefinedReads;
  std::vector<checks::Origin> usedOrigins;
  /// An invalid access is redirected here. The first half is for reads, and stays zero.
  const Mapping dummy{2 * kMiB};
};

} // namespace cucc::runtime::sanitizer
