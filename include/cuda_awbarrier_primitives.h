// The C interface to barriers in shared memory, whose arrival and wait are separate.
#ifndef _CUDA_AWBARRIER_PRIMITIVES_H_
#define _CUDA_AWBARRIER_PRIMITIVES_H_

#include "cucc/device/async.h"

#ifdef __CUDACC_RTC__
using cucc::uint32_t;
using cucc::uint64_t;
#endif

using __mbarrier_t = uint64_t;
using __mbarrier_token_t = uint64_t;

CUCC_HOST_DEVICE uint32_t __mbarrier_maximum_count() { return cucc::mbarrier::kCountMask; }
CUCC_DEVICE void __mbarrier_init(__mbarrier_t *barrier, uint32_t count) {
  cucc::mbarrier::initialise(barrier, count);
}
CUCC_DEVICE void __mbarrier_inval(__mbarrier_t *) {}
CUCC_DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier) {
  return cucc::mbarrier::arrive(barrier, 1);
}
CUCC_DEVICE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier) {
  return cucc::mbarrier::arriveAndDrop(barrier, 1);
}
CUCC_DEVICE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return cucc::mbarrier::pending(token);
}

CUCC_DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity) {
  return cucc::mbarrier::isPhaseComplete(barrier, parity);
}
CUCC_DEVICE bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, cucc::mbarrier::parity(token));
}
CUCC_DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity,
                                            uint32_t nanoseconds) {
  const uint64_t start = __cucc_clock();
  while (!__mbarrier_test_wait_parity(barrier, parity))
    if (__cucc_clock() - start >= nanoseconds)
      return false;
  return true;
}
CUCC_DEVICE bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token,
                                     uint32_t nanoseconds) {
  return __mbarrier_try_wait_parity(barrier, cucc::mbarrier::parity(token), nanoseconds);
}

#endif
