// The parts of a block: any set of a warp's lanes, and tiles whose size is a power of two.
#ifndef CUCC_GROUPS_PARTITIONS_H
#define CUCC_GROUPS_PARTITIONS_H

#include "hierarchy.h"

namespace cooperative_groups {
namespace __v1 {

class coalesced_group;

namespace details {

/// The votes and matches of any group within a warp. `Group` provides lanes(), the mask of its
/// members, and toRanks(), which converts a mask of lanes to a mask of ranks in the group.
template <class Group> struct LaneVotes {
  CUCC_DEVICE int any(int predicate) const { return __any_sync(self().lanes(), predicate); }
  CUCC_DEVICE int all(int predicate) const { return __all_sync(self().lanes(), predicate); }
  CUCC_DEVICE unsigned ballot(int predicate) const {
    return self().toRanks(__ballot_sync(self().lanes(), predicate));
  }
  template <class T> CUCC_DEVICE unsigned match_any(T value) const {
    return self().toRanks(__match_any_sync(self().lanes(), value));
  }
  template <class T> CUCC_DEVICE unsigned match_all(T value, int &allEqual) const {
    return self().toRanks(__match_all_sync(self().lanes(), value, &allEqual));
  }

private:
  CUCC_DEVICE const Group &self() const { return *static_cast<const Group *>(this); }
};

} // namespace details

class coalesced_group : public thread_group, public details::LaneVotes<coalesced_group> {
public:
  static constexpr unsigned kMaxThreads = 32;

  CUCC_DEVICE explicit coalesced_group(unsigned lanes, unsigned metaRank = 0, unsigned metaSize = 1)
      : thread_group(Kind::Lanes, __popc(lanes), __popc(lanes & cucc::lanesBelow()), lanes),
        metaRank(metaRank), metaSize(metaSize) {}

  CUCC_DEVICE void sync() const { __cucc_sync_warp(members); }
  CUCC_DEVICE unsigned num_threads() const { return unsigned(count); }
  CUCC_DEVICE unsigned size() const { return unsigned(count); }
  CUCC_DEVICE unsigned thread_rank() const { return unsigned(rank); }
  CUCC_DEVICE unsigned meta_group_rank() const { return metaRank; }
  CUCC_DEVICE unsigned meta_group_size() const { return metaSize; }

  /// Returns the `value` of the thread with rank `source`, or this thread's own `value` if there is
  /// no such rank.
  template <class T> CUCC_DEVICE T shfl(T value, unsigned source) const {
    return cucc::shuffle(members, value,
                         source < size() ? cucc::positionOfSetBit(members, source) : cucc::lane());
  }
  template <class T> CUCC_DEVICE T shfl_up(T value, int delta) const {
    return shfl(value, thread_rank() - delta);
  }
  template <class T> CUCC_DEVICE T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + delta);
  }

  CUCC_DEVICE unsigned lanes() const { return members; }
  CUCC_DEVICE unsigned toRanks(unsigned mask) const {
    unsigned ranks = 0;
    for (mask &= members; mask; mask &= mask - 1)
      ranks |= 1u << __popc(members & ~mask & (mask - 1));
    return ranks;
  }

private:
  unsigned metaRank, metaSize;
};

CUCC_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

namespace details {

template <unsigned kSize, bool = kSize <= 32> class Tile;

template <unsigned kSize>
class Tile<kSize, true> : public thread_group, public LaneVotes<Tile<kSize, true>> {
public:
  static constexpr unsigned kMaxThreads = kSize;

  CUCC_DEVICE static void sync() { __cucc_sync_warp(lanes()); }
  template <class T> CUCC_DEVICE T shfl(T value, int source) const {
    return cucc::shuffle(lanes(), value, cucc::sourceLane(cucc::ShuffleMode::Index, source, kSize));
  }
  template <class T> CUCC_DEVICE T shfl_up(T value, unsigned delta) const {
    return cucc::shuffle(lanes(), value, cucc::sourceLane(cucc::ShuffleMode::Up, delta, kSize));
  }
  template <class T> CUCC_DEVICE T shfl_down(T value, unsigned delta) const {
    return cucc::shuffle(lanes(), value, cucc::sourceLane(cucc::ShuffleMode::Down, delta, kSize));
  }
  template <class T> CUCC_DEVICE T shfl_xor(T value, unsigned flip) const {
    return cucc::shuffle(lanes(), value,
                         cucc::sourceLane(cucc::ShuffleMode::Butterfly, flip, kSize));
  }

