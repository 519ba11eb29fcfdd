// The groups that a launch creates, and the base class that can stand for any group.
#ifndef CUCC_GROUPS_HIERARCHY_H
#define CUCC_GROUPS_HIERARCHY_H

#include "../device/integers.h"
#include "../device/warp.h"

// Programs rely on the headers that NVIDIA's includes. libcu++ has no atomics before sm_60.
#if defined(__CUDACC__) && CUCC_HAS_ARCHITECTURE(600) && __has_include(<cuda/atomic>) && !defined(_CG_LIMIT_INCLUDED_DEPENDENCIES)
#include <cuda/atomic>
#define CUCC_GROUP_SCOPE(scope)                                                                    \
  static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_##scope;
#else
#define CUCC_GROUP_SCOPE(scope)
#endif

namespace cooperative_groups {
namespace __v1 { // libcu++ forward-declares the group classes in this namespace.

/// A group of any kind. After inlining, the kind is a constant and the tests of it fold away.
class thread_group {
public:
  CUCC_GROUP_SCOPE(block)

  CUCC_DEVICE unsigned long long num_threads() const { return count; }
  CUCC_DEVICE unsigned long long size() const { return count; }
  CUCC_DEVICE unsigned long long thread_rank() const { return rank; }

  CUCC_DEVICE void sync() const {
    if (kind == Kind::Lanes)
      __cucc_sync_warp(members);
    else if (kind == Kind::Warps)
      __cucc_barrier_sync(members, unsigned(count), 0);
    else if (kind == Kind::Block)
      __cucc_sync_block();
    else
      __cucc_sync_grid();
  }

protected:
  enum class Kind { Lanes, Warps, Block, Grid };

  CUCC_DEVICE thread_group(Kind kind, unsigned long long count, unsigned long long rank,
                           unsigned members = 0)
      : kind(kind), members(members), count(count), rank(rank) {}

  Kind kind;
  unsigned members; ///< The mask of a group of Lanes, or the barrier ID of a group of Warps.
  unsigned long long count, rank;

  friend CUCC_ON_DEVICE thread_group tiled_partition(const thread_group &, unsigned);
};

namespace details {
/// A barrier whose arrival and wait are separate. Every thread that arrives must also wait, so the
/// wait can perform the whole barrier.
template <class Group> struct SplitBarrier {
  struct arrival_token {};
  CUCC_DEVICE arrival_token barrier_arrive() const { return {}; }
  CUCC_DEVICE void barrier_wait(arrival_token && = {}) const {
    static_cast<const Group *>(this)->sync();
  }
};
} // namespace details

class thread_block : public thread_group, public details::SplitBarrier<thread_block> {
public:
  CUCC_DEVICE static void sync() { __cucc_sync_block(); }
  CUCC_DEVICE static unsigned num_threads() { return cucc::blockSize(); }
  CUCC_DEVICE static unsigned size() { return num_threads(); }
  CUCC_DEVICE static unsigned thread_rank() { return cucc::threadRank(); }
  CUCC_DEVICE static dim3 group_index() { return blockIdx; }
  CUCC_DEVICE static dim3 thread_index() { return threadIdx; }
  CUCC_DEVICE static dim3 dim_threads() { return blockDim; }
  CUCC_DEVICE static dim3 group_dim() { return blockDim; }

private:
  CUCC_DEVICE thread_block() : thread_group(Kind::Block, size(), thread_rank()) {}
  friend CUCC_ON_DEVICE thread_block this_thread_block();
};

CUCC_DEVICE thread_block this_thread_block() { return {}; }

/// The storage that programs provide for tiles of several warps. It is empty because, as on sm_80,
/// those tiles need no memory from the program.
template <unsigned kMaxBlockSize = 1024> struct block_tile_memory {};
template <unsigned kMaxBlockSize>
CUCC_DEVICE thread_block this_thread_block(block_tile_memory<kMaxBlockSize> &) {
  return this_thread_block();
}

class grid_group : public thread_group, public details::SplitBarrier<grid_group> {
public:
  CUCC_GROUP_SCOPE(device)

  CUCC_DEVICE bool is_valid() const { return __cucc_is_cooperative(); }
  CUCC_DEVICE void sync() const { __cucc_sync_grid(); }
  CUCC_DEVICE static unsigned long long num_blocks() {
    return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
  }
  CUCC_DEVICE static unsigned long long block_rank() { return cucc::blockRank(); }
  CUCC_DEVICE static unsigned long long num_threads() { return num_blocks() * cucc::blockSize(); }
  CUCC_DEVICE static unsigned long long size() { return num_threads(); }
  CUCC_DEVICE static unsigned long long thread_rank() {
    return block_rank() * cucc::blockSize() + cucc::threadRank();
  }
  CUCC_DEVICE static dim3 dim_blocks() { return gridDim; }
  CUCC_DEVICE static dim3 group_dim() { return gridDim; }
  CUCC_DEVICE static dim3 block_index() { return blockIdx; }
  CUCC_DEVICE static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  CUCC_DEVICE static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

private:
  CUCC_DEVICE grid_group() : thread_group(Kind::Grid, size(), thread_rank()) {}
  friend CUCC_ON_DEVICE grid_group this_grid();
};

CUCC_DEVICE grid_group this_grid() { return {}; }

} // namespace __v1
using namespace __v1;
} // namespace cooperative_groups

#endif
