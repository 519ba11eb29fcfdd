// The linear part of XORWOW.
#ifndef CUCC_RANDOM_XORSHIFT_H
#define CUCC_RANDOM_XORSHIFT_H

#include "../device/base.h"

namespace cucc {
namespace random {

CUCC_HOST_DEVICE constexpr void xorshift(uint32_t *words) {
  uint32_t oldest = words[0] ^ words[0] >> 2, newest = words[4];
  words[0] = words[1];
  words[1] = words[2];
  words[2] = words[3];
  words[3] = newest;
  words[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

} // namespace random
} // namespace cucc

#endif
