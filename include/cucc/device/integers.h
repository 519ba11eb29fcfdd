// Integer intrinsics.
#ifndef CUCC_DEVICE_INTEGERS_H
#define CUCC_DEVICE_INTEGERS_H

#include "../api/vector_types.h"
#include "base.h"

CUCC_DEVICE int __popc(unsigned x) { return __builtin_popcount(x); }
CUCC_DEVICE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
CUCC_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
CUCC_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
CUCC_DEVICE int __ffs(int x) { return __builtin_ffs(x); }
CUCC_DEVICE int __ffsll(long long x) { return __builtin_ffsll(x); }

CUCC_DEVICE unsigned __brev(unsigned x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  return __builtin_bswap32((x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f));
}
CUCC_DEVICE unsigned long long __brevll(unsigned long long x) {
  return uint64_t(__brev(unsigned(x))) << 32 | __brev(unsigned(x >> 32));
}

namespace cucc {
/// Returns the position of the set bit of `mask` that has `rank` set bits below it. That bit must
/// exist.
CUCC_DEVICE unsigned positionOfSetBit(unsigned mask, unsigned rank) {
  unsigned position = 0;
#pragma GCC unroll 5
  for (unsigned step = 16; step; step /= 2)
    position += unsigned(__popc(mask & ((1u << (position + step)) - 1))) <= rank ? step : 0;
  return position;
}
} // namespace cucc

/// Returns the position of the `offset`-th set bit of `mask`, counting up from `base`, or down if
/// `offset` is negative.
CUCC_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  base %= 32;
  mask &= (offset >= 0 ? ~0u << base : ~0u) & (offset <= 0 ? ~0u >> (31 - base) : ~0u);
  unsigned count = __popc(mask), rank = offset < 0 ? count + offset : cucc::greater(offset, 1) - 1;
  return rank < count ? cucc::positionOfSetBit(mask, rank) : ~0u;
}

CUCC_DEVICE unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i, selector >>= 4)
    result |= ((selector & 4 ? high : low) >> (selector & 3) * 8 & 0xff) << i * 8;
  return result;
}

CUCC_DEVICE unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return high << (shift & 31) | low >> 1 >> (~shift & 31);
}
CUCC_DEVICE unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return low >> (shift & 31) | high << 1 << (~shift & 31);
}
CUCC_DEVICE unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
CUCC_DEVICE unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}

CUCC_DEVICE int __mul24(int x, int y) {
  return int(unsigned(int(unsigned(x) << 8) >> 8) * unsigned(int(unsigned(y) << 8) >> 8));
}
CUCC_DEVICE unsigned __umul24(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }
CUCC_DEVICE int __mulhi(int x, int y) { return int(int64_t(x) * y >> 32); }
CUCC_DEVICE unsigned __umulhi(unsigned x, unsigned y) { return unsigned(uint64_t(x) * y >> 32); }
CUCC_DEVICE long long __mul64hi(long long x, long long y) {
  return (long long)(__int128_t(x) * y >> 64);
}
CUCC_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  return uint64_t(__uint128_t(x) * y >> 64);
}

CUCC_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
CUCC_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
CUCC_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
CUCC_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

CUCC_DEVICE unsigned __sad(int x, int y, unsigned sum) {
  return sum + unsigned(cucc::greater(x, y)) - unsigned(cucc::lesser(x, y));
}
CUCC_DEVICE unsigned __usad(unsigned x, unsigned y, unsigned sum) {
  return sum + cucc::greater(x, y) - cucc::lesser(x, y);
}

CUCC_HOST_DEVICE unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
CUCC_HOST_DEVICE unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
CUCC_HOST_DEVICE unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

#endif
