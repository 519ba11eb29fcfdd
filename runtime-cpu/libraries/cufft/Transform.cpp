#include "runtime-cpu/libraries/cufft/Transform.h"

#include <algorithm>

namespace cucc::cufft {

static PerAxis packedStrides(PerAxis lengths, int rank) {
  PerAxis strides = {};
  strides[rank] = 1;
  for (int axis = rank; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * lengths[axis];
  return strides;
}

Array Transform::spectrum() const {
  PerAxis halved = lengths;
  if (kind != Kind::ComplexToComplex)
    halved[rank] = lengths[rank] / 2 + 1;
  return {false, halved, packedStrides(halved, rank)};
}

size_t Transform::workAreaBytes() const {
  const bool isShort = std::max({lengths[1], lengths[2], lengths[3]}) < 65536;
  return isShort ? 0 : lengths[0] * spectrum().strides[0] * (isDouble() ? 16 : 8);
}

Array Transform::arrayOf(bool isOutput, bool isInPlace) const {
  Array array = spectrum();
  if (kind == (isOutput ? Kind::ComplexToReal : Kind::RealToComplex)) {
    array.lengths[rank] *= 2;
    array = {true, lengths, packedStrides(isInPlace ? array.lengths : lengths, rank)};
  }
  if (hasStrides)
    array.strides = isOutput ? outputStrides : inputStrides;
  return array;
}

} // namespace cucc::cufft
