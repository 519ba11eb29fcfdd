// The pipeline class that came before libcu++'s. Each copy completes at once, so it only counts.
#ifndef _CUDA_PIPELINE_H_
#define _CUDA_PIPELINE_H_

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

namespace nvcuda {
namespace experimental {

class pipeline {
public:
  pipeline() = default;
  pipeline(const pipeline &) = delete;
  pipeline &operator=(const pipeline &) = delete;

  CUCC_DEVICE size_t commit() { return batches++; }
  CUCC_DEVICE void commit_and_wait() { commit(); }
  CUCC_DEVICE void wait(size_t) {}
  template <unsigned kPending> CUCC_DEVICE void wait_prior() {}
  template <class Barrier> CUCC_DEVICE void arrive_on(Barrier &) {}

private:
  size_t batches = 0;
};

template <size_t kCount, class T> CUCC_DEVICE auto segment(T *first) -> T (*)[kCount] {
  return (T(*)[kCount])first;
}

template <class T> CUCC_DEVICE void memcpy_async(T &to, const T &from, pipeline &) {
  __builtin_memcpy((void *)&to, &from, sizeof(T));
}
/// Fills what is left of `to` with zeros.
template <class T, size_t kTo, size_t kFrom>
CUCC_DEVICE void memcpy_async(T (*to)[kTo], const T (*from)[kFrom], pipeline &) {
  static_assert(kFrom <= kTo, "the source must not be larger than the destination");
  __builtin_memcpy((void *)to, from, sizeof *from);
  __builtin_memset((void *)(*to + kFrom), 0, sizeof *to - sizeof *from);
}

} // namespace experimental
} // namespace nvcuda

#endif
