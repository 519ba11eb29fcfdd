// The 16-bit floating-point arithmetic that the compiler may fuse: the PTX instructions mul, add,
// sub and neg without a rounding modifier. All four are calls to the same function with different
// flags, so contractNarrowFloats can fuse two calls by merging their flags and operands.
#ifndef CUCC_DEVICE_NARROW_OPERATION_H
#define CUCC_DEVICE_NARROW_OPERATION_H

#include <stdint.h>

namespace cucc {

/// Flags that select the steps of `first * factor + addend`. The result is rounded once.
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