  CUCC_DEVICE static unsigned lanes() { return ~0u >> (32 - kSize) << firstLane(); }
  CUCC_DEVICE static unsigned toRanks(unsigned mask) { return (mask & lanes()) >> firstLane(); }

protected:
  CUCC_DEVICE Tile() : thread_group(Kind::Lanes, kSize, cucc::lane() % kSize, lanes()) {}

private:
  CUCC_DEVICE static unsigned firstLane() { return cucc::lane() & (32 - kSize); }
};

template <class T> struct SlotPerWarp {
  alignas(T) char bytes[32][sizeof(T)];
};

template <unsigned kSize> class Tile<kSize, false> : public thread_group {
public:
  CUCC_DEVICE static void sync() { __cucc_barrier_sync(barrier(), kSize, 0); }
  CUCC_DEVICE int any(int predicate) const {
    return __cucc_barrier_sync(barrier(), kSize, predicate != 0) != 0;
  }
  CUCC_DEVICE int all(int predicate) const { return !any(!predicate); }
  template <class T> CUCC_DEVICE T shfl(T value, unsigned source) const {
    return fromWarp(value, source % 32, source / 32);
  }

  /// Returns the `value` of `lane` in the tile's `warp`-th warp. All threads must pass the same
  /// `lane`.
  template <class T> CUCC_DEVICE T fromWarp(T value, unsigned lane, unsigned warp) const {
    CUCC_SHARED_VARIABLE(SlotPerWarp<T>, slots);
    T *ours = (T *)slots.bytes + cucc::threadRank() / kSize * (kSize / 32);
    if (cucc::lane() == lane)
      ours[rank / 32] = value;
    sync();
    value = ours[warp];
    sync();
    return value;
  }

protected:
  CUCC_DEVICE Tile() : thread_group(Kind::Warps, kSize, cucc::threadRank() % kSize, barrier()) {}

private:
  /// Returns this tile's barrier ID. Every tile of every size has its own ID, above the 16 that PTX
  /// can name.
  CUCC_DEVICE static unsigned barrier() { return 16 + (1024 + cucc::threadRank()) / kSize; }
};

} // namespace details

template <unsigned kSize, class Parent = void> class thread_block_tile;

template <unsigned kSize> class thread_block_tile<kSize, void> : public details::Tile<kSize> {
  static_assert(kSize && kSize <= 1024 && !(kSize & (kSize - 1)),
                "a tile's size must be a power of two, at most 1024");

public:
  CUCC_DEVICE thread_block_tile(unsigned metaRank, unsigned metaSize)
      : metaRank(metaRank), metaSize(metaSize) {}

  CUCC_DEVICE static constexpr unsigned num_threads() { return kSize; }
  CUCC_DEVICE static constexpr unsigned size() { return kSize; }
  CUCC_DEVICE static unsigned thread_rank() { return cucc::threadRank() % kSize; }
  CUCC_DEVICE unsigned meta_group_rank() const { return metaRank; }
  CUCC_DEVICE unsigned meta_group_size() const { return metaSize; }

private:
  unsigned metaRank, metaSize;
};

template <unsigned kSize, class Parent> class thread_block_tile : public thread_block_tile<kSize> {
public:
  CUCC_DEVICE explicit thread_block_tile(const Parent &)
      : thread_block_tile<kSize>(meta_group_rank(), meta_group_size()) {}

  CUCC_DEVICE static unsigned meta_group_rank() { return Parent::thread_rank() / kSize; }
  CUCC_DEVICE static unsigned meta_group_size() { return (Parent::size() + kSize - 1) / kSize; }
};

template <unsigned kSize, class Parent>
CUCC_DEVICE thread_block_tile<kSize, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<kSize, Parent>(parent);
}

CUCC_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

/// Cuts `parent` into parts of `size` threads, and returns the part that this thread is in.
CUCC_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
  if (size == 0 || size > 32 || (size & (size - 1)))
    __cucc_trap();
  unsigned first = parent.thread_rank() & (32 - size);
  unsigned last = cucc::lesser(first + size, parent.size()) - 1;
  unsigned span = (~0u << cucc::positionOfSetBit(parent.lanes(), first)) &
                  (~0u >> (31 - cucc::positionOfSetBit(parent.lanes(), last)));
  return coalesced_group(parent.lanes() & span, first / size, (parent.size() + size - 1) / size);
}

CUCC_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size) {
  if (parent.kind == thread_group::Kind::Lanes)
    return tiled_partition(coalesced_group(parent.members), size);
  unsigned inWarp = cucc::lesser(cucc::blockSize() - cucc::threadRank() / 32 * 32, 32u);
  return tiled_partition(coalesced_group(~0u >> (32 - inWarp)), size);
}

template <class Label>
CUCC_DEVICE coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
  unsigned lanes = __cucc_match(parent.lanes(), (uint64_t)label);
  unsigned leaders = __ballot_sync(parent.lanes(), !(lanes & cucc::lanesBelow()));
  return coalesced_group(lanes, __popc(leaders & ~lanes & (lanes - 1)), __popc(leaders));
}

CUCC_DEVICE coalesced_group binary_partition(const coalesced_group &parent, bool side) {
  unsigned alike = __ballot_sync(parent.lanes(), side),
           others = __ballot_sync(parent.lanes(), !side);
  bool split = alike && others;
  return coalesced_group(side ? alike : others, split && side, 1 + split);
}

template <class Label, unsigned kSize, class Parent>
CUCC_DEVICE coalesced_group labeled_partition(const thread_block_tile<kSize, Parent> &tile,
                                              Label label) {
  return labeled_partition(coalesced_group(tile.lanes()), label);
}
template <unsigned kSize, class Parent>
CUCC_DEVICE coalesced_group binary_partition(const thread_block_tile<kSize, Parent> &tile,
                                             bool side) {
  return binary_partition(coalesced_group(tile.lanes()), side);
}

} // namespace __v1
} // namespace cooperative_groups

#endif
