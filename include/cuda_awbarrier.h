// The barrier class that came before libcu++'s, on top of the C interface.
#ifndef _CUDA_AWBARRIER_H_
#define _CUDA_AWBARRIER_H_

#include "cuda_awbarrier_primitives.h"

namespace nvcuda {
namespace experimental {

class awbarrier {
public:
  class arrival_token {
  public:
    arrival_token() = default;
    CUCC_DEVICE uint32_t pending_count() const { return __mbarrier_token_pending_count(state); }

  private:
    friend awbarrier;
    CUCC_DEVICE explicit arrival_token(__mbarrier_token_t state) : state(state) {}
    __mbarrier_token_t state;
  };

  awbarrier() = default;
  awbarrier(const awbarrier &) = delete;
  awbarrier &operator=(const awbarrier &) = delete;

  CUCC_HOST_DEVICE static constexpr uint32_t max() { return (1 << 14) - 1; }

  CUCC_DEVICE arrival_token arrive() { return arrival_token(__mbarrier_arrive(&state)); }
  CUCC_DEVICE arrival_token arrive_and_drop() {
    return arrival_token(__mbarrier_arrive_and_drop(&state));
  }
  CUCC_DEVICE void wait(arrival_token token) {
    while (!__mbarrier_test_wait(&state, token.state)) {
    }
  }
  CUCC_DEVICE void arrive_and_wait() { wait(arrive()); }

  CUCC_DEVICE bool try_wait(arrival_token token, uint32_t nanoseconds) {
    return __mbarrier_try_wait(&state, token.state, nanoseconds);
  }
  CUCC_DEVICE bool try_wait_parity(bool parity, uint32_t nanoseconds) {
    return __mbarrier_try_wait_parity(&state, parity, nanoseconds);
  }
  // A cycle of the device's clock is a nanosecond.
  CUCC_DEVICE bool timed_wait(arrival_token token, uint32_t cycles) {
    return try_wait(token, cycles);
  }
  CUCC_DEVICE bool timed_wait_parity(bool parity, uint32_t cycles) {
    return try_wait_parity(parity, cycles);
  }

private:
  friend CUCC_ON_DEVICE void init(awbarrier *, uint32_t);
  __mbarrier_t state;
};

CUCC_DEVICE void init(awbarrier *barrier, uint32_t count) {
  __mbarrier_init(&barrier->state, count);
}
CUCC_DEVICE void inval(awbarrier *) {}

} // namespace experimental
} // namespace nvcuda

#endif
