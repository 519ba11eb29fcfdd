// The C interface to asynchronous copies. Each copy completes at once, so the waits do nothing.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#include "cuda_awbarrier_primitives.h"

/// `bytes` is 4, 8 or 16, and the last `zeros` of them are not read.
CUCC_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                         size_t zeros = 0) {
  unsigned sourceBytes = unsigned(bytes - zeros);
  if (bytes == 16)
    cucc::copyPadded<16>(to, from, sourceBytes);
  else if (bytes == 8)
    cucc::copyPadded<8>(to, from, sourceBytes);
  else if (bytes == 4)
    cucc::copyPadded<4>(to, from, sourceBytes);
  else
    __cucc_trap();
}
CUCC_DEVICE void __pipeline_commit() {}
CUCC_DEVICE void __pipeline_wait_prior(size_t) {}
CUCC_DEVICE void __pipeline_arrive_on(__mbarrier_t *) {}

#endif
