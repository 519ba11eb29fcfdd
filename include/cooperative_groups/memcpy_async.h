// Copies that a group shares out among its threads. Each is done at once, so a wait is a barrier.
#ifndef _COOPERATIVE_GROUPS_MEMCPY_ASYNC
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC

#include "../cooperative_groups.h"

namespace nvcuda {
namespace experimental {
class pipeline;
} // namespace experimental
} // namespace nvcuda

namespace cooperative_groups {
namespace __v1 {
namespace details {

template <class Unit, class Group>
CUCC_DEVICE void copyUnits(const Group &group, void *to, const void *from, size_t first,
                           size_t last) {
  using Aliasing __attribute__((may_alias)) = Unit;
  for (size_t i = first + group.thread_rank(); i < last; i += group.size())
    static_cast<Aliasing *>(to)[i] = static_cast<const Aliasing *>(from)[i];
}

} // namespace details

/// `size` counts bytes, and may be a cuda::aligned_size_t.
template <class Group, class T, class Size>
CUCC_DEVICE void memcpy_async(const Group &group, T *to, const T *from, const Size &size) {
  size_t bytes = size, words = (uintptr_t(to) | uintptr_t(from)) % 4 ? 0 : bytes / 4;
  details::copyUnits<uint32_t>(group, to, from, 0, words);
  details::copyUnits<uint8_t>(group, to, from, 4 * words, bytes);
}

/// The sizes count elements.
template <class Group, class T, class ToSize, class FromSize>
CUCC_DEVICE void memcpy_async(const Group &group, T *to, const ToSize &toSize, const T *from,
                              const FromSize &fromSize) {
  cooperative_groups::memcpy_async(group, to, from,
                                   sizeof(T) * cucc::lesser<size_t>(toSize, fromSize));
}

template <class Group> CUCC_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned kStages, class Group> CUCC_DEVICE void wait_prior(const Group &group) {
  group.sync();
}

// The forms for cuda_pipeline.h. `Pipeline` is a parameter only because the class is incomplete.

template <class Group, class T, class Pipeline = nvcuda::experimental::pipeline>
CUCC_DEVICE void memcpy_async(const Group &group, T *to, size_t toSize, const T *from,
                              size_t fromSize, cucc::NotDeduced<Pipeline> &pipe) {
  cooperative_groups::memcpy_async(group, to, toSize, from, fromSize);
  pipe.commit();
}
template <class Group>
CUCC_DEVICE void wait(const Group &group, nvcuda::experimental::pipeline &, size_t) {
  group.sync();
}
template <unsigned kStages, class Group>
CUCC_DEVICE void wait_prior(const Group &group, nvcuda::experimental::pipeline &) {
  group.sync();
}

} // namespace __v1
} // namespace cooperative_groups

#endif
