// The arithmetic on 16-bit reals that the compiler may fuse: the PTX instructions mul, add, sub and
// neg without a rounding modifier.
#ifndef CUCC_DEVICE_NARROW_OPERATION_H
#define CUCC_DEVICE_NARROW_OPERATION_H

#include <stdint.h>

namespace cucc {

/// The steps that are taken, with one rounding, from `first`, `factor` and `addend`.
enum NarrowOperation : uint32_t {
  kMultiplies = 1,
  kAdds = 2,
  kNegatesFirst = 4,
  kNegatesAddend = 8,
};

} // namespace cucc

#ifdef __CUDACC__
extern "C" __attribute__((device, nothrow)) uint16_t __cucc_ptx_arithmetic_f16(uint16_t first,
                                                                               uint16_t factor,
                                                                               uint16_t addend,
                                                                               uint32_t operation);
#endif

#endif
