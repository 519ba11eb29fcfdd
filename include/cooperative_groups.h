// Cooperative groups: the grid, the block, and the ways to partition a block.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#include "cucc/device/base.h"

#ifdef CUCC_HAS_DEVICE_CODE
#include "cucc/groups/partitions.h"
#ifndef _CG_LIMIT_INCLUDED_DEPENDENCIES
#include "cuda_fp16.h"
#endif

// NVRTC programs rely on the names that NVIDIA's header brings in, such as uint32_t.
#if defined(__CUDACC_RTC__) && __has_include(<cuda/std/type_traits>)
#include <cuda/std/climits>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>
#else
#include <type_traits>
#endif

#define _CG_VERSION 1000
#define _CG_QUALIFIER __forceinline__ __device__
#define _CG_STATIC_QUALIFIER static _CG_QUALIFIER
#define _CG_CPP11_FEATURES
#if CUCC_HAS_ARCHITECTURE(600)
#define _CG_HAS_GRID_GROUP
#endif
#if CUCC_HAS_ARCHITECTURE(700)
#define _CG_HAS_MATCH_COLLECTIVE
#endif
#if CUCC_HAS_ARCHITECTURE(800)
#define _CG_HAS_RESERVED_SHARED
#endif

namespace cooperative_groups {
namespace __v1 {

template <class Group> CUCC_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> CUCC_DEVICE auto thread_rank(const Group &group) {
  return group.thread_rank();
}
template <class Group> CUCC_DEVICE auto group_size(const Group &group) {
  return group.num_threads();
}

template <class Group, class Function, class... Arguments>
CUCC_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0)
    function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
CUCC_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                      Arguments &&...arguments) {
  auto call = [&] { return function(static_cast<Arguments &&>(arguments)...); };
  decltype(call()) result{};
  if (group.thread_rank() == 0)
    result = call();
  return group.shfl(result, 0);
}

// CUDA 11 declared these in this namespace.
namespace experimental {
template <unsigned = 8, unsigned kMaxBlockSize = 1024>
using block_tile_memory = cooperative_groups::block_tile_memory<kMaxBlockSize>;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
} // namespace experimental

} // namespace __v1
} // namespace cooperative_groups
#endif

#endif
