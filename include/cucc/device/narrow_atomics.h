// Atomic addition of 16-bit floating-point numbers, which are passed as their bits.
#ifndef CUCC_DEVICE_NARROW_ATOMICS_H
#define CUCC_DEVICE_NARROW_ATOMICS_H

#include "atomics.h"
#include "narrow_formats.h"

namespace cucc {
namespace atomic {

template <class Format> CUCC_DEVICE uint16_t addNarrow(uint16_t *address, uint16_t value, Format) {
  return update(address, [=](uint16_t old) {
    return Format::encode(addUnfused(Format::decode(old), Format::decode(value)));
  });
}

#ifdef __CUDA_ARCH__
CUCC_DEVICE uint16_t addNarrow(uint16_t *address, uint16_t value, HalfFormat) {
  return bitsOf(addFloat((_Float16 *)address, bitCast<_Float16>(value)));
}
#endif

} // namespace atomic
} // namespace cucc

#endif
