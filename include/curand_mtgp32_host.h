// Sets up MTGP32's states in device memory.
#ifndef CURAND_MTGP32_HOST_H
#define CURAND_MTGP32_HOST_H

#include "cucc/random/mtgp32.h"
#include "curand.h"
#include "curand_mtgp32dc_p_11213.h"

#include <string.h>

#include <vector>

namespace cucc {
namespace random {

template <class T> curandStatus_t upload(T *to, const std::vector<T> &from) {
  return cudaMemcpy(to, from.data(), from.size() * sizeof(T), cudaMemcpyHostToDevice)
             ? CURAND_STATUS_INITIALIZATION_FAILED
             : CURAND_STATUS_SUCCESS;
}

} // namespace random
} // namespace cucc

inline curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t sets[],
                                                mtgp32_kernel_params_t *constants) {
  std::vector<mtgp32_kernel_params> staged(1);
  mtgp32_kernel_params &all = staged[0];
  all.mask[0] = sets[0].mask;
  for (int i = 0; i < CURAND_NUM_MTGP32_PARAMS; ++i) {
    all.pos_tbl[i] = sets[i].pos;
    all.sh1_tbl[i] = sets[i].sh1;
    all.sh2_tbl[i] = sets[i].sh2;
    __builtin_memcpy(all.param_tbl[i], sets[i].tbl, sizeof sets[i].tbl);
    __builtin_memcpy(all.temper_tbl[i], sets[i].tmp_tbl, sizeof sets[i].tmp_tbl);
    __builtin_memcpy(all.single_temper_tbl[i], sets[i].flt_tmp_tbl, sizeof sets[i].flt_tmp_tbl);
  }
  return cucc::random::upload(constants, staged);
}

inline curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32_t *states,
                                                  const mtgp32_params_fast_t sets[],
                                                  mtgp32_kernel_params_t *constants, int count,
                                                  unsigned long long seed) {
  if (count < 0 || count > CURAND_NUM_MTGP32_PARAMS)
    return CURAND_STATUS_OUT_OF_RANGE;
  std::vector<curandStateMtgp32> staged(count);
  for (int i = 0; i < count; ++i) {
    cucc::random::seedTwister(staged[i].s, sets[i], uint32_t(seed ^ seed >> 32) + i + 1);
    staged[i].pIdx = i;
    staged[i].k = constants;
  }
  return cucc::random::upload(states, staged);
}

#endif
